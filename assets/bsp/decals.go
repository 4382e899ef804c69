package bsp

import (
	"image"
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
)

// DecalPiece is the part of a decal that lies on one face, whose light it has.
type DecalPiece struct {
	Face int32
	// Corners are in the coordinates of the face's model, and run as the face's do.
	// Their UV is from 0 to 1 over the decal's picture.
	Corners []Vertex
}

// A decal lies on the faces whose planes its origin is this near to, in units.
const decalBefore, decalBehind = 5, 2

// decalReach is the furthest, in units, that a face of a decal is sought from its origin.
const decalReach = 512

// placedModel is a model where the map's text puts it.
type placedModel struct {
	*Model
	origin mgl32.Vec3
}

// placedModels lists the brush entities.
func (l *loader) placedModels() (placed []placedModel) {
	for _, e := range l.Entities[1:] {
		if model, ok := e.Model(); ok && model > 0 && model < len(l.Models) {
			placed = append(placed, placedModel{&l.Models[model], vector(e.Get("origin"))})
		}
	}
	return placed
}

// decal finds a decal's picture: an image in textures/, or else in decals.wad or another WAD.
func (r *ornamentReader) decal(name string) *Sprite {
	name = strings.ToLower(name)
	s, tried := r.decals[name]
	if tried || name == "" {
		return s
	}
	s = centred(r.images.image("textures/" + name))
	if s == nil && r.mips != nil {
		s = centred(r.mips.decal(name))
	}
	r.decals[name] = s
	return s
}

// decal returns nil for one that no WAD3 has.
func (t *mipTextures) decal(name string) *image.NRGBA {
	entry, wad := t.fromAny(t.l.images.find("decals.wad"), name)
	if wad == (assets.File{}) {
		entry, wad = t.fromWAD(name)
	}
	if entry.Palette == nil || !t.l.images.reserve(entry.Width, entry.Height) {
		return nil
	}
	t.l.images.use(wad.Name, t.wad(wad.Name).data)
	return entry.Decal()
}

// layDecal cuts a decal to the faces under it.
func (r *ornamentReader) layDecal(o *Ornament) {
	if o.Sprite == nil || r.work < 0 {
		return
	}
	// That is enough for a texture of three times the usual scale, turned any way.
	size := o.Sprite.Frames[0].Image.Rect.Size()
	reach := mgl32.Vec3{1, 1, 1}.Mul(min(float32(size.X+size.Y)*1.5, decalReach))
	for _, face := range r.AppendFacesNear(nil, Box{o.Origin.Sub(reach), o.Origin.Add(reach)}) {
		r.layOnFace(o, face, o.Origin)
	}
	for _, m := range r.placed {
		r.work--
		at := o.Origin.Sub(m.origin)
		for face := m.Faces.First; face < m.Faces.End() && r.work >= 0 && m.Bounds.within(decalBefore, at); face++ {
			r.layOnFace(o, face, at)
		}
	}
	if r.work < 0 {
		r.warn("the map's decals lie among too many faces, so some are left out")
	}
}

// within reports whether a point is in a box, or outside it by no more than a margin.
func (b *Box) within(margin float32, p mgl32.Vec3) bool {
	for i, x := range p {
		if x < b.Min[i]-margin || x > b.Max[i]+margin {
			return false
		}
	}
	return true
}

