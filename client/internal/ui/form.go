package ui

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/internal/edit"
	"footfall/client/internal/input"
)

// Form is a set of controls, one of which has the focus. They are declared and
// drawn anew in each frame, between Begin and End, and are told apart by their
// order. The mouse, the arrow keys, Tab and a gamepad all move the focus.
type Form struct {
	*Canvas
	// Active gives the form the keyboard and gamepad. The mouse sets it too.
	Active bool
	// Used says that a control was operated in this frame.
	Used bool
	// Leaving says that the user went left from the leftmost control.
	Leaving bool

	in      *input.Frame
	pointer mgl32.Vec2
	focus   int
	// stops are the controls so far, and known those of the frame before.
	stops, known []stop
	// dragging and editing say what is being done to the focused control.
	dragging, editing bool
	line              edit.Line
	struck            time.Time

	view         Rect // of the part that scrolls, while inside it
	outer        image.Rectangle
	scroll, room float32
	scrolling    bool // by dragging the bar
	reveal       bool // the focus has moved, and must be scrolled into view
}

type stop struct {
	box Rect // as if nothing were scrolled
	// sideways controls use Left and Right themselves.
	sideways bool
}

// State is how a control stands in this frame.
type State struct {
	Focused bool
	// Chosen is a click, Enter, Space or the gamepad's A.
	Chosen bool
	// Clicked tells a click from the others.
	Clicked bool
}

// Reset puts the focus on the first control, for a new set of them.
func (f *Form) Reset() { *f = Form{Active: f.Active} }

// Focus moves the focus to a control, counting from 0.
func (f *Form) Focus(index int) { f.focus, f.reveal = index, true }

// Controls counts the controls so far in this frame.
func (f *Form) Controls() int { return len(f.stops) }

// FocusSince reports whether the focus is on a control that came after so many.
func (f *Form) FocusSince(count int) bool {
	return f.Active && f.focus >= count && f.focus < len(f.stops)
}

// Editing reports whether a text field has the keyboard.
func (f *Form) Editing() bool { return f.editing }

// Begin starts a frame.
func (f *Form) Begin(c *Canvas, in *input.Frame) {
	f.Canvas, f.in, f.pointer = c, in, in.Pointer.Mul(1/c.scale)
	f.known, f.stops = f.stops, f.known[:0]
	f.Used, f.Leaving = false, false
	f.dragging, f.scrolling = f.dragging && in.Dragging, f.scrolling && in.Dragging
}

// End finishes a frame, and moves the focus as the keys ask.
func (f *Form) End() {
	if len(f.stops) == 0 {
		f.Leaving = f.keyed(input.Left, input.PadLeft)
		return
	}
	f.focus = min(f.focus, len(f.stops)-1)
	if !f.Active || f.editing {
		return
	}
	for _, stroke := range f.in.Strokes {
		switch stroke {
		case input.Tab:
			f.Focus((f.focus + 1) % len(f.stops))
		case "shift+tab":
			f.Focus((f.focus + len(f.stops) - 1) % len(f.stops))
		case input.Up, input.PadUp:
			f.move(mgl32.Vec2{0, -1})
		case input.Down, input.PadDown:
			f.move(mgl32.Vec2{0, 1})
		case input.Left, input.PadLeft:
			f.Leaving = !f.stops[f.focus].sideways && !f.move(mgl32.Vec2{-1, 0})
		case input.Right, input.PadRight:
			if !f.stops[f.focus].sideways {
				f.move(mgl32.Vec2{1, 0})
			}
		}
	}
}

// move takes the focus to the nearest control in a direction: sideways only
// within its row, and up or down to whatever starts most nearly in line.
func (f *Form) move(way mgl32.Vec2) bool {
	from := f.stops[f.focus].box
	best, least := -1, float32(0)
	for i, s := range f.stops {
		ahead, aside := (s.box.Y-from.Y)*way[1], mgl32.Abs(s.box.X-from.X)
		sameRow := s.box.Y < from.Bottom()-1 && from.Y < s.box.Bottom()-1
		if way[0] != 0 {
			ahead, aside = (s.box.X-from.X)*way[0], 0
		}
		if cost := 100*ahead + aside; ahead > 0 && sameRow == (way[0] != 0) && (best < 0 || cost < least) {
			best, least = i, cost
		}
	}
	if best >= 0 {
		f.Focus(best)
	}
	return best >= 0
}

func (f *Form) keyed(keys ...input.Key) bool { return f.Active && f.in.Struck(keys...) }

// Control declares a control in a box, for the caller to draw.
func (f *Form) Control(r Rect) State { return f.control(r, false) }

func (f *Form) control(r Rect, sideways bool) State {
	index, box := len(f.stops), r
	if f.view.H > 0 {
		box.Y += f.scroll
	}
	f.stops = append(f.stops, stop{box, sideways})
	over := r.Holds(f.pointer) && (f.view.H == 0 || f.view.Holds(f.pointer))
	if over && !f.dragging && !f.scrolling && !f.editing && (f.in.PointerMoved || f.in.Clicked()) {
		f.focus, f.Active = index, true
	}
	if !f.Active || f.focus != index {
		return State{}
	}
	s := State{Focused: true, Clicked: over && f.in.Clicked()}
	s.Chosen = s.Clicked || !f.editing && f.keyed(input.Enter, input.Space, input.PadA)
	f.Used = f.Used || s.Chosen
	return s
}

// sideways returns -1 or 1 for Left or Right on a focused control.
func (f *Form) sideways(s State) int {
	switch {
	case s.Focused && f.keyed(input.Left, input.PadLeft):
		return -1
	case s.Focused && f.keyed(input.Right, input.PadRight):
		return 1
	}
	return 0
}

// Scroll starts a part that scrolls within a view. It returns a box without an
// end to cut the content from, and what is left of that goes to EndScroll.
func (f *Form) Scroll(view Rect) Rect {
	const notch, endless = 64, 1 << 20
	if view.Holds(f.pointer) {
		f.scroll -= notch * f.in.Wheel
	}
	if f.keyed(input.PageDown) {
		f.scroll += view.H - notch
	} else if f.keyed(input.PageUp) {
		f.scroll -= view.H - notch
	}
	if f.reveal && f.focus < len(f.known) {
		box := f.known[f.focus].box.Inset(0, -notch/2)
		f.scroll = min(max(f.scroll, box.Bottom()-view.Bottom()), box.Y-view.Y)
		f.reveal = false
	}
	f.scroll = mgl32.Clamp(f.scroll, 0, f.room)
	f.view, f.outer = view, f.Clip(view)
	return Rect{view.X, view.Y - f.scroll, view.W, endless}
}

// EndScroll ends the part that scrolls, and draws its bar just to the right.
func (f *Form) EndScroll(rest Rect) {
	view := f.view
	f.Unclip(f.outer)
	f.view, f.room = Rect{}, max(rest.Y+f.scroll-view.Bottom(), 0)
	if f.room == 0 {
		return
	}
	track := Rect{view.Right() + 2, view.Y, 16, view.H}
	length := max(view.H*view.H/(view.H+f.room), 24)
	f.scrolling = f.scrolling || f.in.Clicked() && track.Holds(f.pointer)
	if f.scrolling {
		f.scroll = mgl32.Clamp((f.pointer[1]-view.Y-length/2)/(view.H-length), 0, 1) * f.room
	}
	f.Round(Rect{track.X + 6, view.Y + (view.H-length)*min(f.scroll/f.room, 1), 4, length}, 2, Rule)
}
