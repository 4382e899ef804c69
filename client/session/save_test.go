package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/wire"
)

func TestPlayersGetTheirOwnBodiesBackFromASave(t *testing.T) {
	g, _ := hostFolder(t, archery(t))
	join := func(config session.Config, y float32) *player {
		return g.settle(g.connect(fairLink(), config, nil), mgl32.Vec3{0, y, 0})
	}
	host := join(session.Config{Token: "secret", Player: wire.Player{Name: "Ada"}}, 0)
	stayer, leaver := join(session.Config{Player: wire.Player{Name: "Bo"}}, 100), join(session.Config{Player: wire.Player{Name: "Cy"}}, 200)
	g.until("the automatic save", func() bool { return host.Saved().Name == "start" })
	for i, p := range []*player{host, stayer, leaver} {
		g.body(p).SetHealth(50 + i)
	}
	host.controls.Yaw, host.controls.Pitch = 70, -20
	g.run(time.Second)
	_, yaw, pitch := host.View()
	g.finish("save three")
	stayer.Command("load", "start")
	leaver.Close()
	host.controls.Forward, stayer.controls.Forward = 1, 1
	g.run(time.Second)
	host.controls.Forward, stayer.controls.Forward = 0, 0
	g.finish("load")
	g.run(2 * time.Second)
	g.until("both to be back", func() bool { return host.Phase() == session.Playing && stayer.Phase() == session.Playing })
	if len(g.server.World().Players()) != 2 || host.Saved().Name != "three" || stayer.Saved().Name != "" {
		t.Errorf("%d players, after loading %q", len(g.server.World().Players()), host.Saved().Name)
	}
	if _, y, p := host.View(); yaw < 5 || mgl32.Abs(y-yaw) > 0.5 || mgl32.Abs(p-pitch) > 0.5 {
		t.Errorf("the host saved looking %v, %v, and now looks %v, %v", yaw, pitch, y, p)
	}
	returner := g.connect(fairLink(), session.Config{Player: wire.Player{Name: "Cy"}}, nil)
	g.until("the third to be back", func() bool { return returner.Phase() == session.Playing })
	g.run(time.Second)
	for i, p := range []*player{host, stayer, returner} {
		if at := p.Player().Origin; at.Sub(mgl32.Vec3{0, float32(100 * i), 0}).Len() > 1 || int(p.Status().Health) != 50+i {
			t.Errorf("player %d is at %v, with %d health", i, at, p.Status().Health)
		}
	}
}
