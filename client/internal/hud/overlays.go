package hud

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/internal/ui"
	"footfall/net/wire"
	"footfall/render"
)

// panelWidth is that of the plates that stand above the weapon's.
const panelWidth = 232

// Figure is a line of an overlay: a name and its value.
type Figure struct{ Name, Value string }

// Panels returns the box at the right of the screen that overlays stack up in.
func Panels(c *ui.Canvas) ui.Rect {
	screen := c.Screen().Inset(margin, margin)
	screen.CutBottom(plateHeight)
	return screen.CutRight(panelWidth)
}

// DrawFigures cuts a plate of figures off the bottom of a stack, and returns the
// room that was asked for under them.
func DrawFigures(c *ui.Canvas, stack *ui.Rect, figures []Figure, room float32) ui.Rect {
	stack.CutBottom(4)
	box := stack.CutBottom(float32(len(figures))*ui.MonoSmall.Leading() + 16 + room)
	c.Round(box, ui.Radius, ui.Night.Fade(0.85))
	box = box.Inset(12, 8)
	for _, figure := range figures {
		row := box.CutTop(ui.MonoSmall.Leading())
		c.Text(row, ui.MonoSmall, ui.Start, ui.Mist, figure.Name)
		c.Text(row, ui.MonoSmall, ui.End, ui.Sand, figure.Value)
	}
	return box
}

// Milliseconds writes a time as the overlays show it.
func Milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

// Proxy is somebody else's character, as it is being drawn.
type Proxy struct {
	// Head is the point that the label stands on.
	Head mgl32.Vec3
	// Speed is in metres a second, and Weights are those of anim.State.
	Speed   float32
	Weights [5]float32
	// Buffered counts the samples that are still ahead of what is drawn.
	Buffered int
}

// project returns where on the screen a point is, and false if it is behind.
func project(camera render.Camera, screen ui.Rect, point mgl32.Vec3) (mgl32.Vec2, bool) {
	angles := camera.Angles.Mul(math.Pi / 180)
	turn := mgl32.Rotate3DZ(angles[1]).Mul3(mgl32.Rotate3DY(angles[0])).Mul3(mgl32.Rotate3DX(angles[2]))
	seen := turn.Transpose().Mul3x1(point.Sub(camera.Origin)) // ahead, left and up
	focal := screen.W / 2 / float32(math.Tan(float64(camera.FOV)*math.Pi/360))
	return screen.Middle().Sub(mgl32.Vec2{seen[1], seen[2]}.Mul(focal / seen[0])), seen[0] > 1
}

// labels places boxes over points in the world, so that none covers an earlier one.
type labels struct {
	camera render.Camera
	taken  []ui.Rect
}

func (l *labels) place(c *ui.Canvas, point mgl32.Vec3, width, height float32) (ui.Rect, bool) {
	at, ahead := project(l.camera, c.Screen(), point)
	box := ui.Rect{X: at[0] - width/2, Y: at[1] - height - 4, W: width, H: height}
	covers := func(r ui.Rect) bool { return r.Inset(-width/2, -height/2).Holds(box.Middle()) }
	if !ahead || !c.Screen().Holds(at) || slices.ContainsFunc(l.taken, covers) {
		return box, false
	}
	l.taken = append(l.taken, box)
	return box, true
}

// DrawOutlines names entities, which come nearest first.
func DrawOutlines(c *ui.Canvas, camera render.Camera, outlines []wire.Outline) {
	l := labels{camera: camera}
	for _, o := range outlines {
		if box, ok := l.place(c, o.Min.Add(o.Max).Mul(0.5), c.Width(ui.MonoSmall, o.Label)+10, 18); ok {
			c.Round(box, 2, ui.Plate)
			c.Text(box, ui.MonoSmall, ui.Centre, ui.Sand, o.Label)
		}
	}
}

// DrawProxies labels characters, which come nearest first, with their speed,
// buffered samples and blend.
func DrawProxies(c *ui.Canvas, camera render.Camera, proxies []Proxy) {
	l := labels{camera: camera}
	for i := range proxies {
		if box, ok := l.place(c, proxies[i].Head, 104, 56); ok {
			drawProxy(c, box, &proxies[i])
		}
	}
}

func drawProxy(c *ui.Canvas, box ui.Rect, p *Proxy) {
	c.Round(box, ui.Radius, ui.Plate)
	box = box.Inset(7, 4)
	row, colour := box.CutTop(16), ui.Mist
	if p.Buffered == 0 {
		colour = ui.Red
	}
	c.Text(row, ui.MonoSmall, ui.Start, ui.Sand, fmt.Sprintf("%.2f m/s", p.Speed))
	c.Text(row, ui.MonoSmall, ui.End, colour, fmt.Sprintf("+%d", p.Buffered))
	for i, initial := range [...]string{"I", "W", "R", "S", "F"} {
		column := box.CutLeft(18).Inset(1, 1)
		c.Text(column.CutBottom(13), ui.Label, ui.Centre, ui.Mist, initial)
		c.Fill(column, ui.Rule.Fade(0.7))
		c.Fill(column.CutBottom(column.H*p.Weights[i]), ui.Amber)
	}
}
