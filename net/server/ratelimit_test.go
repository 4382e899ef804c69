package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"footfall/net/link"
	"footfall/net/sim/move"
)

// flood sends all that a rule allows for half a minute. It returns the bytes a second
// that arrived after the first five, and the longest that 95% took beyond the quickest.
func flood(rule rateRule, conditions link.Conditions, seed uint64) (rate int, wait time.Duration) {
	const warmTicks, ticks = 200, 1200
	now := time.Unix(0, 0)
	host, guest := link.NewPipe(func() time.Time { return now }, conditions, seed)
	var (
		path     delayGauge
		limit    rateLimit
		sent     []time.Time
		journeys []time.Duration
	)
	for tick := range ticks {
		now = now.Add(move.Tick)
		path.observe(host.Stats())
		size := min(limit.allowance(rule, &path), 250000)
		host.SendMessage(make([]byte, size-link.Overhead))
		limit.spend(size, true)
		sent = append(sent, now)
		for packet, ok := guest.Receive(); ok; packet, ok = guest.Receive() {
			if tick >= warmTicks {
				rate, journeys = rate+len(packet.Data)+link.Overhead, append(journeys, packet.Arrived.Sub(sent[0]))
			}
			sent = sent[1:]
		}
	}
	slices.Sort(journeys)
	return rate * int(time.Second/move.Tick) / (ticks - warmTicks), journeys[len(journeys)*95/100] - journeys[0]
}

func TestALimitFillsAPathButNotItsQueue(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		rule        rateRule
		rtt, jitter time.Duration
		capacity    int
		wait        time.Duration
	}{
		{snapshotRule(), 100 * ms, 30 * ms, 24000, 100 * ms},
		{snapshotRule(), 100 * ms, 30 * ms, 60000, 100 * ms},
		{snapshotRule(), 20 * ms, 0, 24000, 50 * ms},
		{fileRule(), 40 * ms, 0, 125000, 25 * ms},
		{fileRule(), 40 * ms, 0, 1250000, 25 * ms},
	} {
		t.Run(fmt.Sprint(c.rtt, c.capacity), func(t *testing.T) {
			for seed := range uint64(3) {
				rate, wait := flood(c.rule, link.Conditions{RTT: c.rtt, Jitter: c.jitter, FromHost: link.NewBottleneck(c.capacity)}, seed)
				t.Logf("%d bytes a second, waiting up to %v", rate, wait)
				if rate < c.capacity*8/10 || wait > c.wait {
					t.Fail()
				}
			}
		})
	}
}

func TestJitterIsNotTakenForAQueue(t *testing.T) {
	for seed := range uint64(20) {
		now := time.Unix(0, 0)
		host, _ := link.NewPipe(func() time.Time { return now }, link.Conditions{RTT: 200 * time.Millisecond, Jitter: 60 * time.Millisecond}, seed)
		var path delayGauge
		for tick := range 2400 {
			now = now.Add(move.Tick)
			host.SendDatagram(nil)
			if path.observe(host.Stats()); path.queue() > snapshotRule().tolerated {
				t.Fatalf("seed %d, tick %d: a queue of %v", seed, tick, path.queue())
			}
		}
	}
}

func TestBriefDelaysDoNotSlowADownload(t *testing.T) {
	var (
		path  delayGauge
		limit rateLimit
		size  int
	)
	for tick := range 120 {
		stats := link.Stats{RTT: 3 * time.Millisecond}
		if tick%20 > 17 {
			stats.RTT = 40 * time.Millisecond
		}
		path.observe(stats)
		size = limit.allowance(fileRule(), &path)
		limit.spend(size, true)
	}
	if size < 100000 {
		t.Errorf("after three seconds a tick sends %d bytes", size)
	}
}
