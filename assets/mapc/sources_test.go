package mapc_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/mapc"
	"footfall/net/sim/collide"
)

type vec = mgl32.Vec3

// side returns the line for the face of a brush that passes through p and faces along normal.
func side(p, normal vec, texture string) string {
	u := normal.Cross(vec{0, 0, 64})
	if u.Len() < 1e-3 {
		u = vec{64, 0, 0}
	}
	text := ""
	for _, q := range []vec{p.Add(u), p, p.Add(normal.Cross(u))} {
		text += fmt.Sprintf("( %v %v %v ) ", q[0], q[1], q[2])
	}
	if !strings.Contains(texture, " ") {
		texture += " 0 0 0 1 1"
	}
	return text + texture + "\n"
}

// box returns a brush, with any further sides cutting into it. A texture with
// spaces brings its own alignment.
func box(lo, hi vec, texture string, cuts ...string) string {
	text := "{\n"
	for axis := range 3 {
		var normal vec
		normal[axis] = 1
		text += side(hi, normal, texture) + side(lo, normal.Mul(-1), texture)
	}
	return text + strings.Join(cuts, "") + "}\n"
}

// walls returns the brushes around a space: -X, +X, -Y, +Y, the floor and the ceiling.
func walls(lo, hi vec, ceiling string) (brushes []string) {
	thick := vec{16, 16, 16}
	for i, texture := range []string{"wall", "wall", "wall", "wall", "wall", ceiling} {
		from, to, axis := lo.Sub(thick), hi.Add(thick), i/2
		if i%2 == 0 {
			to[axis] = lo[axis]
		} else {
			from[axis] = hi[axis]
		}
		brushes = append(brushes, box(from, to, texture))
	}
	return brushes
}

// entity takes brushes, and keys written as "key=value".
func entity(class string, parts ...string) string {
	text := fmt.Appendf(nil, "{\n\"classname\" %q\n", class)
	for _, part := range parts {
		if key, value, ok := strings.Cut(part, "="); ok {
			part = "\"" + key + "\" \"" + value + "\"\n"
		}
		text = append(text, part...)
	}
	return string(text) + "}\n"
}

// room returns a sealed room 512 units square and 256 high, with its floor's
// centre at zero and a spawn point. The parts go into its worldspawn.
func room(ceiling string, parts ...string) string {
	return entity("worldspawn", slices.Concat(parts, walls(vec{-256, -256, 0}, vec{256, 256, 256}, ceiling))...) +
		entity("info_player_start", "origin=-224 -224 24")
}

func picture(c color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		panic(err)
	}
	return b.Bytes()
}

func textures() *assets.Path {
	folder := fstest.MapFS{"textures/red.png": {Data: picture(color.NRGBA{255, 0, 0, 255})}}
	for _, name := range []string{"wall", "sky", "#water", "#lava", "{fence", "+0lamp", "+1lamp", "+2lamp", "+alamp"} {
		folder["textures/"+name+".png"] = &fstest.MapFile{Data: picture(color.NRGBA{128, 128, 128, 255})}
	}
	files := assets.NewPath()
	files.AddFS("test textures", folder)
	return files
}

// level is a compiled source, loaded as the game would.
type level struct {
	*mapc.Result
	*bsp.Map
	solid *collide.Map
}

// fataller is what tests and property checks have in common.
type fataller interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func load(t fataller, result *mapc.Result) level {
	t.Helper()
	files := assets.NewPath()
	files.AddFS("compiled textures", result.Textures())
	m, err := bsp.Decode("test.bsp", result.BSP, files)
	if err != nil {
		t.Fatal(err)
	}
	return level{result, m, collide.New(m)}
}

func compile(t *testing.T, text string) level {
	t.Helper()
	result, err := mapc.Compile(t.Context(), "test.map", []byte(text), mapc.Options{Files: textures()})
	if err != nil {
		t.Fatal(err)
	}
	return load(t, result)
}

func (l level) warned(words string) bool {
	return slices.ContainsFunc(l.Result.Warnings, func(w string) bool { return strings.Contains(w, words) })
}

func (l level) contents(p vec) bsp.Contents { return l.solid.Contents(0, collide.Placement{}, p) }

func (l level) ray(from, to vec) collide.Trace {
	return l.solid.Trace(0, collide.Placement{}, collide.Sweep{Start: from, End: to, Mask: collide.MaskSight})
}

func (l level) corners(f *bsp.Face) []bsp.Vertex {
	return l.Vertices[f.Vertices.First:f.Vertices.End()]
}

// holds reports whether p is on a face, to within a tolerance.
func (l level) holds(f *bsp.Face, p vec, tolerance float32) bool {
	corners := l.corners(f)
	if len(corners) == 0 || mgl32.Abs(f.Plane.Normal.Dot(p)-f.Plane.Dist) > tolerance {
		return false
	}
	// The edges of a polygon go once round a point within it.
	var turned float64
	for i, corner := range corners {
		a, b := corner.Position.Sub(p), corners[(i+1)%len(corners)].Position.Sub(p)
		edge := b.Sub(a)
		if a.Add(edge.Mul(mgl32.Clamp(-a.Dot(edge)/edge.LenSqr(), 0, 1))).Len() <= tolerance {
			return true
		}
		turned += math.Atan2(float64(b.Cross(a).Dot(f.Plane.Normal)), float64(a.Dot(b)))
	}
	return turned > math.Pi
}

// facesAt returns the faces that hold p and face along normal.
func (l level) facesAt(p, normal vec) (found []*bsp.Face) {
	for i := range l.Faces {
		if f := &l.Faces[i]; f.Plane.Normal.Dot(normal) > 0.99 && l.holds(f, p, 0.01) {
			found = append(found, f)
		}
	}
	return found
}
