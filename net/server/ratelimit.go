package server

import (
	"math"
	"slices"
	"time"

	"footfall/net/link"
	"footfall/net/sim/move"
)

// QUIC's congestion control slows down only for loss, so it keeps a router's
// queue full, and everything that shares that router late. Here the round trip
// gives the warning, as it does in LEDBAT (RFC 6817).

// delayGauge estimates how long packets wait in queues along one path.
type delayGauge struct {
	// lows holds the least round trip in each of the last few spells. They are
	// forgotten so that a longer route is not taken for a queue for ever.
	lows  [3]time.Duration
	ticks int
	rtt   time.Duration
	// jitter is the mean deviation of the round trip, over about a second.
	jitter time.Duration
	// growth is by how much the round trip has lately grown, as a share of time.
	growth float64
}

const (
	spellTicks = 80
	// memoryTicks is about how far back rates are averaged.
	memoryTicks = 8
)

// observe takes each tick's Stats.
func (g *delayGauge) observe(stats link.Stats) {
	const jitterTicks = 40
	if g.ticks == 0 {
		g.rtt, g.jitter = stats.RTT, stats.Deviation
		g.lows = [...]time.Duration{g.rtt, g.rtt, g.rtt}
	}
	low := &g.lows[g.ticks/spellTicks%len(g.lows)]
	if g.ticks%spellTicks == 0 || stats.RTT < *low {
		*low = stats.RTT
	}
	g.growth += (float64(stats.RTT-g.rtt)/float64(move.Tick) - g.growth) / memoryTicks
	g.rtt = stats.RTT
	g.ticks++
	// QUIC starts with a deviation of half the round trip, which must not linger.
	g.jitter = min(g.jitter+(stats.Deviation-g.jitter)/jitterTicks, 3*stats.Deviation)
}

// queue returns the delay that jitter does not explain. By chance alone, the
// smoothed round trip is up to one and a half deviations above its low.
func (g *delayGauge) queue() time.Duration {
	return g.rtt - slices.Min(g.lows[:]) - g.jitter*3/2
}

// rateRule says how one kind of traffic shares a path. Rates are in bytes a tick.
type rateRule struct {
	first, least float64
	// tolerated is the longest queue that it does not give way to.
	tolerated time.Duration
}

// rateLimit finds how fast one kind of traffic can go without filling a queue.
// The zero rateLimit is ready.
type rateLimit struct {
	probe
	// sent is how much has lately been used, and needed whether more could be.
	sent   float64
	needed bool
	// The last cut was sinceCut ago, from uncut, at a round trip of cutRTT. That is
	// 0 once the queue has gone.
	uncut            probe
	sinceCut, cutRTT time.Duration
}

// probe is a limit on its way up.
type probe struct {
	limit float64
	// capacity is what the path carried when it last filled, or 0 if it never has.
	capacity float64
	// age is for how long the limit has held traffic back since then.
	age time.Duration
}

const (
	// A limit is cut to backOff of the capacity, and is there again after
	// recovery. It creeps past on a cubic curve, as in CUBIC (RFC 9438).
	backOff  = 0.92
	recovery = 3 * time.Second
	// Until the path first fills, the limit grows by startGrowth in the time that
	// news of a queue takes. That queue is then about twice this share of that time.
	startGrowth = 0.1
)

// allowance returns the bytes that may be sent in this tick.
func (r *rateLimit) allowance(rule rateRule, path *delayGauge) int {
	if r.limit == 0 {
		r.limit = rule.first
	}
	r.sinceCut += move.Tick
	switch {
	case path.queue() <= rule.tolerated:
		// A delay that ends before the cut could have helped had another cause, such as Wi-Fi.
		if r.cutRTT != 0 && r.sinceCut <= path.rtt+2*move.Tick {
			r.probe = r.uncut
		}
		r.cutRTT = 0
		r.raise(path)
	case r.sent < rule.least: // the queue is somebody else's
	case r.cutRTT == 0 || r.sinceCut > r.cutRTT+memoryTicks*move.Tick && path.rtt >= r.cutRTT:
		// What is sent beyond the capacity is what makes the round trip grow.
		capacity := max(min(r.sent, r.limit)/(1+max(path.growth, 0)), rule.least/backOff)
		r.uncut, r.probe = r.probe, probe{limit: capacity * backOff, capacity: capacity}
		r.sinceCut, r.cutRTT = 0, path.rtt
	}
	return int(r.limit)
}

func (r *rateLimit) raise(path *delayGauge) {
	// A limit that is not used proves nothing about the path.
	if !r.needed {
		return
	}
	r.age += move.Tick
	r.limit *= 1 + startGrowth*float64(move.Tick)/float64(path.rtt+move.Tick)
	if r.capacity != 0 {
		r.limit = min(r.limit, r.capacity*(1+(1-backOff)*math.Pow(float64(r.age-recovery)/float64(recovery), 3)))
	}
}

// spend records what was sent in a tick, even if that is nothing, and whether a
// higher limit would be of use.
func (r *rateLimit) spend(bytes int, needed bool) {
	r.sent += (float64(bytes) - r.sent) / memoryTicks
	r.needed = needed
}
