package server

import (
	"time"

	"footfall/net/link"
	"footfall/net/sim/move"
)

const (
	// mostSize is the most bytes that a tick sends to one client, which makes 173 kB/s.
	mostSize = 4 * (link.MaxDatagram + link.Overhead)
	// leastSize is the smallest snapshot that is worth its headers.
	leastSize = 160
	// ackTime is what the peer adds to a round trip before it acknowledges.
	ackTime = 25 * time.Millisecond
	// Something is sent every heartbeat ticks, whatever the window says.
	heartbeat = 10
)

// snapshotRule starts at 24 kB/s. It gives way down to 18 kB/s, which still carries
// 32 characters in every tick, so that a wrong guess at a queue cannot hurt a small game.
func snapshotRule() rateRule {
	return rateRule{first: 590, least: 450, tolerated: 12 * time.Millisecond}
}

// pacer keeps snapshots inside QUIC's congestion window, and under the rate at
// which they would queue along the way. One that is held back arrives too late to
// use, and delays all that follow; it is far better to send less, evenly.
type pacer struct {
	path             delayGauge
	snapshots, files rateLimit

	// credit is how many bytes the link has earned and not spent.
	credit int
	// wanted is what the last tick that sent anything would have liked to.
	wanted int
	// skipped counts the ticks since anything was sent.
	skipped int
}

// allowance returns how many bytes may leave in this tick, which may be none.
func (p *pacer) allowance(stats link.Stats, inFlight int) int {
	earned := int(int64(stats.Window) * int64(move.Tick) / int64(stats.RTT+ackTime))
	// Credit saved over more than two ticks would overfill the window when it was spent.
	most := min(p.snapshots.allowance(snapshotRule(), &p.path), max(2*earned, leastSize), mostSize)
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
		p.snapshots.spend(0, false)
		return 0
	}
	p.skipped = 0
	return max(p.credit, leastSize)
}

// spend records what was sent, and whether that was all there was to send.
func (p *pacer) spend(bytes int, complete bool) {
	// The limit stays at twice what has been needed, for the ticks that need more.
	p.snapshots.spend(bytes, float64(2*bytes) > p.snapshots.limit)
	p.credit, p.wanted = max(p.credit-bytes, 0), bytes
	if !complete {
		p.wanted *= 2
	}
}
