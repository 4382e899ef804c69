package link

import (
	"math/rand/v2"
	"time"
)

// inBurst reports whether a packet is sent during a run of losses. Time is cut into
// spells of Burst, which the link's seed decides the fate of. Of those that lose
// packets, a third lose the host's, a third the guest's and a third both.
func (c Conditions) inBurst(seed uint64, at time.Time, fromHost bool) bool {
	if c.Burst <= 0 {
		return false
	}
	// Each link's spells begin at other times.
	spell := (uint64(at.UnixNano()) + seed*0x9e3779b97f4a7c15>>16) / uint64(c.Burst)
	draw := func(spell uint64) float32 { return float32(rand.NewPCG(seed, spell).Uint64()>>40) / (1 << 24) }
	// No run follows another at once, so each is as long as it should be.
	x, third := draw(spell), c.Loss/2
	switch {
	case x >= 3*third || draw(spell-1) < 3*third:
		return false
	case fromHost:
		return x < 2*third
	}
	return x >= third
}
