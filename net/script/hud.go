package script

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
	"footfall/net/script/internal/sandbox"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// widget is one that a script has named, for a player or else for everybody.
type widget struct {
	name   string
	player *sim.Entity
	shared.Widget
}

// AppendWidgets appends what the script shows to a player. One of their own takes the
// place of everybody's of that name.
func (s *Script) AppendWidgets(to []shared.Widget, player *sim.Entity) []shared.Widget {
	for _, w := range s.widgets {
		if !s.stopped && (w.player == player || w.player == nil && s.findWidget(w.name, player) < 0) {
			to = append(to, w.Widget)
		}
	}
	return to
}

func (s *Script) findWidget(name string, player *sim.Entity) int {
	return slices.IndexFunc(s.widgets, func(w widget) bool { return w.player == player && w.name == name })
}

func (s *Script) hud(c call) lua.LValue {
	c.world()
	s.box.Charge(traceCost)
	w := widget{name: c.identifier(c.CheckAny(1))}
	if c.Get(3) != lua.LNil {
		w.player = c.playerAt(3)
	}
	i := s.findWidget(w.name, w.player)
	if c.Get(2) == lua.LNil {
		if i >= 0 {
			s.widgets = slices.Delete(s.widgets, i, i+1)
		}
		return nil
	}
	w.Widget = c.widget(c.CheckTable(2))
	if i >= 0 {
		s.widgets[i] = w
		return nil
	}
	if s.countWidgets(w.player) == shared.MaxWidgets {
		c.RaiseError("a HUD has room for %d things: game.hud(NAME) takes one away", shared.MaxWidgets)
	}
	s.widgets = append(s.widgets, w)
	return nil
}

func (s *Script) countWidgets(player *sim.Entity) (count int) {
	for _, w := range s.widgets {
		if w.player == player {
			count++
		}
	}
	return count
}

func (c call) widget(table *lua.LTable) (w shared.Widget) {
	c.onlyFields(table, "text", "value", "bar", "colour", "at")
	w.Text, w.Value = c.caption(table, "text"), c.caption(table, "value")
	if table.RawGetString("bar") != lua.LNil {
		w.HasBar, w.Fill = true, share(field[lua.LNumber](c, table, "bar"), 1)
	}
	if colour := field[*lua.LTable](c, table, "colour"); colour != nil {
		for i := range w.Colour {
			level, _ := colour.RawGetInt(i + 1).(lua.LNumber)
			w.Colour[i] = uint8(share(level, math.MaxUint8))
		}
	}
	at := table.RawGetString("at")
	point, isPoint := asVector(at)
	switch edge := slices.Index([]string{"right", "left", "bottom"}, at.String()); {
	case isPoint && point.Len() <= largest:
		w.Place, w.Point = shared.InWorld, narrow(point)
	case edge >= 0:
		w.Place = shared.WidgetPlace(edge)
	case at != lua.LNil:
		c.RaiseError(`at must be "right", "left", "bottom" or a vec`)
	}
	return w
}

// caption reads text or a number.
func (c call) caption(table *lua.LTable, name string) string {
	value := table.RawGetString(name)
	text, ok := sandbox.Text(value)
	if !ok && value != lua.LNil {
		c.RaiseError("%s must be text or a number, not a %s", name, value.Type())
	}
	return console.Shorten(text, shared.MaxWidgetText)
}

// share keeps n from 0 to most. 0/0, as of an empty bar, gives 0.
func share(n lua.LNumber, most float32) float32 {
	if math.IsNaN(float64(n)) {
		return 0
	}
	return mgl32.Clamp(float32(n), 0, most)
}
