package model

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model/internal/scene"
	"footfall/assets/model/internal/simplify"
)

const (
	// fewestTriangles is about how many the coarsest level has.
	fewestTriangles = 100
	// mostPoints is the most that levels are made for. A surface has about half as
	// many points as triangles, so only loose scraps have more, and they would
	// take several times as long.
	mostPoints = scene.MaxTriangles * 9 / 16
	// smoothFrom is the error, in metres, from which a level has no creases.
	// They triple its vertices, and it is by then too far away to show them.
	smoothFrom = 0.02
	// creaseCosine is the cosine of the angle past which a normal keeps its crease.
	creaseCosine = 0.8
)

// welding is a model's meshes as one surface.
type welding struct {
	meshes []Mesh
	// places holds a vertex for each of the surface's points, and looks one for
	// each of its looks.
	places, looks []*Vertex
	// sources gives each original triangle's mesh and first index.
	sources []struct{ mesh, index int }
	// normals holds the normal of each look, with its creases smoothed.
	normals []mgl32.Vec3
	// creased says which looks had any.
	creased []bool
}

// spot is all of a vertex but its normal, and is quicker to look up.
type spot struct {
	point  int32
	colour color.RGBA
	uv     mgl32.Vec2
}

// makeLevels halves the triangles again and again, judging the shape with the
// skin matrices of a standing pose. It calls made with each level as soon as it has it.
func makeLevels(meshes []Mesh, skin []anim.Matrix, made func(Level)) []Level {
	w := &welding{meshes: meshes}
	points, triangles := w.weld(skin)
	levels := []Level{{Meshes: meshes, Triangles: len(triangles)}}
	made(levels[0])
	if len(points) > mostPoints {
		return levels
	}
	surface := simplify.New(points, triangles)
	for last := levels[0]; last.Triangles > fewestTriangles*3/2; last = levels[len(levels)-1] {
		triangles := surface.Reduce(max(last.Triangles/2, fewestTriangles))
		if len(triangles) == 0 || len(triangles) > last.Triangles*7/8 {
			break
		}
		level := Level{Triangles: len(triangles), Error: max(float32(surface.Error()), last.Error)}
		level.Meshes = w.build(triangles, level.Error >= smoothFrom)
		levels = append(levels, level)
		made(level)
	}
	return levels
}

// weld joins the vertices that lie and move together.
func (w *welding) weld(skin []anim.Matrix) (points []simplify.Point, triangles []simplify.Triangle) {
	type place struct {
		position mgl32.Vec3
		bones    [4]uint16
		weights  [4]float32
	}
	type look struct {
		mesh int32
		spot
	}
	var vertices, indices int
	for _, mesh := range w.meshes {
		vertices, indices = vertices+len(mesh.Vertices), indices+len(mesh.Indices)
	}
	triangles, w.sources = make([]simplify.Triangle, 0, indices/3), slices.Grow(w.sources, indices/3)
	places, looks := make(map[place]int32, vertices), make(map[look]int32, vertices)
	for m, mesh := range w.meshes {
		corners, known := make([]simplify.Corner, len(mesh.Vertices)), make([]bool, len(mesh.Vertices))
		for i, index := range mesh.Indices {
			if i%3 == 0 {
				triangles = append(triangles, simplify.Triangle{Source: int32(len(triangles))})
				w.sources = append(w.sources, struct{ mesh, index int }{m, i})
			}
			v := &mesh.Vertices[index]
			if !known[index] {
				point, isNew := number(places, place{v.Position, v.Bones, v.Weights})
				if isNew {
					p, _ := v.skinned(skin)
					points = append(points, simplify.Point{Position: simplify.Vec{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}, Bone: v.Bones[0]})
					w.places = append(w.places, v)
				}
				n, isNew := number(looks, look{int32(m), spot{point, v.Colour, v.UV}})
				if isNew {
					w.looks, w.normals, w.creased = append(w.looks, v), append(w.normals, mgl32.Vec3{}), append(w.creased, false)
				}
				corners[index], known[index] = simplify.Corner{Point: point, Look: n}, true
			}
			n := corners[index].Look
			w.normals[n], w.creased[n] = w.normals[n].Add(v.Normal), w.creased[n] || v.Normal != w.looks[n].Normal
			triangles[len(triangles)-1].Corners[i%3] = corners[index]
		}
	}
	return points, triangles
}

// number returns a key's number, counting from 0 in the order first seen.
func number[K comparable](seen map[K]int32, key K) (n int32, isNew bool) {
	n, old := seen[key]
	if !old {
		n = int32(len(seen))
		seen[key] = n
	}
	return n, !old
}

// build makes meshes of what is left of the surface.
func (w *welding) build(triangles []simplify.Triangle, smooth bool) []Mesh {
	type shaded struct {
		spot
		normal mgl32.Vec3
	}
	meshes := make([]Mesh, len(w.meshes))
	seen := make([]map[shaded]int32, len(w.meshes))
	counts := make([]int, len(w.meshes))
	for _, t := range triangles {
		counts[w.sources[t.Source].mesh]++
	}
	for i, count := range counts {
		// A mesh with a usual share of seams and creases has about a vertex for each triangle.
		meshes[i].Material, seen[i] = w.meshes[i].Material, make(map[shaded]int32, count)
		meshes[i].Vertices, meshes[i].Indices = slices.Grow(meshes[i].Vertices, count), slices.Grow(meshes[i].Indices, 3*count)
	}
	// Where looks that differ only in their normals have met, one serves for all.
	normals := make(map[spot]mgl32.Vec3, len(triangles))
	for _, t := range triangles {
		source := w.sources[t.Source]
		mesh, original := &meshes[source.mesh], &w.meshes[source.mesh]
		for k, c := range t.Corners {
			look := w.looks[c.Look]
			at := spot{c.Point, look.Colour, look.UV}
			normal, ok := normals[at]
			if !ok {
				normal = look.Normal
				if w.normals[c.Look].Len() > 1e-3 {
					normal = w.normals[c.Look].Normalize()
				}
				normals[at] = normal
			}
			if own := &original.Vertices[original.Indices[source.index+k]]; !smooth && w.creased[c.Look] && own.Normal.Dot(normal) < creaseCosine {
				normal = own.Normal
			}
			index, isNew := number(seen[source.mesh], shaded{at, normal})
			mesh.Indices = append(mesh.Indices, uint32(index))
			if isNew {
				v := *w.places[c.Point]
				v.UV, v.Colour, v.Normal = at.uv, at.colour, normal
				mesh.Vertices = append(mesh.Vertices, v)
			}
		}
	}
	return meshes
}
