package link

import (
	"sync"
	"time"
)

// queueDepth is how long a packet may wait in a Bottleneck. Home routers
// without queue management hold about this much.
const queueDepth = time.Second

// Bottleneck models a slow stretch of a path, with a deep queue before it.
// Connections that are given the same one share it, on any goroutines.
type Bottleneck struct {
	rate int // bytes a second

	mu sync.Mutex
	// free is when the last packet in the queue will have left.
	free time.Time
}

// NewBottleneck returns one that carries so many bytes a second, QUIC's own included.
func NewBottleneck(rate int) *Bottleneck { return &Bottleneck{rate: rate} }

// pass queues a packet, and returns how long it waits for its turn and then takes
// to get through. A nil Bottleneck holds nothing up.
func (b *Bottleneck) pass(size int, at time.Time) (wait, passage time.Duration, dropped bool) {
	if b == nil {
		return 0, 0, false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	wait = max(b.free.Sub(at), 0)
	if wait > queueDepth {
		return wait, 0, true
	}
	passage = time.Duration(size) * time.Second / time.Duration(b.rate)
	b.free = at.Add(wait + passage)
	return wait, passage, false
}
