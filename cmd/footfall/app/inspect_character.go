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
	"strings"
	"time"

	"footfall/anim"
	"footfall/assets/model"
	"footfall/net/console"
)

type characterReport struct {
	Name      string `json:"name"`
	Triangles int    `json:"triangles"`
	Bones     int    `json:"bones"`
	// Scale is metres for each of the file's units.
	Scale float32  `json:"scale"`
	Clips []string `json:"clips"`
	// Roles holds nil where the model has no clip of its own for a role.
	Roles    map[string]*string `json:"roles"`
	Gaits    []gaitReport       `json:"gaits"`
	Warnings []string           `json:"warnings"`

	Joints   map[int][3]float64 `json:"joints,omitzero"`
	Centroid *[3]float64        `json:"centroid,omitempty"`
}

// gaitReport is what was measured of a clip's planted feet.
type gaitReport struct {
	Clip   string  `json:"clip"`
	Stride float32 `json:"stride_m"`
	Speed  float32 `json:"speed_m_s"`
}

func (c inspectCommand) character(p *program) error {
	m, err := p.library.LoadModel(c.File)
	if err != nil {
		return err
	}
	r := characterReport{Name: m.Name, Triangles: m.Levels[0].Triangles, Bones: m.Rig.Bones(), Scale: m.Rig.Scale(),
		Clips: []string{}, Roles: map[string]*string{}, Gaits: []gaitReport{}, Warnings: append([]string{}, m.Warnings...)}
	for _, clip := range m.Rig.Clips() {
		r.Clips = append(r.Clips, clip.Name)
		if clip.Stride > 0 {
			r.Gaits = append(r.Gaits, gaitReport{clip.Name, clip.Stride, clip.Speed})
		}
	}
	for role := anim.RoleIdle; role <= anim.RoleDeath; role++ {
		r.Roles[role.String()] = nil
		if i, ok := m.Rig.ClipFor(role); ok {
			r.Roles[role.String()] = &r.Clips[i]
		}
	}
	if c.Clip != nil {
		sample, err := c.sample(p)
		if err != nil {
			return err
		}
		r.Joints, r.Centroid = map[int][3]float64{}, &sample.Centroid
		maps.Copy(r.Joints, sample.Joints)
	}
	return p.print(r)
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
	for i, name := range r.Clips {
		fmt.Fprintf(w, "clip %d\t%s\n", i, console.Clean(cmp.Or(name, "(no name)")))
	}
	var lacking []string
	for role := anim.RoleIdle; role <= anim.RoleDeath; role++ {
		if name := r.Roles[role.String()]; name != nil {
			fmt.Fprintf(w, "role %s\t%s\n", role, console.Clean(cmp.Or(*name, "(no name)")))
		} else {
			lacking = append(lacking, role.String())
		}
	}
	if lacking != nil {
		fmt.Fprintf(w, "no clip for\t%s\n", strings.Join(lacking, ", "))
	}
	for _, gait := range r.Gaits {
		fmt.Fprintf(w, "gait\t%s: %.2f m a cycle, at %.2f m/s\n", console.Clean(gait.Clip), gait.Stride, gait.Speed)
	}
	for _, node := range slices.Sorted(maps.Keys(r.Joints)) {
		fmt.Fprintf(w, "joint %d\t%.5f\n", node, r.Joints[node])
	}
	if r.Centroid != nil {
		fmt.Fprintf(w, "centroid\t%.5f\n", *r.Centroid)
	}
	writeEach(w, "warning", r.Warnings)
}
