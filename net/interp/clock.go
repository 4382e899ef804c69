package interp

import "time"

// The delay is what recent packets needed, with spare and some caution: running
// dry shows far more than a few milliseconds of lateness.
const (
	spare   = 4 * time.Millisecond
	caution = 1.2
)

// Clock turns local time into the server time to play back. It keeps just far
// enough behind the packets that the next one has nearly always come, and it
// never runs backwards. The two times may count from different origins.
type Clock struct {
	// behind is local time less playback time.
	behind   Margin
	newest   time.Duration
	local    time.Duration
	playback time.Duration
	heard    bool
	running  bool
}

// Observe records that a packet stamped with a server time came at a local time.
func (c *Clock) Observe(stamp, arrival time.Duration) {
	switch {
	case !c.heard:
		c.behind.Caution = caution
		c.behind.Observe(arrival - stamp + spare)
	case stamp > c.newest:
		// Until this packet came, playback could not safely pass the last one.
		c.behind.Observe(arrival - c.newest + spare)
	default:
		return
	}
	c.newest, c.heard = stamp, true
}

// Advance moves the clock to a local time, and returns the server time to show.
// It reports false until a packet has been observed.
func (c *Clock) Advance(local time.Duration) (time.Duration, bool) {
	if !c.heard {
		return 0, false
	}
	if !c.running {
		c.local, c.playback, c.running = local, local-c.behind.Target(), true
	}
	elapsed := max(local-c.local, 0)
	// Where packets stop, so does playback. After a short outage it hurries to
	// catch up, which shows less than a leap; after a long one it leaps.
	wanted := min(local-c.behind.Advance(elapsed), c.newest+MaxExtrapolation)
	if wanted-c.playback < outlier {
		wanted = min(wanted, c.playback+elapsed+time.Duration(hurryRate*float64(elapsed)))
	}
	c.playback = max(c.playback, wanted)
	c.local = local
	return c.playback, true
}

// Buffered returns how far the newest packet is ahead of playback. It is
// negative while objects are being extrapolated.
func (c *Clock) Buffered() time.Duration { return c.newest - c.playback }
