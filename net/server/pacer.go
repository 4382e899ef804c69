package server

import (
	"time"

	"footfall/net/link"
	"footfall/net/sim/move"
)

const (
	// On a poor link a tick's snapshot is at most poorSize bytes with QUIC's
	// own, which makes 24 kB/s. A link whose round trip is under fastRTT is a
	// LAN or this machine, and takes up to fastDatagrams full ones.
	poorSize      = 590
	fastRTT       = 20 * time.Millisecond
	fastDatagrams = 4
	// leastSize is the smallest snapshot that is worth its headers.
	leastSize = 160
	// ackTime is what the peer adds to a round trip before it acknowledges.
	ackTime = 25 * time.Millisecond
	// Something is sent every heartbeat ticks, whatever the window says.
	heartbeat = 10
)

// pacer keeps snapshots inside QUIC's congestion window. One that QUIC holds
// back arrives too late to use, and delays all that follow; it is far better to
// send less, evenly.
type pacer struct {
	// credit is how many bytes the link has earned and not spent.
	credit int
	// wanted is what the last tick that sent anything would have liked to.
	wanted int
	// skipped counts the ticks since anything was sent.
	skipped int
}

// allowance returns how many bytes may leave in this tick, which may be none.
func (p *pacer) allowance(stats link.Stats, inFlight int) int {
	most := poorSize
	if stats.RTT < fastRTT {
		most = fastDatagrams * (link.MaxDatagram + link.Overhead)
	}
	earned := int(int64(stats.Window) * int64(move.Tick) / int64(stats.RTT+ackTime))
	p.credit = min(p.credit+earned, most)
	p.skipped++

	// Everyone every second tick is smoother than half of them in each.
	enough := max(min(p.wanted, most), leastSize)
	if p.skipped > 1 {
		enough = leastSize
	}
	// Just after the window shrinks, a short wait in QUIC's queue beats a gap.
	overfull := inFlight >= stats.Window*3/2
	if p.skipped < heartbeat && (p.credit < enough || overfull) {
		return 0
	}
	p.skipped = 0
	return max(p.credit, leastSize)
}

// spend records what was sent, and whether that was all there was to send.
func (p *pacer) spend(bytes int, complete bool) {
	p.credit, p.wanted = max(p.credit-bytes, 0), bytes
	if !complete {
		p.wanted *= 2
	}
}
