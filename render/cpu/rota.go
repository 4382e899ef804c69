package cpu

import "sync"

// rota hands out a frame's bands so that each painter's lie together. A triangle or a
// texture that reaches several is then fetched into one core's cache, not into each.
type rota struct {
	lock  sync.Mutex
	taken []bool
}

func (r *rota) reset(bands int) {
	r.taken = append(r.taken[:0], make([]bool, bands)...)
}

// next takes the band after a painter's last, or if that has gone, the one half way
// through the longest run that is left. It may be called once for each band.
func (r *rota) next(last int) int {
	r.lock.Lock()
	defer r.lock.Unlock()
	band := last + 1
	if band >= len(r.taken) || r.taken[band] {
		run, longest := 0, 0
		for i, taken := range r.taken {
			if run++; taken {
				run = 0
			} else if run > longest {
				band, longest = i-(run-1)/2, run
			}
		}
	}
	r.taken[band] = true
	return band
}
