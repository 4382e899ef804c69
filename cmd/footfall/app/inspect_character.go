package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
	"footfall/net/console"
)

type characterReport struct {
	Name      string `json:"name"`
	Triangles int    `json:"triangles"`
	Bones     int    `json:"bones"`
	// Plan is biped, quadruped, flyer or legless.
	Plan string `json:"plan"`
	// Scale is metres for each of the file's units.
	Scale float32 `json:"scale"`
	// Armed is set for a model that holds a weapon of its own.
	Armed  bool     `json:"armed"`
	Meshes []string `json:"meshes"`
	Clips  []string `json:"clips"`
	// Roles holds nil where the model has no clip of its own for a role, and Sources
	// says what plays there.
	Roles    map[string]*string `json:"roles"`
	Sources  map[string]string  `json:"sources"`
	Gaits    []gaitReport       `json:"gaits"`
	Warnings []string           `json:"warnings"`

	Joints   map[int][3]float64 `json:"joints,omitzero"`
	Centroid *[3]float64        `json:"centroid,omitempty"`
	// Stride is the metres that a cycle covers at the speed asked for.
	Stride float32 `json:"stride_m,omitzero"`
}

// gaitReport is what was measured of a clip's planted feet.
type gaitReport struct {
	Clip   string  `json:"clip"`
	Stride float32 `json:"stride_m"`
	Speed  float32 `json:"speed_m_s"`
}

// Where a role's clip comes from.
const (
	sourceOwn      = "own"
	sourceBorrowed = "borrowed"
	sourceMadeUp   = "made up"
)

func (c inspectCommand) character(p *program) error {
	m, err := p.library.LoadModel(c.File)
	if err != nil {
		return err
	}
	r := describeCharacter(m)
	switch posed := c.Speed != nil || c.Phase != nil; {
	case posed && c.Clip != nil:
		return errors.New("give either --clip and --time, or --speed and --phase")
	case posed:
		if err := c.pose(m, &r); err != nil {
			return err
		}
	case c.Clip != nil:
		sample, err := c.sample(p)
		if err != nil {
			return err
		}
		r.Joints, r.Centroid = sample.Joints, &sample.Centroid
	}
	return p.print(r)
}

func describeCharacter(m *model.Model) characterReport {
	r := characterReport{
		Name: m.Name, Triangles: m.Levels[0].Triangles, Bones: m.Rig.Bones(), Plan: m.Rig.Plan().String(), Scale: m.Rig.Scale(), Armed: m.Rig.Armed(),
		Meshes: append([]string{}, m.Parts...), Clips: []string{}, Roles: map[string]*string{}, Sources: map[string]string{},
		Gaits: []gaitReport{}, Warnings: append([]string{}, m.Warnings...),
	}
	for _, clip := range m.Rig.Clips() {
		r.Clips = append(r.Clips, clip.Name)
		if clip.Stride > 0 {
			r.Gaits = append(r.Gaits, gaitReport{clip.Name, clip.Stride, clip.Speed})
		}
	}
	for role := range anim.Roles {
		name := role.String()
		switch i, own := m.Rig.ClipFor(role); {
		case own:
			r.Roles[name], r.Sources[name] = &r.Clips[i], sourceOwn
		case m.Rig.Borrows(role):
			r.Roles[name], r.Sources[name] = nil, sourceBorrowed
		case !role.Optional():
			r.Roles[name], r.Sources[name] = nil, sourceMadeUp
		}
	}
	return r
}

// pose adds the joints of a character that has been going straight ahead for a while.
func (c inspectCommand) pose(m *model.Model, r *characterReport) error {
	const tick, ticks = 25 * time.Millisecond, 80
	speed, phase := *cmp.Or(c.Speed, new(float32)), *cmp.Or(c.Phase, new(float32))
	if !(speed >= 0 && speed <= 30) {
		return errors.New("--speed must be from 0 to 30 metres a second")
	}
	if !(phase >= 0 && phase <= 1) {
		return errors.New("--phase must be from 0 to 1")
	}
	var a anim.Animator
	for range ticks { // it settles which clips play
		a.Step(m.Rig, anim.Motion{Moved: mgl32.Vec2{speed * float32(tick.Seconds()), 0}, Elapsed: tick})
	}
	state := anim.State{Speed: speed, Phase: phase, IdlePhase: phase, Single: a.State.Single, Clip: a.State.Clip}
	var pose anim.Pose
	m.Rig.Pose(state, &pose)
	r.Joints, r.Stride = map[int][3]float64{}, m.Rig.Stride(state)
	for node, at := range m.Joints(&pose) {
		r.Joints[node] = [3]float64{float64(at[1]), float64(at[2]), float64(at[0])}
	}
	return nil
}

func (c inspectCommand) sample(p *program) (model.Sample, error) {
	if sane := math.Abs(c.Time) < 1e6; !sane {
		return model.Sample{}, errors.New("--time must be a number of seconds")
	}
	at := time.Duration(math.Round(c.Time * float64(time.Second)))
	if _, err := os.Stat(c.File); err != nil {
		return model.SampleClip(p.library.Files(), c.File, *c.Clip, at)
	}
	return model.SampleFile(c.File, *c.Clip, at)
}

// WriteText implements report.
func (r characterReport) WriteText(w io.Writer) {
	fmt.Fprintf(w, "character\t%s\ntriangles\t%d\nbones\t%d\nscale\t%g m a unit\n", console.Clean(r.Name), r.Triangles, r.Bones, r.Scale)
	fmt.Fprintf(w, "plan\t%s\nown weapon\t%s\n", r.Plan, yesNo(r.Armed))
	writeEach(w, "mesh", r.Meshes)
	for i, name := range r.Clips {
		fmt.Fprintf(w, "clip %d\t%s\n", i, console.Clean(cmp.Or(name, "(no name)")))
	}
	for role := range anim.Roles {
		if name := r.Roles[role.String()]; name != nil {
			fmt.Fprintf(w, "role %s\t%s (its own)\n", role, console.Clean(cmp.Or(*name, "(no name)")))
		} else if source, ok := r.Sources[role.String()]; ok {
			fmt.Fprintf(w, "role %s\t(%s)\n", role, source)
		}
	}
	for _, gait := range r.Gaits {
		fmt.Fprintf(w, "gait\t%s: %.2f m a cycle, at %.2f m/s\n", console.Clean(gait.Clip), gait.Stride, gait.Speed)
	}
	if r.Stride > 0 {
		fmt.Fprintf(w, "stride\t%.3f m\n", r.Stride)
	}
	for _, node := range slices.Sorted(maps.Keys(r.Joints)) {
		fmt.Fprintf(w, "joint %d\t%.5f\n", node, r.Joints[node])
	}
	if r.Centroid != nil {
		fmt.Fprintf(w, "centroid\t%.5f\n", *r.Centroid)
	}
	writeEach(w, "warning", r.Warnings)
}
