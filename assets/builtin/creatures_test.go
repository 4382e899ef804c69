package builtin_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

// picture holds the material that is seen in each pixel of a view from 20 m, at 1280x720 with a
// field of 90 degrees, which has 32 pixels a metre.
type picture map[[2]int]string

// look draws a creature in a State from the front. A state's Yaw turns it.
func look(m *model.Model, s anim.State) picture {
	const pixels = 32
	var p anim.Pose
	s.LegYaw = s.Yaw
	m.Rig.Pose(s, &p)
	seen, depths := picture{}, map[[2]int]float32{}
	for _, mesh := range m.Meshes {
		for t := range slices.Chunk(mesh.Indices, 3) {
			var at [3]mgl32.Vec3
			for i, index := range t {
				v := &mesh.Vertices[index]
				for k, weight := range v.Weights {
					at[i] = at[i].Add(p.Skin()[v.Bones[k]].Point(v.Position).Mul(weight * pixels))
				}
			}
			area := func(a, b, c mgl32.Vec3) float32 { return b.Sub(a).Cross(c.Sub(a))[0] }
			whole := area(at[0], at[1], at[2])
			for x := int(min(at[0][1], at[1][1], at[2][1])) - 1; whole > 0 && float32(x) < max(at[0][1], at[1][1], at[2][1]); x++ {
				for y := int(min(at[0][2], at[1][2], at[2][2])) - 1; float32(y) < max(at[0][2], at[1][2], at[2][2]); y++ {
					pixel, centre := [2]int{x, y}, mgl32.Vec3{0, float32(x) + 0.5, float32(y) + 0.5}
					a, b, c := area(centre, at[1], at[2]), area(at[0], centre, at[2]), area(at[0], at[1], centre)
					if depth := (a*at[0][0] + b*at[1][0] + c*at[2][0]) / whole; min(a, b, c) >= 0 && (seen[pixel] == "" || depth > depths[pixel]) {
						seen[pixel], depths[pixel] = mesh.Material.Name, depth
					}
				}
			}
		}
	}
	return seen
}

// count returns the pixels whose material has a word in its name.
func (p picture) count(word string) (n int) {
	for _, material := range p {
		if strings.Contains(material, word) {
			n++
		}
	}
	return n
}

// overlap returns the share of the pixels of either outline that are in both.
func (p picture) overlap(other picture) float32 {
	either := maps.Clone(p)
	maps.Copy(either, other)
	return float32(len(p)+len(other)-len(either)) / float32(len(either))
}

func TestCreatures(t *testing.T) {
	names, cast := []string{"footfall", "soldier", "hound", "wasp", "warden", "brute", "colossus"}, map[string]*model.Model{}
	for _, name := range names {
		m, err := model.Load(model.FS(builtin.FS()), "models/"+name+".glb")
		if err != nil {
			t.Fatal(err)
		}
		if n := m.Levels[0].Triangles; len(m.Warnings) > 0 || n < 2000 || n > 5000 {
			t.Errorf("%s has %d triangles and the warnings %q", name, n, m.Warnings)
		}
		t.Logf("%s: %d triangles", name, m.Levels[0].Triangles)
		cast[name] = m
	}

	t.Run("outlines differ", func(t *testing.T) {
		var most float32
		for _, yaw := range []float32{0, 90} {
			var outlines []picture
			for i, name := range names {
				outlines = append(outlines, look(cast[name], anim.State{Yaw: yaw}))
				for j, other := range outlines[:i] {
					overlap := other.overlap(outlines[i])
					if most = max(most, overlap); overlap > 0.7 {
						t.Errorf("turned by %g, the %s and the %s share %.2f of their outlines", yaw, name, names[j], overlap)
					}
				}
			}
		}
		t.Logf("two share at most %.2f", most)
	})

	t.Run("zones show when they should", func(t *testing.T) {
		behind, winding := anim.State{Yaw: 180}, anim.State{Action: anim.RoleWindUpBlow, ActionPhase: 1}
		for _, c := range []struct {
			name, zone  string
			state       anim.State
			least, most int
		}{
			{"soldier", "weak", behind, 60, 999}, {"soldier", "weak", anim.State{}, 0, 0},
			{"hound", "weak", anim.State{Yaw: 90}, 80, 999}, {"wasp", "weak", anim.State{}, 50, 999},
			{"warden", "shield", anim.State{}, 900, 9999}, {"warden", "shield", anim.State{Speed: 6, Phase: 0.1}, 900, 9999},
			{"warden", "plain", anim.State{}, 100, 300}, {"warden", "plain", winding, 400, 9999},
			{"warden", "weak", behind, 50, 999}, {"warden", "weak", anim.State{}, 0, 0},
			{"brute", "weak", anim.State{}, 40, 100}, {"brute", "weak", anim.State{Shed: 1}, 120, 999}, {"brute", "weak", behind, 200, 999},
			{"colossus", "weak_knee", anim.State{}, 150, 999}, {"colossus", "weak_knee", behind, 100, 999},
			{"colossus", "weak_back", behind, 0, 0}, {"colossus", "weak_back", anim.State{Yaw: 180, Shed: 1}, 250, 999},
			{"colossus", "weak_core", anim.State{Shed: 1}, 0, 0}, {"colossus", "weak_core", anim.State{Shed: 2}, 150, 999},
		} {
			if n := look(cast[c.name], c.state).count(c.zone); n < c.least || n > c.most {
				t.Errorf("the %s shows %d pixels of %s, not from %d to %d, in %+v", c.name, n, c.zone, c.least, c.most, c.state)
			}
		}
	})
}
