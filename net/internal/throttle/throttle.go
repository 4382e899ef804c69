// Package throttle limits how often each address may do something.
package throttle

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxAddresses bounds a Throttle's memory. While that many have used turns
// lately, others get none.
const maxAddresses = 4096

// Throttle gives each address a number of turns, which come back one at a time.
// It is safe for concurrent use.
type Throttle struct {
	every time.Duration
	burst int

	mu    sync.Mutex
	turns map[netip.Addr]*rate.Limiter
	swept time.Time
}

// New returns a Throttle that allows burst turns at once, and one more every so often.
func New(every time.Duration, burst int) *Throttle {
	return &Throttle{every: every, burst: burst, turns: map[netip.Addr]*rate.Limiter{}}
}

// Ready reports whether an address has a turn left.
func (t *Throttle) Ready(from netip.Addr, now time.Time) bool {
	turns := t.limiter(from, now)
	return turns != nil && turns.TokensAt(now) >= 1
}

// Take uses a turn, and reports whether there was one.
func (t *Throttle) Take(from netip.Addr, now time.Time) bool {
	turns := t.limiter(from, now)
	return turns != nil && turns.AllowN(now, 1)
}

func (t *Throttle) limiter(from netip.Addr, now time.Time) *rate.Limiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Sub(t.swept) >= time.Second {
		t.swept = now
		maps.DeleteFunc(t.turns, func(_ netip.Addr, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(t.burst) })
	}
	from = owner(from)
	if t.turns[from] == nil && len(t.turns) < maxAddresses {
		t.turns[from] = rate.NewLimiter(rate.Every(t.every), t.burst)
	}
	return t.turns[from]
}

// owner gives one answer for all the addresses that one party can choose among:
// this machine's loopback, or an IPv6 network.
func owner(addr netip.Addr) netip.Addr {
	addr = addr.Unmap()
	switch {
	case addr.IsLoopback():
		return netip.IPv6Loopback()
	case addr.Is6():
		network, _ := addr.Prefix(64)
		return network.Addr()
	}
	return addr
}
