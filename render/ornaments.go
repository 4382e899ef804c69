package render

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
	"footfall/render/internal/pool"
)

// Ornament shows one of the map's Ornaments. Of a decal, only Number is read.
type Ornament struct {
	Number         int
	Origin, Angles mgl32.Vec3
	// Span leads from a beam's Origin to its far end.
	Span   mgl32.Vec3
	Colour color.NRGBA
	// Since is the scene's Time at its first frame.
	Since time.Duration
}

// StartingSprites returns the sprites that a map shows as it starts, for a picture without a game.
func StartingSprites(m *bsp.Map) (shown []Ornament) {
	for _, number := range slices.Sorted(maps.Keys(m.Ornaments)) {
		if o := m.Ornaments[number]; o.Kind == bsp.OrnamentSprite && o.StartsOn {
			shown = append(shown, Ornament{Number: number, Origin: o.Origin, Angles: o.Angles, Colour: o.Colour})
		}
	}
	return shown
}

// ornaments is what the renderer has prepared of a map's.
type ornaments struct {
	frames map[*bsp.Sprite][]*frame.Texture
	// decals holds the pieces that lie on each face, the lowest first.
	decals map[int32][]decalPiece
	// shownIn holds the last walk in which the scene showed each decal.
	shownIn map[*bsp.Ornament]uint32
}

type decalPiece struct {
	of      *bsp.Ornament
	corners []bsp.Vertex
}

func (l *level) prepareOrnaments(workers *pool.Pool) {
	all := ornaments{map[*bsp.Sprite][]*frame.Texture{}, map[int32][]decalPiece{}, map[*bsp.Ornament]uint32{}}
	set := textureSet{made: map[textureUse]*frame.Texture{}}
	for _, number := range slices.Sorted(maps.Keys(l.Ornaments)) {
		o := l.Ornaments[number]
		if o.Sprite != nil && all.frames[o.Sprite] == nil {
			for _, f := range o.Sprite.Frames {
				all.frames[o.Sprite] = append(all.frames[o.Sprite], set.get(textureUse{image: f.Image, alpha: coverage}))
			}
		}
		for _, piece := range o.Pieces {
			all.decals[piece.Face], l.faces[piece.Face].marked = append(all.decals[piece.Face], decalPiece{o, piece.Corners}), true
		}
	}
	set.fill(workers)
	l.ornaments = all
}

// switchDecals notes which decals a scene shows.
func (l *level) switchDecals(shown []Ornament) {
	for i := range shown {
		if o := l.Ornaments[shown[i].Number]; o != nil && o.Kind == bsp.OrnamentDecal {
			l.ornaments.shownIn[o] = l.walk
		}
	}
}

// addDecals adds what lies on one of a model's faces, in that face's own light.
func (r *Renderer) addDecals(m *mover, face int32) {
	l := r.level
	how := r.faceFinish(m, face, 0)
	// It comes straight after glass, and on a solid face before all else that is blended.
	how.order = math.Nextafter32(how.order, 0)
	if how.Blend <= frame.Masked {
		how.order = math.MaxFloat32
	}
	how.Blend, how.nearness, how.Clamp, how.twoSided = frame.Over, onSurface, true, false
	how.Colour = frame.Pack(255, 255, 255, toByte(1-m.Fade))
	for _, piece := range l.ornaments.decals[face] {
		if piece.of.StartsOn || l.ornaments.shownIn[piece.of] == l.walk {
			how.Texture = l.ornaments.frames[piece.of.Sprite][0]
			r.clipper.corners = r.placeCorners(r.clipper.corners[:0], m, piece.corners, mgl32.Vec2{}, how.Shading)
			r.emit(&how)
		}
	}
}

