package server_test

import (
	"strings"
	"testing"

	"footfall/net/wire"
)

func TestBotsLeaveTheExitToAGuestWhoIsStillLoading(t *testing.T) {
	for _, loading := range []bool{true, false} {
		r := newVenue(t).open(t, "deathmatch 0")
		defer r.Close()
		if loading {
			r.call().say(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema(), Player: wire.Player{Name: "slow"}}})
		}
		r.Operator().Script("addbot 1")
		r.run(4)
		for e := range r.World().All() {
			if e.Class() == "trigger_changelevel" {
				r.World().Players()[0].Teleport(e.Centre(), 0)
			}
		}
		r.run(2)
		if left := strings.Contains(strings.Join(r.log, "\n"), "has reached the exit"); left == loading {
			t.Errorf("with a guest loading %v, the log is %q", loading, r.log)
		}
	}
}
