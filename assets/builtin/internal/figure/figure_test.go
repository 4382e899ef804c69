package figure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim"
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

func clipNamed(name string) glb.Clip {
	all := sampleAll(courier().skeleton(), motions())
	return all[slices.IndexFunc(all, func(c glb.Clip) bool { return c.Name == name })]
}

// play skins points as a player of the file would, between its keys.
func play(clip glb.Clip, phase float64, points []shape.Corner) []vec {
	key, t := math.Modf(phase * float64(len(clip.Frames)-1))
	a, b := clip.Frames[int(key)], clip.Frames[min(int(key)+1, len(clip.Frames)-1)]
	frame := glb.Frame{Root: between(a.Root, b.Root, t)}
	for j, to := range b.Turns {
		if to.Dot(a.Turns[j]) < 0 {
			to = to.Scale(-1)
		}
		frame.Turns = append(frame.Turns, mgl64.QuatNlerp(a.Turns[j], to, t))
	}
	return skin(courier().skeleton(), frame, points)
}

func heights(points []vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Y()), max(high, p.Y())
	}
	return low, high
}

func TestSizeAndBudget(t *testing.T) {
	if n := len(body()); n < 2000 || n > 3000 {
		t.Errorf("%d triangles", n)
	}
	low, high := heights(play(clipNamed("idle"), 0, corners(body(), 2)))
	if math.Abs(low) > 0.001 || math.Abs(high-anim.Height) > 0.01 {
		t.Errorf("it stands from %.3f to %.3f m", low, high)
	}
}

// tread follows the left sole through a cycle at a speed. It returns the longest
// way that a point travels while within 2 cm of the floor, and the share of the
// cycle for which some point is that low.
func tread(clip glb.Clip, speed float64) (slide, down float64) {
	const steps, floor = 500, 0.02
	sole := corners(boot(left), 0.03)
	travel, last := make([]float64, len(sole)), play(clip, 0, sole)
	for i := 1; i <= steps; i++ {
		now := play(clip, float64(i)/steps, sole)
		for j := range now {
			if moved := now[j].Sub(last[j]); max(now[j].Y(), last[j].Y()) < floor {
				travel[j] += math.Hypot(moved.X(), moved.Z()+speed*clip.Seconds/steps)
			}
		}
		if low, _ := heights(now); low < floor {
			down += 1.0 / steps
		}
		last = now
	}
	return slices.Max(travel), down
}

func TestPlantedSolesAreStill(t *testing.T) {
	for name, speed := range map[string]float64{"walk": 1.5, "run": 4.75, "sprint": 7, "crouch_walk": 1.5} {
		clip := clipNamed(name)
		slide, down := tread(clip, speed)
		t.Logf("%s: slides %.2f cm, down for %.0f%% of the cycle", name, 100*slide, 100*down)
		if slide > 0.01 {
			t.Errorf("%s slides by %.1f cm", name, 100*slide)
		}
		if wrong, _ := tread(clip, speed*1.03); wrong < 0.02 {
			t.Errorf("%s slides by only %.1f cm at the wrong speed", name, 100*wrong)
		}
		if flies := down < 0.5; flies != (speed > anim.WalkSpeed) {
			t.Errorf("%s has each foot down for %.2f of the cycle", name, down)
		}
		sole := corners(boot(left), 0)
		before, _ := heights(play(clip, 0.95, sole))
		if at, _ := heights(play(clip, 0, sole)); math.Abs(at) > 0.001 || before < 0.02 {
			t.Errorf("%s does not start with the left foot's contact: it drops from %.3f to %.3f m", name, before, at)
		}
	}
}

func TestClipsMeet(t *testing.T) {
	points := corners(body(), 2)
	for from, to := range map[string]string{
		"idle": "idle", "walk": "walk", "run": "run", "sprint": "sprint", "fall": "fall", "aim": "aim",
		"crouch_idle": "crouch_idle", "crouch_walk": "crouch_walk", "jump": "fall", "fire": "aim",
	} {
		end, start := play(clipNamed(from), 1, points), play(clipNamed(to), 0, points)
		if !slices.EqualFunc(end, start, func(a, b vec) bool { return a.Sub(b).Len() < 0.001 }) {
			t.Errorf("%s does not end where %s starts", from, to)
		}
	}
}

func TestNothingSinksIntoTheFloor(t *testing.T) {
	points := corners(body(), 2)
	for _, clip := range clips() {
		allowed := 0.002
		if strings.HasPrefix(clip.Name, "death") {
			allowed = 0.03 // The pack gives under the body.
		}
		for i := range 41 {
			if low, _ := heights(play(clip, float64(i)/40, points)); !(low > -allowed) {
				t.Errorf("%s is %.1f cm under the floor at %d/40", clip.Name, -100*low, i)
			}
		}
	}
}

func TestBothHandsReachTheWeapon(t *testing.T) {
	var fists []shape.Corner
	for _, s := range []side{left, right} {
		at := courier().skeleton()[s.joint(hand)].At.Add(s.turn(0, 0, armSpread).Rotate(vec{0, -palmDepth, 0}))
		fists = append(fists, shape.Corner{At: at, Skin: shape.On(s.joint(hand))})
	}
	for _, name := range []string{"aim", "fire"} {
		for i := range 10 {
			at := play(clipNamed(name), float64(i)/10, fists)
			if span := at[left].Sub(at[right]); math.Abs(span.Len()-0.25) > 0.003 || span.Z() < 0.24 {
				t.Errorf("%s at %d/10: the left fist is %.3f from the right", name, i, span)
			}
		}
	}
}
