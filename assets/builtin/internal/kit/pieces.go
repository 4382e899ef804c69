package kit

import (
	"math"

	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The pieces here stand on the origin and face south.

// Measures that the pieces share.
const (
	// Bay is the width of one arch of an arcade, and Spring the height at which it starts.
	Bay    = 112
	Spring = 88
	// Rise and Tread are those of a step.
	Rise  = 8
	Tread = 16
)

// Stone fills a box with smooth limestone.
func Stone(b Box) Solids { return Block(b, Plain(paint.Limestone)) }

// Masonry fills a box with coursed blocks.
func Masonry(b Box) Solids { return Block(b, Plain(paint.Ashlar)) }

// Beam fills a box with timber.
func Beam(b Box) Solids { return Block(b, Plain(paint.Timber)) }

// Volume is the unseen shape of a trigger.
func Volume(b Box) Solids { return Block(b, Plain(paint.Trigger)) }

// Clip is unseen, and stops only characters.
func Clip(b Box) Solids { return Block(b, Plain(paint.Clip)) }

// Pivot marks the point of the plan that an entity turns about.
func Pivot(x, y, z float64) Solids { return Block(Around(x, y, 4, z-4, z+4), Plain(paint.Origin)) }

// Course is a level band of a texture, on stone.
func Course(b Box, texture string) Solids {
	return Block(b, Band(texture).Capped(Plain(paint.Limestone)))
}

// Dado is the tiling at the foot of a wall, under a stone lip.
func Dado(x0, x1 float64) Solids {
	return Join(Block(Span(x0, x1, -2, 0, 0, 48), Plain(paint.Zellige)), Stone(Span(x0, x1, -3, 0, 48, 52)))
}

// Prism draws out an outline of X and Z from one Y to another.
func Prism(finish Finish, y0, y1 float64, outline ...[2]float64) Solids {
	var points []Vec
	for _, p := range outline {
		points = append(points, Vec{p[0], y0, p[1]}, Vec{p[0], y1, p[1]})
	}
	return Hull(finish, points)
}

// Slope is a wedge in a box, whose top rises from a height at the front to the box's own at the back.
func Slope(b Box, front float64, finish Finish) Solids {
	top := b.Corners(b.Max[2])
	top[0][2], top[1][2] = front, front
	return Hull(finish, b.Corners(b.Min[2]), top)
}

// Arch is a wall half as high as it is wide, with a half circle cut out of it.
func Arch(width, depth float64, texture string) Solids {
	return FacetedArch(width, depth, 2*int(math.Sqrt(width*3/8)*0.67), texture)
}

// FacetedArch is an Arch whose curve is so many flat strips.
func FacetedArch(width, depth float64, strips int, texture string) (wall Solids) {
	half, radius := width/2, width*3/8
	finish := Plain(paint.Limestone).Faced(func(Side) Paint {
		return Paint{Texture: texture, Corner: Vec{-half, 0, half}, Across: Vec{width, 0, 0}, Down: Vec{0, 0, -half}}
	})
	curve := func(i int) [2]float64 {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(strips))
		return [2]float64{radius * cos, radius * sin}
	}
	for i := range strips {
		a, b := curve(i), curve(i+1)
		outline := [][2]float64{a, b, {a[0], half}, {b[0], half}}
		if i == 0 || i == strips-1 {
			end := math.Copysign(half, a[0])
			outline = append(outline, [2]float64{end, 0}, [2]float64{end, half})
		}
		wall = append(wall, Prism(finish, 0, depth, outline...)...)
	}
	return wall
}

// Column has a square base, a round shaft and a flared capital that reaches so far.
// A slender one is a plain square post under its capital.
func Column(reach, height float64) Solids {
	const slender = 10
	pale, shaft := Plain(paint.Limestone), math.Round(reach*0.6)
	foot, neck := Ring{Z: reach, Reach: shaft}, Ring{Z: height - reach, Reach: shaft}
	if reach < slender {
		return Lathe(4, pale, Ring{Reach: shaft}, neck, Ring{Z: height, Reach: reach})
	}
	return Join(Stone(Around(0, 0, shaft+3, 0, reach)), Lathe(8, pale, foot, neck), Lathe(4, pale, neck, Ring{Z: height, Reach: reach}))
}

// Pier is a square support under an impost that reaches so far.
func Pier(reach, height float64) Solids {
	return Join(Masonry(Around(0, 0, reach, 0, height-8)), Stone(Around(0, 0, reach+2, height-8, height)))
}

// Arcade is a row of arches that runs right from the origin, with a support under each end of each.
type Arcade struct {
	Width, Spring float64
	Texture       string
	Support       func(reach, height float64) Solids
}

// TiledArcade has glazed arches on columns.
func TiledArcade() Arcade { return Arcade{Bay, Spring, paint.TiledArch, Column} }

// StoneArcade has plain arches on piers.
func StoneArcade() Arcade { return Arcade{Bay, Spring, paint.StoneArch, Pier} }

// Bays returns so many arches. It leaves out the supports at the two ends, where a wall or a pier will be.
func (a Arcade) Bays(n int) Solids {
	depth := a.Width / 4
	return Join(
		Arch(a.Width, depth, a.Texture).Move(a.Width/2, 0, a.Spring).Row(n, a.Width),
		a.Support(depth/2, a.Spring).Move(a.Width, depth/2, 0).Row(n-1, a.Width),
	)
}

