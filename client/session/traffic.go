package session

import (
	"slices"
	"time"

	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// NetStats describes the connection, for the net graph and the benchmark. The
// counts are since the Session began.
type NetStats struct {
	RTT time.Duration
	// Delay is how far the picture is behind the newest snapshot.
	Delay             time.Duration
	BytesIn, BytesOut int64
	Received, Lost    int64
	// MovingUpdates counts the samples of moving characters, and MovingBits is
	// what they cost.
	MovingUpdates, MovingBits int64
	// Corrections counts the times that prediction was over a centimetre out.
	Corrections int64
	// Recent holds the last snapshots in order of sending, the lost ones too.
	Recent []Arrival
}

// Arrival is one snapshot. A lost one is zero.
type Arrival struct {
	Bytes int
	// At is when it came, counted from the Session's first Update.
	At time.Duration
	// Buffered is how far it put the server ahead of the picture. Below zero,
	// others were being extrapolated.
	Buffered time.Duration
}

// traffic keeps a Session's NetStats.
type traffic struct {
	stats NetStats
	// sequence is that of the last of stats.Recent.
	sequence uint16
}

const recentKept = 200

func (t *traffic) count(snapshot *wire.Snapshot, bytes int, at, buffered time.Duration) {
	s := &t.stats
	ahead := int(int16(snapshot.Sequence - t.sequence))
	if len(s.Recent) == 0 || ahead > recentKept || ahead <= -len(s.Recent) {
		ahead = 1 // a new level, or a long outage
		t.sequence = snapshot.Sequence - 1
	}
	for ; ahead > 0; ahead-- {
		if len(s.Recent) == recentKept {
			s.Recent = slices.Delete(s.Recent, 0, 1)
		}
		s.Recent = append(s.Recent, Arrival{})
		t.sequence++
		s.Lost++
	}
	arrival := &s.Recent[len(s.Recent)-1+ahead]
	if arrival.Bytes == 0 {
		s.Lost--
	}
	*arrival = Arrival{bytes, at, buffered}
	s.Received++
	s.BytesIn += int64(bytes)
	for i := range snapshot.Samples {
		const moving = 0.25 // metres a second
		if state := &snapshot.Samples[i].State; state.Kind == shared.KindCharacter && state.Anim.Speed > moving {
			s.MovingUpdates++
			s.MovingBits += int64(snapshot.Bits[i])
		}
	}
}

func (t *traffic) corrected(metres float32) {
	if metres > 0.01 {
		t.stats.Corrections++
	}
}

// NetStats returns figures about the connection.
func (s *Session) NetStats() NetStats {
	stats := s.traffic.stats
	stats.RTT = s.conn.Stats().RTT
	if s.playing() {
		stats.Delay = s.level.clock.Buffered()
	}
	return stats
}
