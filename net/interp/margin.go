package interp

import (
	"slices"
	"time"
)

const (
	// window is how many observations a Margin remembers: six seconds' worth at
	// 40 a second.
	window = 240
	// A Margin covers all but one observation in rarity.
	rarity      = 50
	mostCaution = 80 * time.Millisecond
	// An observation more than outlier away from the median is a stall rather
	// than jitter, until regimeChange of them in a row show a new normal.
	outlier      = 400 * time.Millisecond
	regimeChange = 12
	// What piled up during a stall comes all at once, each at least drain less
	// late than the one before. That is one event, not many.
	drain = 15 * time.Millisecond

	// Within tolerance of its target a Margin moves at gentleRate, which no
	// eye can see in a character's speed. Further off, the excess decays in
	// about catchUp, at no more than hurryRate.
	tolerance  = 30 * time.Millisecond
	gentleRate = 0.01
	catchUp    = 250 * time.Millisecond
	hurryRate  = 0.5
)

// Margin follows how much time to allow for something that keeps varying, such
// as the journey of a packet. It covers nearly all recent observations, and it
// slews rather than steps. The zero Margin is ready, and starts at its first
// observation.
type Margin struct {
	// Caution allows, beyond what nearly all observations needed, this many times
	// the gap from the median to there. It costs nothing on a steady link.
	Caution float64

	recent   []time.Duration // in order of arrival
	sorted   []time.Duration
	outliers []time.Duration // those in a row since the last ordinary one
	last     time.Duration
	value    time.Duration
}

// Observe records how much time would just have been enough.
func (m *Margin) Observe(need time.Duration) {
	draining := need > m.Target() && need <= m.last-drain
	m.last = need
	switch {
	case len(m.sorted) == 0:
		m.remember(need)
		m.value = need
	case draining:
	case (need - m.sorted[len(m.sorted)/2]).Abs() > outlier:
		m.observeOutlier(need)
	default:
		m.outliers = m.outliers[:0]
		m.remember(need)
	}
}

func (m *Margin) observeOutlier(need time.Duration) {
	m.outliers = append(m.outliers, need)
	if len(m.outliers) < regimeChange {
		return
	}
	m.recent, m.sorted = m.recent[:0], m.sorted[:0]
	for _, need := range m.outliers {
		m.remember(need)
	}
	m.outliers = m.outliers[:0]
	m.value = m.Target()
}

func (m *Margin) remember(need time.Duration) {
	if len(m.recent) == window {
		i, _ := slices.BinarySearch(m.sorted, m.recent[0])
		m.sorted = slices.Delete(m.sorted, i, i+1)
		m.recent = slices.Delete(m.recent, 0, 1)
	}
	i, _ := slices.BinarySearch(m.sorted, need)
	m.sorted = slices.Insert(m.sorted, i, need)
	m.recent = append(m.recent, need)
}

// Target returns the value that the Margin is heading for.
func (m *Margin) Target() time.Duration {
	if len(m.sorted) == 0 {
		return 0
	}
	high, median := m.sorted[len(m.sorted)-1-len(m.sorted)/rarity], m.sorted[len(m.sorted)/2]
	return high + min(time.Duration(m.Caution*float64(high-median)), mostCaution)
}

// Advance lets time pass, and returns the allowance to make now.
func (m *Margin) Advance(elapsed time.Duration) time.Duration {
	m.value = Slew(m.value, m.Target(), elapsed)
	return m.value
}

// Slew moves an offset between two clocks towards a target while elapsed time
// passes: too slowly to see when it is near, and never so fast that the offset
// clock stops.
func Slew(offset, target, elapsed time.Duration) time.Duration {
	gap := (target - offset).Abs()
	rate := min(gentleRate+float64(max(gap-tolerance, 0))/float64(catchUp), hurryRate)
	step := min(time.Duration(rate*float64(elapsed)), gap)
	if target < offset {
		return offset - step
	}
	return offset + step
}
