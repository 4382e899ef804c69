package wire

import (
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// An entity is steady for a client that has a sample of its present course. A
// snapshot only names it, as part of a run of slots, and the client works its row out.

const (
	runGapOrder    = 1
	runLengthOrder = 0
	// steadyBits is about what naming one costs.
	steadyBits = 3
)

// isSteady reports whether a client can work out the present row of a slot.
func (e *SnapshotWriter) isSteady(slot uint16) bool {
	b, since := &e.baselines[slot], e.history.courses[slot]
	return b.shown && since != 0 && b.acked >= since && b.unacked < patience
}

// writeRuns writes the steady ones among entities in slot order.
func writeRuns(w *bits.Writer, sorted []chosen) {
	var next uint16
	for i := 0; i < len(sorted); i++ {
		if !sorted[i].steady {
			continue
		}
		first := sorted[i].slot
		for i+1 < len(sorted) && sorted[i+1].steady && sorted[i+1].slot == sorted[i].slot+1 {
			i++
		}
		w.Flag(true)
		w.Unsigned(uint64(first-next), runGapOrder)
		w.Unsigned(uint64(sorted[i].slot-first), runLengthOrder)
		next = sorted[i].slot + 1
	}
}

// readRuns takes each steady entity on from the last that was heard of it.
func (d *SnapshotReader) readRuns(r *bits.Reader, s *Snapshot) (known bool) {
	for slot, start := 0, r.Position(); !r.Ended() && r.Flag(); start = r.Position() {
		slot += r.Below(shared.MaxEntities-slot, runGapOrder)
		for end := slot + 1 + r.Below(shared.MaxEntities-slot, runLengthOrder); slot < end; slot++ {
			if slot >= len(d.tracks) {
				return false
			}
			t := &d.tracks[slot]
			last, _ := t.asOf(s.Tick - 1)
			if last < 0 {
				return false
			}
			var row table.Row
			copy(row[:], t.row(last))
			d.entities.Advance(&row, int64(t.tick(last)), int64(s.Tick))
			d.addSample(s, uint16(slot), &row, r.Position()-start)
			start = r.Position()
		}
	}
	return true
}
