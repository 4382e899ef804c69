package script

import (
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/sim/move"
)

// maxTimers bounds the timers that one script has waiting.
const maxTimers = 10_000

type timer struct {
	value *lua.LUserData
	// run is nil once the timer is over.
	run *lua.LFunction
	// due is on the world's clock. period is 0 for a timer that runs once.
	due, period time.Duration
}

func (s *Script) openTimers() {
	methods := s.box.State.NewTable()
	s.register(methods, functions{"cancel": func(c call) lua.LValue {
		t, ok := c.CheckUserData(1).Value.(*timer)
		if !ok {
			c.ArgError(1, "timer expected")
		}
		t.run = nil
		return nil
	}})
	s.timerType = s.newType("timer", nil)
	s.timerType.RawSetString("__index", methods)
	s.register(s.box.State.G.Global, functions{
		"after": func(c call) lua.LValue { return s.startTimer(c, 0) },
		"every": func(c call) lua.LValue { return s.startTimer(c, max(c.seconds(1), move.Tick)) },
	})
}

func (s *Script) startTimer(c call, period time.Duration) lua.LValue {
	if len(s.timers) >= maxTimers {
		c.RaiseError("%d timers are waiting already", maxTimers)
	}
	t := &timer{run: c.CheckFunction(2), due: max(c.seconds(1), move.Tick), period: period}
	if s.world != nil {
		t.due += s.world.Time()
	}
	t.value = &lua.LUserData{Value: t, Metatable: s.timerType}
	s.timers = append(s.timers, t)
	return t.value
}

// runTimers runs those that are due, oldest first.
func (s *Script) runTimers() {
	for _, t := range s.timers {
		if run := t.run; run != nil && t.due <= s.world.Time() {
			t.due += t.period
			if t.period == 0 {
				t.run = nil
			}
			s.run(run, t.value)
		}
	}
	s.timers = slices.DeleteFunc(s.timers, func(t *timer) bool { return t.run == nil })
}
