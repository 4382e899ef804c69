package netbench

import (
	"fmt"
	"io"
	"time"

	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/link"
	"footfall/net/wire"
)

// Traffic is what the first viewer's snapshots took of its link. docs/netcode.md
// defines the figures.
type Traffic struct {
	SteadyBits float64 `json:"bits_per_steady_character"`
	Bytes      float64 `json:"bytes_per_client_s"`
	Queue      float64 `json:"queue_ms"`
	QueueP99   float64 `json:"queue_p99_ms"`
	Downloaded float64 `json:"download_bytes_s,omitzero"`
}

func (t Traffic) writeText(w io.Writer) {
	fmt.Fprintf(w, "bits_per_steady_character\t%.1f\nbytes_per_client_s\t%.0f\n", t.SteadyBits, t.Bytes)
	fmt.Fprintf(w, "queue_ms\t%.1f\nqueue_p99_ms\t%.1f\n", t.Queue, t.QueueP99)
	if t.Downloaded > 0 {
		fmt.Fprintf(w, "download_bytes_s\t%.0f\n", t.Downloaded)
	}
}

func (s *scene) traffic() Traffic {
	c, jitter := &s.cost, float64(s.Conditions.Jitter)/float64(time.Millisecond)
	t := Traffic{SteadyBits: c.steady.Mean(), Bytes: float64(c.bytes) / s.Length.Seconds(),
		Queue: max(c.late.Mean()-jitter/2, 0), QueueP99: max(c.late.Percentile(99)-0.99*jitter, 0)}
	if s.downloader != nil {
		t.Downloaded = float64(s.downloader.bytes) / s.Length.Seconds()
	}
	return t
}

// cost gathers the Traffic.
type cost struct {
	bytes int
	// steady has the bits of each update of a character in steady straight motion.
	steady stats.Series
	// stepped has the time at which each tick ran, from the first, and late how long
	// each snapshot then took beyond half the round trip.
	stepped []time.Time
	late    stats.Series
}

func (c *cost) count(s *scene, snapshot *wire.Snapshot, packet link.Packet) {
	// Feet take a whole stride to come back into line, and the news a round trip.
	const settled = 60 // ticks
	c.bytes += len(packet.Data) + link.Overhead
	c.late.AddTime(packet.Arrived.Sub(c.stepped[snapshot.Tick-1]) - s.Conditions.RTT/2)
	for i := range snapshot.Samples {
		lane, measured := s.lanes[snapshot.Samples[i].State.Handle]
		if !measured || routineOf(lane) != straight {
			continue
		}
		if truly, ok := s.truths[lane].at(snapshot.Tick.Time()); ok && truly.calm > settled && truly.velocity.Len() > slowest {
			c.steady.Add(float64(snapshot.Bits[i]))
		}
	}
}