// Between returns so many arches between two stout piers.
func (a Arcade) Between(n int) Solids {
	return Join(a.Bays(n), Pier(a.Width/8, a.Spring).Move(0, a.Width/8, 0).Row(2, float64(n)*a.Width))
}

// EachSide repeats a piece on the four walls of a square that reaches so far.
func EachSide(piece Solids, reach float64) (all Solids) {
	for _, side := range []Bearing{East, North, West, South} {
		all = append(all, At(0, 0, 0, side).Put(piece.Move(0, -reach, 0))...)
	}
	return all
}

// Pavilion is four arches of a depth on the sides of a square, with a pier at each corner.
func Pavilion(reach, depth, height float64, texture string) Solids {
	half := reach - depth
	foot, stout := height-half, depth+half/4
	return EachSide(Join(
		Arch(2*half, depth, texture).Move(0, 0, foot),
		Masonry(Span(reach-stout, reach, 0, stout, 0, foot)), Masonry(Span(half, reach, 0, depth, foot, height)),
	), reach)
}

// Stairs climb away from the origin, to a height.
func Stairs(width, height float64) (flight Solids) {
	for z := 0.0; z < height; z += Rise {
		y := z / Rise * Tread
		flight = append(flight, Block(Span(-width/2, width/2, y, y+Tread, 0, z+Rise), Plain(paint.Riser).Topped(Plain(paint.Limestone)))...)
	}
	return flight
}

// Battlement is a row of pointed merlons that runs right from the origin.
func Battlement(length, depth float64) Solids {
	const wide, apart = 28, 56
	n := int((length-wide)/apart) + 1
	merlon := Prism(Plain(paint.Ashlar).Topped(Plain(paint.Limestone)), 0, depth,
		[2]float64{0, 0}, [2]float64{wide, 0}, [2]float64{wide, 20}, [2]float64{wide / 2, 30}, [2]float64{0, 20})
	return merlon.Row(n, apart).Move((length-wide-float64(n-1)*apart)/2, 0, 0)
}

// HipRoof covers a box's plan from its bottom, and rises to a ridge at its top.
func HipRoof(b Box) Solids {
	size := b.Max.Sub(b.Min)
	return Hull(Plain(paint.Timber).Topped(Plain(paint.Pantiles)),
		b.Corners(b.Min[2]), b.Corners(b.Min[2]+4), b.Grown(-min(size[0], size[1])/2).Corners(b.Max[2]))
}

// LeanTo is a thin roof from the bottom of a box's front to the top of its back.
func LeanTo(b Box) Solids {
	const thick = 6
	low, high := b.Min[2], b.Max[2]
	return Hull(Plain(paint.Joists).Topped(Plain(paint.Pantiles)),
		b.Corners(low)[:2], b.Corners(low + thick)[:2], b.Corners(high - thick)[2:], b.Corners(high)[2:])
}

// Cupola is a glazed dome that swells a little above its base, with a bronze finial.
func Cupola(sides int, radius float64) Solids {
	ring := func(z, reach float64) Ring { return Ring{Z: z * radius, Reach: reach * radius} }
	return Join(
		Lathe(sides, Plain(paint.Glaze), ring(0, 0.94), ring(0.28, 1), ring(0.6, 0.9), ring(0.88, 0.64), ring(1.08, 0.3), ring(1.22, 0)),
		Lathe(4, Plain(paint.Bronze), ring(1.15, 0.02), ring(1.29, 0.06), ring(1.55, 0)),
	)
}

// Cypress is a tree of a height, in a stone planter.
func Cypress(height float64) Solids {
	ring := func(z, reach float64) Ring { return Ring{Z: 20 + z*height, Reach: reach * height} }
	return Join(
		Block(Around(0, 0, 22, 0, 20), Band(paint.Frieze).Topped(Plain(paint.Limestone))),
		Lathe(8, Plain(paint.Foliage), ring(0, 0.055), ring(0.2, 0.105), ring(0.6, 0.08), ring(1, 0.004)),
	)
}

// Hedge is a clipped bush in a trough, along X.
func Hedge(length float64) Solids {
	bed := Span(0, length, -14, 14, 0, 10)
	return Join(Stone(bed), Hull(Plain(paint.Foliage), bed.Grown(-2).Corners(10), bed.Corners(30), bed.Grown(-5).Corners(38)))
}

// Newel is the post at the open end of a railing.
func Newel() Solids { return Stone(Around(0, 0, 6, 0, 36)) }

// Casement is a latticed window over a sill, on the wall behind the origin.
func Casement() Solids {
	return Join(
		Block(Span(-18, 18, -2, 0, 0, 72), Plain(paint.Limestone).Faced(Fitted(paint.Window))),
		Stone(Span(-22, 22, -6, 0, -5, 0)),
	)
}

// Sheet shows a picture with holes on the front and back of a box.
func Sheet(b Box, picture Finish) Solids { return Block(b, Plain(paint.Skip).Faced(picture)) }

// Gallery is a tiled floor on joists, at the top of a box.
func Gallery(b Box) Solids {
	return Block(b.Between(b.Max[2]-16, b.Max[2]), Band(paint.Cornice).Capped(Plain(paint.Joists)).Topped(Plain(paint.Cotto)))
}

// Crate stands on a point.
func Crate(x, y, z float64) Solids { return Block(Around(x, y, 20, z, z+40), Fitted(paint.Crate)) }
