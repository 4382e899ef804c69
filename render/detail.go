package render

import (
	"math"

	"footfall/anim"
)

const (
	// detailError is how far, in pixels, a coarser level of detail may stray.
	detailError = 1.5
	// A character of which less than the share buried shows between others may stray
	// further, up to mostBuried times as far.
	buried, mostBuried = 0.3, 4
)

// throng estimates how much of each part of the screen is left clear by the
// characters that it has been shown, which come nearest first.
type throng [32][32]float32

func (t *throng) reset() {
	for i := range t {
		for j := range t[i] {
			t[i][j] = 1
		}
	}
}

// add returns the share of a character that shows past those before it.
func (t *throng) add(v *view, a *actor) float32 {
	// A standing body fills about this share of a box this wide, in metres.
	const filled, wide = 0.6, 0.45
	if a.Model.Rig == nil || a.View != InWorld || a.State.Action == anim.RoleDeath {
		return 1
	}
	feet, cells := v.place(a.Origin), float32(len(t))
	if feet[2] < nearPlane {
		return 1
	}
	x, y := feet[0]*v.focal/feet[2]+v.width/2, feet[1]*v.focal/feet[2]+v.height/2
	tall := anim.Height * a.pixels * max(-v.axes[1][2], 0)
	left, right := clamp((x-a.pixels*wide/2)/v.width*cells, 0, cells), clamp((x+a.pixels*wide/2)/v.width*cells, 0, cells)
	top, bottom := clamp((y-tall)/v.height*cells, 0, cells), clamp(y/v.height*cells, 0, cells)
	var shown, area float32
	for column := int(left); float32(column) < right; column++ {
		across := min(right, float32(column+1)) - max(left, float32(column))
		for row := int(top); float32(row) < bottom; row++ {
			share := across * (clamp(bottom-float32(row), 0, 1) - clamp(top-float32(row), 0, 1))
			shown, area = shown+share*t[column][row], area+share
			t[column][row] = clamp(t[column][row]*(1-filled*share), 1e-6, 1)
		}
	}
	if area == 0 {
		return 1
	}
	return shown / area
}

// chooseDetail gives each actor's parts their levels of detail. The actors are in
// order, nearest first.
func (c *crowd) chooseDetail() {
	c.throng.reset()
	for i := range c.actors {
		a := &c.actors[i]
		lenience := clamp(float32(math.Sqrt(float64(buried/c.throng.add(&c.r.view, a)))), 1, mostBuried)
		for j := range a.parts {
			switch p := &a.parts[j]; {
			case p.preparedModel == nil:
			case a.View == OwnBody:
				p.detail = p.ownBody()
			case a.View == InHand || c.r.Options.FullDetail:
				p.detail = &p.levels[0]
			default:
				p.detail = p.coarsest(detailError * lenience / a.pixels)
			}
		}
		if a.Level != nil {
			*a.Level = a.parts[0].detail.level
		}
	}
}

// coarsest returns the coarsest level that strays no more than some metres.
func (o *preparedModel) coarsest(strays float32) *detail {
	i := 0
	for i+1 < len(o.levels) && o.levels[i+1].strays <= strays {
		i++
	}
	return &o.levels[i]
}