func (r *ornamentReader) layOnFace(o *Ornament, face int32, at mgl32.Vec3) {
	r.work--
	f := &r.Faces[face]
	if height := f.Plane.height(at); f.Vertices.Count < 3 || f.Plane.Normal == (mgl32.Vec3{}) || height > decalBefore || height < -decalBehind ||
		r.Materials[f.Material].Flags&(SurfaceNoDraw|SurfaceSky|SurfaceWarp) != 0 {
		return
	}
	repeat, size := r.Materials[f.Material].textureSize(), o.Sprite.Frames[0].Image.Rect.Size()
	if r.mips != nil {
		repeat = r.mips.size(f.Material)
	}
	scale := mgl32.Vec2{float32(repeat.X) / float32(size.X), float32(repeat.Y) / float32(size.Y)}
	lay := func(corners []Vertex) {
		r.work -= len(corners)
		if corners = cutDecal(corners, at, scale); len(corners) >= 3 && len(o.Pieces) < maxDecalPieces {
			o.Pieces = append(o.Pieces, DecalPiece{face, corners})
		}
	}
	vertices, indices := r.Vertices[f.Vertices.First:f.Vertices.End()], r.Indices[f.Indices.First:f.Indices.End()]
	if len(indices) == 0 {
		lay(vertices)
	}
	for ; len(indices) >= 3 && r.work >= 0; indices = indices[3:] {
		lay([]Vertex{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]})
	}
}

// cutDecal returns the part of a polygon that is under a decal. That has its middle over a
// point, and runs as the polygon's texture does, of which one repeat is so many decals.
func cutDecal(polygon []Vertex, at mgl32.Vec3, scale mgl32.Vec2) []Vertex {
	middle, ok := textureAt(polygon, at)
	if !ok {
		return nil
	}
	corners := convert(polygon, func(v Vertex) Vertex {
		v.UV = mgl32.Vec2{0.5 + (v.UV[0]-middle[0])*scale[0], 0.5 + (v.UV[1]-middle[1])*scale[1]}
		return v
	})
	for axis := range 2 {
		corners = keepWhere(corners, func(v *Vertex) float32 { return v.UV[axis] })
		corners = keepWhere(corners, func(v *Vertex) float32 { return 1 - v.UV[axis] })
	}
	return corners
}

// textureAt returns the UV that a polygon's plane has under a point, or false if the polygon has no area.
func textureAt(polygon []Vertex, at mgl32.Vec3) (uv mgl32.Vec2, ok bool) {
	a, largest := &polygon[0], float32(1e-4)
	for i := 2; i < len(polygon); i++ {
		b, c := &polygon[i-1], &polygon[i]
		toB, toC, toPoint := b.Position.Sub(a.Position), c.Position.Sub(a.Position), at.Sub(a.Position)
		normal := toB.Cross(toC)
		if area := normal.LenSqr(); area > largest {
			ofB, ofC := toPoint.Cross(toC).Dot(normal)/area, toB.Cross(toPoint).Dot(normal)/area
			uv, ok, largest = a.UV.Add(b.UV.Sub(a.UV).Mul(ofB)).Add(c.UV.Sub(a.UV).Mul(ofC)), true, area
		}
	}
	return uv, ok
}

// keepWhere returns the part of a convex polygon in which a linear measure is not negative.
func keepWhere(corners []Vertex, measure func(*Vertex) float32) (kept []Vertex) {
	for i := range corners {
		a, b := &corners[i], &corners[(i+1)%len(corners)]
		from, to := measure(a), measure(b)
		if from >= 0 {
			kept = append(kept, *a)
		}
		if share := from / (from - to); from*to < 0 && share <= 1 {
			kept = append(kept, a.towards(b, share))
		}
	}
	return kept
}

// towards returns the vertex that is a share of the way to another.
func (v *Vertex) towards(to *Vertex, share float32) Vertex {
	level := func(from, to uint8) uint8 { return uint8(float32(from) + (float32(to)-float32(from))*share) }
	return Vertex{
		Position: v.Position.Add(to.Position.Sub(v.Position).Mul(share)),
		UV:       v.UV.Add(to.UV.Sub(v.UV).Mul(share)), LightUV: v.LightUV.Add(to.LightUV.Sub(v.LightUV).Mul(share)),
		Light: color.RGBA{level(v.Light.R, to.Light.R), level(v.Light.G, to.Light.G), level(v.Light.B, to.Light.B), v.Light.A},
	}
}
