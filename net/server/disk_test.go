package server_test

import (
	"bytes"
	"io/fs"
	"runtime/debug"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"footfall/net/sim/game"
)

// watchedDisk is an empty game folder that notes any use of it from inside a tick.
type watchedDisk struct {
	opened atomic.Int32
	t      *testing.T
}

func (d *watchedDisk) Open(name string) (fs.File, error) {
	d.opened.Add(1)
	if stack := debug.Stack(); bytes.Contains(stack, []byte("server.(*Server).Step(")) {
		d.t.Errorf("a tick waited for %s:\n%s", name, stack)
	}
	return fstest.MapFS{}.Open(name)
}

func TestNoTickWaitsForTheSearchPath(t *testing.T) {
	v := newVenue(t)
	r := v.open(t, "gamemode tdm")
	disk := &watchedDisk{t: t}
	v.library.Files().AddFS("disk", disk)
	ann, _ := r.enter("Ann"), r.enter("Bo")

	r.Operator().Script("maps")
	ann.command("callvote", "map", "KILNS")
	r.until("the motion", ann.asked("Play The Kilns, team deathmatch?"))
	r.Game().EndMatch("It is over.")
	r.until("the vote", ann.asked("What next?"))

	old := r.Game()
	old.RequestMap(game.MapRequest{Map: "nowhere"})
	r.until("the refusal", func() bool { return ann.told("nowhere, is not on the search path") })
	old.RequestMap(game.MapRequest{Map: "kilns"})
	r.until("the next map", func() bool { return r.Game() != old })
	if name := r.World().Map().Name; name != "kilns" || disk.opened.Load() == 0 {
		t.Errorf("the map is %s, after %d files were opened", name, disk.opened.Load())
	}
}