// addOrnament adds a sprite or a beam.
func (r *Renderer) addOrnament(shown *Ornament) {
	if r.level == nil || r.level.Ornaments[shown.Number] == nil || shown.Colour.A == 0 {
		return
	}
	o := r.level.Ornaments[shown.Number]
	// Our own glow stands in for a picture that would have been light.
	paint := frame.Paint{Colour: packed(shown.Colour), Blend: overOrAdd(o.Blend == bsp.BlendAdd), Smooth: true, Texture: r.shapes.texture(Glow, 0)}
	step := 0
	if o.Sprite != nil {
		frames := r.level.ornaments.frames[o.Sprite]
		played := max((r.scene.Time-shown.Since).Seconds(), 0) * float64(o.Rate)
		if o.Once && played >= float64(len(frames)) {
			return
		}
		step = int(math.Mod(played, float64(len(frames))))
		paint.Texture = frames[step]
	}
	switch {
	case o.Kind == bsp.OrnamentBeam:
		r.addBeam(o, shown, paint)
	case o.Kind != bsp.OrnamentSprite:
	case o.Sprite != nil:
		f := &o.Sprite.Frames[step]
		size := f.Image.Rect.Size()
		r.addMapSprite(o, shown, paint, o.Sprite.Facing, mgl32.Vec4{f.Left, -f.Top, f.Left + float32(size.X), float32(size.Y) - f.Top})
	case o.Glare:
		r.addMapSprite(o, shown, paint, bsp.FacesScreen, mgl32.Vec4{-32, -32, 32, 32})
	}
}

// A glare has its own size at glareSize units from the eye. Beyond glareRange it
// fades with the square of the distance, down to faintestGlare.
const glareSize, glareRange, faintestGlare = 200, 138, 0.15

// addMapSprite adds a picture whose left, top, right and bottom edges are so many texels right of or below its origin.
func (r *Renderer) addMapSprite(o *bsp.Ornament, shown *Ornament, paint frame.Paint, facing bsp.Facing, edges mgl32.Vec4) {
	centre := r.view.place(shown.Origin)
	distance, scale := centre.Len(), o.Scale
	if o.Glare && !o.FixedSize {
		faded := shown.Colour
		faded.A = uint8(float32(faded.A) * clamp(glareRange*glareRange/(distance*distance), faintestGlare, 1))
		paint.Colour, scale = packed(faded), scale*distance/glareSize
	}
	reach := abs(scale) * mgl32.Vec2{max(-edges[0], edges[2]), max(-edges[1], edges[3])}.Len()
	if box := around(shown.Origin, reach); !r.view.seesBall(shown.Origin, reach) || !r.level.sight.seesBox(&box) {
		return
	}
	how := finish{Paint: paint, nearness: onSurface, twoSided: true, order: distance}
	how.Clamp = true
	if o.Glare {
		// A lamp may lie in the very plane of its housing.
		const clearance = 2
		if r.level.Blocked(r.view.eye, shown.Origin.Add(unit(r.view.eye.Sub(shown.Origin)).Mul(clearance)), bsp.Solid) {
			return
		}
		// Glare is in the eye, so the wall behind must not cut it.
		how.nearness = distance / max(distance-reach, distance/2)
	}
	across, down := r.facingAxes(facing, shown)
	r.clipper.corners = r.clipper.corners[:0]
	for _, uv := range [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		p := centre.Add(across.Mul(scale * edges[2*uv[0]])).Add(down.Mul(scale * edges[1+2*uv[1]]))
		r.clipper.corners = append(r.clipper.corners, frame.Vertex{X: p[0], Y: p[1], Z: p[2], U: float32(uv[0]), V: float32(uv[1])})
	}
	r.emit(&how)
}

// facingAxes returns the ways, in the view, to a sprite's right and to its bottom.
func (r *Renderer) facingAxes(facing bsp.Facing, shown *Ornament) (across, down mgl32.Vec3) {
	down = r.view.measure(mgl32.Vec3{0, 0, -1})
	switch facing {
	case bsp.FacesScreenUpright:
		return mgl32.Vec3{1, 0, 0}, down
	case bsp.FacesEyeUpright:
		return unit(down.Cross(r.view.place(shown.Origin))), down
	case bsp.FacesAngles:
		turned := turn(shown.Angles)
		return r.view.measure(turned[1].Mul(-1)), r.view.measure(turned[2].Mul(-1))
	}
	sin, cos := math.Sincos(float64(mgl32.DegToRad(shown.Angles[2])))
	return mgl32.Vec3{float32(cos), float32(-sin), 0}, mgl32.Vec3{float32(sin), float32(cos), 0}
}
