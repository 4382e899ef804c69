package cpu

import "sync"

// bandScheduler hands out a frame's bands so that each painter's lie together. A triangle or a
// texture that reaches several is then fetched into one core's cache, not into each.
type bandScheduler struct {
	lock  sync.Mutex
	taken []bool
}

func (s *bandScheduler) reset(bands int) {
	s.taken = append(s.taken[:0], make([]bool, bands)...)
}

// next takes the band after a painter's last, or if that has gone, the one half way
// through the longest run that is left. It may be called once for each band.
func (s *bandScheduler) next(last int) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	band := last + 1
	if band >= len(s.taken) || s.taken[band] {
		run, longest := 0, 0
		for i, taken := range s.taken {
			run++
			if taken {
				run = 0
			} else if run > longest {
				band, longest = i-(run-1)/2, run
			}
		}
	}
	s.taken[band] = true
	return band
}
