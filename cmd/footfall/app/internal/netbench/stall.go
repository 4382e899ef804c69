package netbench

import (
	"time"

	"footfall/net/link"
)

// stallInterval is the time from one of the host's stalls to the next. It keeps no
// step with ticks, shots or routines.
const stallInterval = 5130 * time.Millisecond

// awake returns the first time, from at on, at which the host's process is running.
func (s *scene) awake(at time.Duration) time.Duration {
	if into := (at - startTime) % stallInterval; at >= startTime+stallInterval && into < s.Stall {
		return at - into + s.Stall
	}
	return at
}

// stalledConn is the host's end of a link, which reads nothing while the host is
// stalled. Afterwards it is a race whether what has piled up is read before the
// missed ticks are made up, so each wins in turn.
type stalledConn struct {
	link.Conn
	scene *scene
}

// Receive implements link.Conn.
func (c stalledConn) Receive() (link.Packet, bool) {
	s := c.scene
	if catchingUp := s.server.Tick().Time() < s.now; catchingUp && (s.now-startTime)/stallInterval%2 == 1 {
		return link.Packet{}, false
	}
	packet, ok := c.Conn.Receive()
	if ok {
		packet.Arrived = s.epoch.Add(s.awake(packet.Arrived.Sub(s.epoch)))
	}
	return packet, ok
}
