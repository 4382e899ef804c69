package wire

import mathbits "math/bits"

const (
	// After patience unacknowledged updates an entity is sent whole, in case the
	// client has lost what they build on.
	patience = 40
	// trendTicks is the least time over which a trend is taken. Over less,
	// rounding would swamp it.
	trendTicks = 3
)

// baseline is what a client has of one slot.
type baseline struct {
	// since is when the entity last came into sight or left it, as shown says.
	since Tick
	// acked is the newest tick since then that the client has. It also has
	// acked-i for each bit i of mask.
	acked Tick
	mask  uint64
	// lastSent is when the newest update left. unacked counts those that have
	// left since one was acknowledged.
	lastSent Tick
	unacked  int32
	shown    bool
}

func (b *baseline) acknowledge(tick Tick) {
	switch {
	case tick < b.since:
	case tick > b.acked:
		b.acked, b.mask, b.unacked = tick, b.mask<<uint64(tick-b.acked)|1, 0
	default:
		b.mask |= 1 << uint64(b.acked-tick)
	}
}

func (b *baseline) basis(now Tick) basis {
	if b.acked == 0 || b.unacked >= patience {
		return basis{}
	}
	prior := mathbits.Len64(b.mask) - 1
	if early := b.mask >> trendTicks; early != 0 {
		prior = trendTicks + mathbits.TrailingZeros64(early)
	}
	return basis{now - b.acked, Tick(prior)}
}
