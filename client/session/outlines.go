package session

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/console"
	"footfall/net/wire"
	"footfall/render"
)

func (l *level) takeOutlines(outlines []wire.Outline) {
	const mostOutlines, mostLinks, longestLabel = 256, 32, 80
	l.outlines = atMost(outlines, mostOutlines)
	for i := range l.outlines {
		o := &l.outlines[i]
		o.Label, o.Uses, o.Kills = console.Shorten(o.Label, longestLabel), atMost(o.Uses, mostLinks), atMost(o.Kills, mostLinks)
	}
}

// Outlines returns the nearby entities, nearest first, while the player asks for
// them. Their boxes and links are in the Scene; their labels are the caller's to draw.
func (s *Session) Outlines() []wire.Outline {
	if !s.playing() || !s.config.Player.Outlines {
		return nil
	}
	return s.level.outlines
}

// showOutlines draws solids in blue, triggers in orange and the rest in grey,
// with green lines to their targets and red ones to what they remove.
func (l *level) showOutlines() {
	for _, o := range l.session.Outlines() {
		colour := color.NRGBA{200, 200, 200, 170}
		if o.Solid {
			colour = color.NRGBA{90, 170, 255, 220}
		} else if o.Trigger {
			colour = color.NRGBA{255, 160, 40, 220}
		}
		l.outlineBox(o.Min, o.Max, colour)
		centre := o.Min.Add(o.Max).Mul(0.5)
		for _, to := range o.Uses {
			l.stroke(centre, to, color.NRGBA{80, 255, 120, 255})
		}
		for _, to := range o.Kills {
			l.stroke(centre, to, color.NRGBA{255, 60, 60, 255})
		}
	}
}

func (l *level) outlineBox(low, high mgl32.Vec3, colour color.NRGBA) {
	ends := [2]mgl32.Vec3{low, high}
	for corner := range 8 {
		from := mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}
		for axis := range 3 {
			if to := from; corner>>axis&1 == 0 {
				to[axis] = high[axis]
				l.stroke(from, to, colour)
			}
		}
	}
}

func (l *level) stroke(from, to mgl32.Vec3, colour color.NRGBA) {
	l.scene.Lines = append(l.scene.Lines, render.Line{From: from, To: to, Colour: colour, OnTop: true})
}
