package netbench

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/client/session"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// shooter runs from side to side, and fires its rifle as fast as it can be tapped.
type shooter struct {
	peer
	number   int
	tally    *tally
	nextShot time.Duration
	// shots holds every pull of the trigger, and numbered those that the client fired.
	shots, numbered []*aimedShot
}

// aimedShot is one pull of the trigger.
type aimedShot struct {
	shooter *shooter
	angles  mgl32.Vec2
	// drawn is what was under the crosshair, and dealt what the server did.
	drawn, dealt wound
	// fired counts the times that the server ran it.
	fired int
}

// station returns where a shooter starts, and the way that it faces. Most look across
// a row's lanes, so that others stand before and behind their targets. The rest look
// along them, from far off.
func (s *shooter) station(characters int) (mgl32.Vec3, float32) {
	rows, place := (characters+rowLanes-1)/rowLanes, s.number/3
	across := float32(36+place) * metre
	along := float32(place%rows)*rowGap + float32(place)*6*metre
	switch s.number % 3 {
	case 0:
		return mgl32.Vec3{along, -across, 1}, 90
	case 1:
		return mgl32.Vec3{along, across, 1}, 270
	}
	return mgl32.Vec3{-across, float32(place-2) * 12 * metre, 1}, 0
}

func (s *shooter) draw(r *firingRange) {
	var controls session.Controls
	_, facing := s.station(r.Characters)
	shot := s.aim(r, facing)
	if shot != nil {
		controls = s.turnTo(shot.angles[0], shot.angles[1])
		controls.Buttons = move.Fire
	}
	if r.measuring(r.now) {
		// It turns about at full speed, which is the worst for a server that is guessing.
		const leg = 900 * time.Millisecond
		_, yaw, _ := s.session.View()
		way := facing + 90 + 180*float32((r.now+time.Duration(s.number)*leg/7)/leg%2)
		sin, cos := math.Sincos(float64(mgl32.DegToRad(way - yaw - controls.Yaw)))
		controls.Forward, controls.Right = float32(cos), float32(-sin)
	}
	s.session.Update(r.epoch.Add(r.now), controls)
	if shot != nil {
		s.shots = append(s.shots, shot)
	}
	for _, e := range s.session.Events() {
		if e.Kind == shared.EventShot && e.Source == s.session.Player().Handle.Slot {
			s.numbered = append(s.numbered, s.shots[len(s.shots)-1])
		}
	}
}

// aim returns a shot at somebody who is ahead, if one is due, and what the last frame
// shows where it is aimed.
func (s *shooter) aim(r *firingRange, facing float32) *aimedShot {
	if !r.firing() || r.now < s.nextShot {
		return nil
	}
	const cosine = 0.8 // of the widest angle from the way that it faces
	eye, _, _ := s.session.View()
	ahead := move.Direction(facing, 0)
	targets := slices.DeleteFunc(s.session.Proxies(), func(p session.Proxy) bool {
		_, measured := r.lanes[p.State.Handle]
		return !measured || p.State.Origin.Sub(eye).Normalize().Dot(ahead) < cosine
	})
	if len(targets) == 0 {
		return nil
	}
	s.nextShot = r.now + shotInterval
	direction := r.aimAt(targets[r.random.IntN(len(targets))].State, eye)
	yaw, pitch := shared.Bearing(direction)
	shot := &aimedShot{shooter: s, angles: mgl32.Vec2{yaw, pitch}}

	scene, states := r.camera.compose(s.session, yaw, pitch, func(*shared.State) bool { return true })
	if i, ok := r.camera.atCrosshair(scene); ok {
		if states[i].Handle == r.marksman.session.Player().Handle {
			return nil // it may teleport, which no shot is rewound across
		}
		// A pixel does not say which part it shows, so that comes from the pose that was drawn.
		states[i].Level = *scene.Figures[i].Level
		alone := shared.Moment{States: states[i : i+1]}
		shot.drawn = wound{states[i].Handle, alone.Trace(&r.stage, shared.Handle{}, eye, direction, defs.ShotReach).Part}
	}
	return shot
}

// score counts a shot as agreed if it was run once, and did what its picture promised.
func (s *shooter) score() {
	for _, shot := range s.shots {
		s.tally.shots++
		if shot.fired == 1 && shot.dealt == shot.drawn {
			s.tally.agreed++
		}
	}
}
