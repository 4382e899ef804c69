package link

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// probeTime is how long an address has to answer, from when it is known: two questions and a bit.
const probeTime = 2*searchPeriod + searchPeriod/2

// Probe keeps asking some addresses whether a game is open there, until it is
// closed. It is safe for concurrent use.
type Probe struct {
	search  *Search
	cancel  context.CancelFunc
	finding sync.WaitGroup

	mu    sync.Mutex
	found map[string]lookup
}

// lookup is where a name leads, if anywhere, and when that was learnt.
type lookup struct {
	targets []netip.AddrPort
	at      time.Time
}

// NewProbe starts asking addresses such as Dial takes.
func NewProbe(addresses []string) (*Probe, error) {
	ctx, cancel := context.WithCancel(context.Background())
	p := &Probe{cancel: cancel, found: map[string]lookup{}}
	search, err := newSearch(p.targets, true)
	if err != nil {
		cancel()
		return nil, err
	}
	p.search = search
	for _, address := range addresses {
		p.finding.Go(func() {
			targets, _ := resolve(ctx, address) // a name that leads nowhere does not answer
			p.mu.Lock()
			p.found[address] = lookup{targets, time.Now()}
			p.mu.Unlock()
			offer(search.hurry, struct{}{})
		})
	}
	return p, nil
}

func (p *Probe) targets() (all []netip.AddrPort) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, found := range p.found {
		all = append(all, found.targets...)
	}
	return all
}

// Game returns the game at one of the addresses, or nil. Until it is settled, nil
// may only mean that the answer is on its way.
func (p *Probe) Game(address string) (game *Game, settled bool) {
	p.mu.Lock()
	found, known := p.found[address]
	p.mu.Unlock()
	s := p.search
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget()
	if i := slices.IndexFunc(s.found, func(seen sighting) bool { return slices.Contains(found.targets, seen.from) }); i >= 0 {
		return new(s.found[i].Game), true
	}
	return nil, known && time.Since(found.at) > probeTime
}

// Close ends the Probe.
func (p *Probe) Close() {
	p.cancel()
	p.finding.Wait()
	p.search.Close()
}
