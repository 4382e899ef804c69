package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/move"
)

func TestProgressIsUnsavedFromAHitUntilTheNextSave(t *testing.T) {
	g, _ := hostFolder(t, archery(t))
	host := g.settle(g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil), mgl32.Vec3{})
	g.until("the automatic save", func() bool { return host.Saved().Name == "start" })
	guest := g.join(link.Conditions{}, mgl32.Vec3{0, 100, 0})
	target := g.npc(mgl32.Vec3{200, 0, 0})
	host.controls.Right = 0.1
	if g.run(time.Second); host.Unsaved() {
		t.Error("a stroll counts as progress")
	}
	for _, p := range []*player{host, guest} {
		p.controls = session.Controls{Buttons: move.Fire}
		p.aimAt(target.Centre())
	}
	g.run(300 * ms)
	host.controls, guest.controls = session.Controls{}, session.Controls{}
	if g.run(time.Second); !host.Unsaved() || guest.Unsaved() {
		t.Errorf("after hits, the host has something to lose: %v, and a guest: %v", host.Unsaved(), guest.Unsaved())
	}
	host.Command("save", "now")
	g.until("the save", func() bool { return host.Saved().Name == "now" })
	if host.Unsaved() {
		t.Error("it is still unsaved")
	}
}
