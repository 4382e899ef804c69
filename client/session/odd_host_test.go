package session_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/client/session"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

func playingOddHost(t *testing.T) *oddHost {
	t.Helper()
	lib, m := hallLibrary(t)
	h := newOddHost(lib)
	h.welcome(m)
	h.start()
	return h
}

func (h *oddHost) pass(length time.Duration) {
	for range length / (100 * ms) {
		h.frame(100*ms, session.Controls{})
	}
}

func TestThePlayerKeepsItsSlotWhateverTheHostSays(t *testing.T) {
	for _, change := range []func(*oddHost){
		func(h *oddHost) { h.own.Slot = 2 },
		func(h *oddHost) { h.states[0].Kind, h.states[0].Model = shared.KindBrush, 1 },
	} {
		h := playingOddHost(t)
		change(h)
		for range 20 {
			h.snapshot()
			h.frame(move.Tick, session.Controls{Buttons: move.Fire})
		}
		if h.Player().Handle.Slot != 1 || len(h.Drawn()) != len(h.states) || h.Drawn()[2].Kind != shared.KindBrush {
			t.Errorf("the player is in slot %d, among %d entities", h.Player().Handle.Slot, len(h.Drawn()))
		}
	}
}

func TestAHostThatNeverAnswersIsLeft(t *testing.T) {
	lib, m := hallLibrary(t)
	mute, stalling := newOddHost(lib), newOddHost(lib)
	stalling.welcome(m)
	for _, h := range []*oddHost{mute, stalling} {
		if h.pass(25 * time.Second); h.Err() != nil {
			t.Errorf("gave up early: %v", h.Err())
		}
		if h.pass(10 * time.Second); h.Err() == nil || !strings.Contains(h.Err().Error(), "does not answer") {
			t.Errorf("ended with %v", h.Err())
		}
	}
}

func TestAnUnansweredCommandDoesNotHoldTheConsoleForEver(t *testing.T) {
	h := playingOddHost(t)
	done := h.Command("status")
	h.pass(25 * time.Second)
	early := done()
	if h.pass(10 * time.Second); early || !done() || h.Err() != nil {
		t.Errorf("done after 25 s: %v; after 35 s: %v; %v", early, done(), h.Err())
	}
}

func TestAFloodOfTextIsCutShort(t *testing.T) {
	h := playingOddHost(t)
	lines := slices.Repeat([]string{strings.Repeat("x", 100)}, 2000)
	for range 50 {
		h.say(wire.Message{Reply: &wire.Reply{Lines: lines}})
		h.say(wire.Message{Notice: &wire.Notice{Text: lines[0]}})
	}
	done := h.Command("status")
	h.say(wire.Message{Reply: &wire.Reply{Done: 1}})
	if h.frame(move.Tick, session.Controls{}); done() {
		t.Error("one frame took the whole flood")
	}
	h.pass(5 * time.Second)
	h.say(wire.Message{Notice: &wire.Notice{Text: "calm"}})
	h.pass(time.Second)
	if n := len(h.printed); n > 12000 || !slices.Contains(h.printed, "the host sends too much text: some is left out") || h.printed[n-1] != "calm" {
		t.Errorf("%d lines were printed, the last %q", n, h.printed[n-1])
	}
}

func TestAHostNamesOnlyMapsOnTheSearchPath(t *testing.T) {
	lib, _ := hallLibrary(t)
	for _, name := range []string{"../maps/hall", `\\machine\share\..\..\hall`, "//machine/share/hall", "C:hall", "testdata/hall.map", ""} {
		if lib.HasMap(name) {
			t.Errorf("%q counts as a map", name)
		}
	}
}
