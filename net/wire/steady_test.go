package wire

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/net/sim/shared"
)

func TestSteadyMotionCostsAlmostNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const walkers, stop, ackTicks = 16, 160, 6
		speed, cadence := rapid.Float64Range(-8, 8).Draw(t, "speed"), rapid.Float64Range(0.01, 0.04).Draw(t, "cadence")
		first := Tick(rapid.Int64Range(1, lastTick-1000).Draw(t, "first"))
		history := NewHistory()
		w, r := NewSnapshotWriter(0, history), NewSnapshotReader(0, LocalSchema())
		var (
			acks  []Ack
			s     Snapshot
			spent int
		)
		for age := range stop + 10 {
			states, slots := make([]shared.State, walkers), make([]uint16, walkers)
			for i := range states {
				slots[i] = uint16(i + 1)
				gone := float64(min(age, stop))
				states[i] = shared.State{Kind: shared.KindCharacter, Handle: shared.Handle{Slot: slots[i]},
					Origin: mgl32.Vec3{float32(speed * gone), float32(gone * float64(i) / 7)}}
				states[i].Anim.Phase = float32(math.Mod(cadence*gone, 1))
			}
			history.Record(first+Tick(age), states)
			for _, slot := range slots {
				w.Show(slot, true)
			}
			data, _, _ := w.Write(new(Scratch), nil, nil, slots, 1000)
			if err := r.Read(data, &s); err != nil || len(s.Samples) != walkers {
				t.Fatalf("%v, with %d samples", err, len(s.Samples))
			}
			for i, got := range s.Samples {
				off := got.Position.Sub(states[got.State.Handle.Slot-1].Origin)
				if max(mgl32.Abs(off[0]), mgl32.Abs(off[1])) > 1.0/12 {
					t.Fatalf("%d ticks on, it is %v from its place", age, off)
				}
				if age >= 20 && age < stop {
					spent += s.Bits[i]
				}
			}
			acks = append(acks, r.Ack())
			w.Acknowledge(acks[max(age-ackTicks, 0)])
		}
		if each := float64(spent) / walkers / (stop - 20); each > 4 {
			t.Fatalf("an update takes %.1f bits", each)
		}
	})
}
