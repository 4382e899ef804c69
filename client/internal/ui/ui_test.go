package ui

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/client/internal/input"
)

func TestTextIsSharpAtAnyScale(t *testing.T) {
	for _, scale := range []float32{1, 1.25, 1.5, 2, 3} {
		var c Canvas
		c.Begin(2560, 1440, scale)
		c.Text(Rect{10.3, 20.7, 500, 21}, Body, Centre, Sand, "H-é 100% 漢")
		for i := 0; i < len(c.Vertices); i += 4 {
			a, b := c.Vertices[i], c.Vertices[i+3]
			if a.X != float32(int(a.X)) || a.Y != float32(int(a.Y)) || b.X-a.X != b.U-a.U || b.Y-a.Y != b.V-a.V {
				t.Errorf("scale %v: glyph %v to %v is not one texel to a pixel", scale, a, b)
			}
		}
		if capital := c.Vertices[3].Y - c.Vertices[0].Y; len(c.Vertices) != 8*4 || capital < 10*scale || capital > 12*scale {
			t.Errorf("scale %v: %d vertices, and an H of %v pixels", scale, len(c.Vertices), capital)
		}
	}
}

func TestEveryLayoutHasItsLeastRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(400, 8000).Draw(t, "w"), rapid.IntRange(270, 5000).Draw(t, "h")
		scale := Scale(w, h, rapid.Float32Range(1, 3).Draw(t, "display"), rapid.Float32Range(0.5, 2).Draw(t, "choice"))
		if float32(w)/scale < leastWidth-0.01 || float32(h)/scale < leastHeight-0.01 {
			t.Fatalf("scale %v", scale)
		}
	})
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	var c Canvas
	c.Begin(800, 600, 1)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("iWé \n"))).Draw(t, "text")
		width, joined := float32(rapid.IntRange(16, 200).Draw(t, "width")), ""
		for line, rest := "", text; rest != ""; joined += line {
			if line, rest = c.Break(Body, rest, width); c.Width(Body, line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if squash := strings.NewReplacer(" ", "", "\n", ""); squash.Replace(joined) != squash.Replace(text) {
			t.Fatalf("became %q", joined)
		}
	})
}

func TestAFullAtlasRecovers(t *testing.T) {
	var c Canvas
	c.Begin(800, 600, 1)
	for size := float32(300); !c.Atlas.full; size += 2 {
		c.Icon(IconHealth, mgl32.Vec2{}, size, Sand)
	}
	c.Begin(800, 600, 1)
	if c.Text(c.Screen(), Body, Start, Sand, "ok"); len(c.Vertices) != 8 {
		t.Errorf("%d vertices for two letters", len(c.Vertices))
	}
}

type page struct {
	canvas Canvas
	form   Form
	on     bool
	level  float32
	name   string
	last   bool // the last of many buttons was chosen
}

func (p *page) frame(in input.Frame) {
	p.canvas.Begin(1600, 1200, 2)
	p.form.Begin(&p.canvas, &in)
	list := p.form.Scroll(Rect{0, 0, 600, 200})
	p.on = p.form.Switch(&list, "Switch", p.on)
	p.level = p.form.Slider(&list, "Slider", p.level, Range{0, 1, 0.1}, "")
	p.name, _ = p.form.Field(&list, Field{Label: "Name"}, p.name)
	for range 10 {
		p.last = p.form.Button(list.CutTop(RowHeight), "Button", false)
	}
	p.form.EndScroll(list)
	p.form.End()
}

func (p *page) strike(keys string) {
	for key := range strings.FieldsSeq(keys) {
		p.frame(input.Frame{Strokes: []input.Key{input.Key(key)}})
	}
}

func (p *page) click(x, y float32) {
	p.frame(input.Frame{Pointer: mgl32.Vec2{2 * x, 2 * y}, Pressed: []input.Key{input.Mouse1}, Dragging: true})
}

func TestAFormByKeyboardAndGamepad(t *testing.T) {
	p := &page{form: Form{Active: true}}
	p.strike("enter downarrow rightarrow pad_right rightarrow pad_down")
	p.frame(input.Frame{Text: []rune("Ann")})
	p.strike("backspace tab" + strings.Repeat(" downarrow", 20) + " pad_a")
	if !p.on || p.level != 0.3 || p.name != "An" || !p.last || p.form.scroll != 13*RowHeight-200 {
		t.Errorf("on %v, level %v, name %q, last %v, scrolled %v", p.on, p.level, p.name, p.last, p.form.scroll)
	}
}

func TestAFormByMouse(t *testing.T) {
	p := &page{}
	p.click(20, 10)
	p.click(400, RowHeight+10)
	p.frame(input.Frame{Pointer: mgl32.Vec2{1590, 900}, PointerMoved: true, Dragging: true})
	p.frame(input.Frame{})
	if p.click(20, 12*RowHeight+10); !p.on || p.level != 1 || p.last {
		t.Errorf("on %v, level %v, and a button that is scrolled away chosen: %v", p.on, p.level, p.last)
	}
}
