package anim_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/surface"
	"footfall/assets/model"
)

func randomState(random *rand.Rand) anim.State {
	yaw := 360 * random.Float32()
	return anim.State{Yaw: yaw + 90*random.Float32() - 45, LegYaw: yaw, Pitch: 120*random.Float32() - 60, Speed: 8 * random.Float32(),
		Phase: random.Float32(), Crouch: float32(random.IntN(3) / 2), Stance: float32(random.IntN(2))}
}

// rayAtTrunk returns a ray from 10 m away, at some point of the space that a body fills.
func rayAtTrunk(random *rand.Rand) (from, along mgl32.Vec3) {
	along = direction(360*random.Float32(), 160*random.Float32()-80)
	at := mgl32.Vec3{0.5*random.Float32() - 0.25, 0.5*random.Float32() - 0.25, anim.Height * random.Float32()}
	return at.Sub(along.Mul(10)), along
}

// posedTriangles skins every triangle of some meshes, and each side that is drawn.
func posedTriangles(meshes []model.Mesh, p *anim.Pose) (triangles [][3]mgl32.Vec3) {
	for _, mesh := range meshes {
		for t := range slices.Chunk(mesh.Indices, 3) {
			a, b, c := skinned(&mesh.Vertices[t[0]], p), skinned(&mesh.Vertices[t[1]], p), skinned(&mesh.Vertices[t[2]], p)
			triangles = append(triangles, [3]mgl32.Vec3{a, b, c})
			if mesh.Material.TwoSided {
				triangles = append(triangles, [3]mgl32.Vec3{a, c, b})
			}
		}
	}
	return triangles
}

// firstMet tries every triangle.
func firstMet(triangles [][3]mgl32.Vec3, from, along mgl32.Vec3, reach float32) float32 {
	for _, t := range triangles {
		normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
		distance := t[0].Sub(from).Dot(normal) / along.Dot(normal)
		if along.Dot(normal) >= 0 || distance < 0 || distance >= reach {
			continue
		}
		point := from.Add(along.Mul(distance))
		inside := func(a, b int) bool { return t[b].Sub(t[a]).Cross(point.Sub(t[a])).Dot(normal) >= 0 }
		if inside(0, 1) && inside(1, 2) && inside(2, 0) {
			reach = distance
		}
	}
	return reach
}

func TestBoundsNeverHideATriangle(t *testing.T) {
	each(t, []string{builtIn, standIn, ual, robot, rigid}, func(t *testing.T, _ string, m *model.Model) {
		random := rand.New(rand.NewPCG(1, 2))
		var p anim.Pose
		hits := 0
		for i := range 12 {
			level := i % len(m.Levels)
			m.Rig.Pose(randomState(random), &p)
			triangles := posedTriangles(m.Levels[level].Meshes, &p)
			for range 40 {
				from, along := rayAtTrunk(random)
				got, want := p.Trace(surface.Ray{From: from, Direction: along, Reach: 20}, level), firstMet(triangles, from, along, 20)
				if mgl32.Abs(got.Distance-want) > 1e-3 || (got.Part != anim.PartNone) != (want < 20) {
					t.Errorf("level %d: met %+v, want a distance of %v", level, got, want)
				}
				if got.Part != anim.PartNone {
					hits++
				}
			}
		}
		if hits < 100 || hits > 460 {
			t.Errorf("%d rays of 480 hit", hits)
		}
	})
}

func TestThePartComesFromTheSkinWeights(t *testing.T) {
	each(t, []string{builtIn, ual}, func(t *testing.T, _ string, m *model.Model) {
		var p anim.Pose
		m.Rig.Pose(anim.State{Yaw: 120, LegYaw: 90, Speed: 3, Phase: 0.1}, &p)
		seen, same, drawn := &silhouette{}, 0, 0
		seen.draw(m, &p)
		for y := range seen.parts {
			for x, part := range seen.parts[y] {
				if part == anim.PartNone {
					continue
				}
				if drawn++; p.Trace(surface.Ray{From: pixelAt(x, y), Direction: mgl32.Vec3{0, 1, 0}, Reach: 10}, 0).Part == part {
					same++
				}
			}
		}
		// The silhouette goes by the nearest corner's heaviest bone, so it differs a little at joints.
		if same < drawn*98/100 {
			t.Errorf("%d points of %d count as the part drawn", same, drawn)
		}
	})
}

// BenchmarkTrace poses a body afresh for each ray, as a rewound shot does.
func BenchmarkTrace(b *testing.B) {
	for _, name := range []string{builtIn, ual} {
		m, random := load(b, name), rand.New(rand.NewPCG(1, 2))
		type shot struct {
			state anim.State
			ray   surface.Ray
		}
		var (
			p     anim.Pose
			shots []shot
		)
		for len(shots) < 512 {
			s := shot{randomState(random), surface.Ray{Reach: 20}}
			s.ray.From, s.ray.Direction = rayAtTrunk(random)
			m.Rig.Pose(s.state, &p)
			if p.Trace(s.ray, 0).Part != anim.PartNone {
				shots = append(shots, s)
			}
		}
		b.Run(m.Name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				s := &shots[i%len(shots)]
				m.Rig.Pose(s.state, &p)
				p.Trace(s.ray, 0)
			}
		})
	}
}
