package skin_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model"
	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

// cloud returns random triangles whose every vertex has four weights, on both
// sides of the near plane, and a way to pose and light them.
func cloud(vertices int) (*model.Mesh, []skin.Bone, *skin.Stage) {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
	}
	bones := make([]skin.Bone, 67)
	for i := range bones {
		turn := mgl32.HomogRotate3D(random.Float32(), vector().Normalize())
		bones[i] = skin.Bone(mgl32.Translate3D(0, 0, 9).Mul4(turn).Mul4(mgl32.Scale3D(20, 20, 20)))
	}
	mesh := &model.Mesh{}
	for i := range vertices {
		v := model.Vertex{Position: vector(), Normal: vector().Normalize(), Weights: [4]float32{0.4, 0.3, 0.2, 0.1}, UV: mgl32.Vec2{float32(i)}}
		v.Colour = color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
		for j := range v.Bones {
			v.Bones[j] = uint16(random.IntN(len(bones)))
		}
		mesh.Vertices = append(mesh.Vertices, v)
		mesh.Indices = append(mesh.Indices, uint32(i), uint32(random.IntN(vertices)), uint32(random.IntN(vertices)))
	}
	stage := &skin.Stage{Focal: 100, Width: 200, Height: 120, Near: 2, Nearness: 3, Ambient: mgl32.Vec3{0.2, 0.3, 0.4},
		FogDensity: 0.03 / frame.FogSteps, FogColour: mgl32.Vec3{10, 200, 90}}
	for i := range stage.Lights {
		stage.Lights[i] = skin.Light{Towards: vector().Normalize(), Colour: vector().Add(mgl32.Vec3{0.5, 0.5, 0.5})}
	}
	return mesh, bones, stage
}

func TestBothLoopsMatchTheDefinition(t *testing.T) {
	from, bones, stage := cloud(1001)
	for _, portable := range []bool{false, true} {
		mesh := skin.NewMesh(from, len(bones))
		points, whole := skin.NewSkinner(portable).Project(nil, mesh, bones, stage)
		if whole || len(points) < len(from.Vertices) {
			t.Fatalf("portable %v: %d points, and whole is %v", portable, len(points), whole)
		}
		for i := range points {
			v := from.Vertices[int(mesh.UVs[i][0])]
			var matrix mgl32.Mat4
			for j, weight := range v.Weights {
				matrix = matrix.Add(mgl32.Mat4(bones[v.Bones[j]]).Mul(weight))
			}
			at, normal := matrix.Mul4x1(v.Position.Vec4(1)), matrix.Mat3().Mul3x1(v.Normal).Normalize()
			var want mgl32.Vec3
			if at[2] >= stage.Near {
				want = mgl32.Vec3{100 + 100*at[0]/at[2], 60 + 100*at[1]/at[2], 3 / at[2]}
			}
			light := stage.Ambient
			for _, l := range stage.Lights {
				light = light.Add(l.Colour.Mul(max(normal.Dot(l.Towards), 0)))
			}
			colour := mgl32.Vec3{min(light[0]*float32(v.Colour.R), 255), min(light[1]*float32(v.Colour.G), 255), min(light[2]*float32(v.Colour.B), 255)}
			colour = stage.FogColour.Add(colour.Sub(stage.FogColour).Mul(float32(math.Exp(-0.03 * 0.03 * float64(at[2]*at[2])))))
			p := points[i]
			r, g, b, _ := frame.Unpack(p.Colour)
			if want.Sub(mgl32.Vec3{p.X, p.Y, p.Z}).Len() > 0.002 || colour.Sub(mgl32.Vec3{r, g, b}).Len() > 1 {
				t.Fatalf("portable %v: vertex %d is %+v, want %v and %v", portable, i, p, want, colour)
			}
		}
	}
}

func TestBothLoopsKeepTheSameTriangles(t *testing.T) {
	from, bones, stage := cloud(3003)
	mesh := skin.NewMesh(from, len(bones))
	var vector frame.Mesh
	vector.Points, _ = skin.NewSkinner(false).Project(nil, mesh, bones, stage)
	portable := vector
	skin.NewSkinner(false).Cull(&vector, mesh, stage)
	skin.NewSkinner(true).Cull(&portable, mesh, stage)
	if vector.Count() < 500 || !slices.Equal(vector.Boxes, portable.Boxes) || !slices.Equal(vector.Patches, portable.Patches) {
		t.Errorf("%d triangles in %v against %d in %v", vector.Count(), vector.Bounds, portable.Count(), portable.Bounds)
	}
}
