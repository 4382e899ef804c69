package netbench

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// portrait is the picture of one character as a shot was fired at it.
type portrait struct {
	scene  render.Scene
	target shared.Handle
	angles mgl32.Vec2
	// rewound is nil if the server never ran the shot.
	rewound *shared.Moment
}

// draw returns the pixels that the target changes, in the least rectangle that holds them.
func (p *portrait) draw(c *camera) *image.Alpha {
	empty := p.scene
	empty.Figures = nil
	without := slices.Clone(c.rasteriser.Draw(c.renderer.Build(&empty, pictureWidth, pictureHeight)).Pix)
	with := c.rasteriser.Draw(c.renderer.Build(&p.scene, pictureWidth, pictureHeight))
	drawn, bounds := image.NewAlpha(with.Rect), image.Rectangle{}
	for i := range drawn.Pix {
		if [4]byte(with.Pix[4*i:]) != [4]byte(without[4*i:]) {
			x, y := i%pictureWidth, i/pictureWidth
			drawn.Pix[i], bounds = 255, bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return drawn.SubImage(bounds).(*image.Alpha)
}

// agreement returns, of the pixels that are drawn or through whose centre the rewound
// shot would hurt the target, the share that are both. The area that it tries grows
// until no pixel near its edge is hit.
func (p *portrait) agreement(stage *shared.Stage, drawn *image.Alpha) float64 {
	const margin = 4
	if p.rewound == nil {
		return 0
	}
	var both, either float64
	var tried image.Rectangle
	screen := image.Rect(0, 0, pictureWidth, pictureHeight)
	for wanted := drawn.Rect; !wanted.Inset(-margin).Intersect(screen).In(tried); {
		area := wanted.Inset(-margin).Intersect(screen)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if image.Pt(x, y).In(tried) {
					continue
				}
				shown, hurt := drawn.AlphaAt(x, y).A != 0, p.hurts(stage, x, y)
				if hurt {
					wanted = wanted.Union(image.Rect(x, y, x+1, y+1))
				}
				if shown && hurt {
					both++
				}
				if shown || hurt {
					either++
				}
			}
		}
		tried = area
	}
	return stats.Ratio(both, either)
}

func (p *portrait) hurts(stage *shared.Stage, x, y int) bool {
	m := p.rewound
	right, down := float32(x)+0.5-pictureWidth/2, float32(y)+0.5-pictureHeight/2
	way := move.Direction(m.Yaw, m.Pitch).Mul(focalLength).Add(move.Direction(m.Yaw-90, 0).Mul(right)).Add(move.Direction(m.Yaw, m.Pitch+90).Mul(down))
	return m.Trace(stage, shared.Handle{}, m.Eye, way.Normalize(), defs.ShotReach).Handle == p.target
}
