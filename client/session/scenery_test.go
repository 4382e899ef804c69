package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/move"
)

func TestAFlickeringLightCostsLittle(t *testing.T) {
	g := newGame(t)
	counter := &messageCounter{}
	p := g.settle(g.connect(link.Conditions{}, session.Config{}, func(c link.Conn) link.Conn {
		counter.Conn = c
		return counter
	}), mgl32.Vec3{})
	p.Options.Flashes, counter.bytes = true, 0
	const flickers = 20
	for i := range flickers {
		g.server.World().SetLightPattern(200, [...]string{"a", "z"}[i%2])
		g.run(3 * move.Tick)
		if styles := p.Scene().Styles; (styles[200] > 1) != (i%2 == 1) || styles[5] == 0 {
			t.Fatalf("after %d changes the light is at %v", i+1, styles[200])
		}
	}
	if counter.bytes > 100*flickers {
		t.Errorf("that took %d bytes", counter.bytes)
	}
	late := g.join(link.Conditions{}, mgl32.Vec3{100, 0, 0})
	g.run(time.Second)
	if got := late.Scene().Styles[200]; got <= 1 {
		t.Errorf("a later guest has the light at %v", got)
	}
}

// messageCounter adds up the bytes of the messages that come.
type messageCounter struct {
	link.Conn
	bytes int
}

func (c *messageCounter) Receive() (link.Packet, bool) {
	packet, ok := c.Conn.Receive()
	if packet.Reliable {
		c.bytes += len(packet.Data)
	}
	return packet, ok
}
