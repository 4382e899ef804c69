package interp

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

const (
	ms    = time.Millisecond
	tick  = 25 * ms
	frame = 7 * ms
)

// walker is a sample of something that moves one unit a second.
func walker(t time.Duration) Sample[bool] {
	return Sample[bool]{Time: t, Position: mgl32.Vec3{float32(t.Seconds())}}
}

type delivery struct{ stamp, arrival time.Duration }

// viewer plays deliveries back, and keeps where the walker was drawn in each frame.
func viewer(deliveries []delivery, length time.Duration) (drawn []float64, clock *Clock) {
	slices.SortFunc(deliveries, func(a, b delivery) int { return cmp.Compare(a.arrival, b.arrival) })
	var buffer Buffer[bool]
	clock = new(Clock)
	for now := time.Duration(0); now < length; now += frame {
		for len(deliveries) > 0 && deliveries[0].arrival <= now {
			clock.Observe(deliveries[0].stamp, deliveries[0].arrival)
			buffer.Add(walker(deliveries[0].stamp))
			deliveries = deliveries[1:]
		}
		t, _ := clock.Advance(now)
		var x float64
		if span, ok := buffer.At(t); ok {
			x = float64(span.Position()[0])
		}
		drawn = append(drawn, x)
	}
	return drawn, clock
}

func send(length time.Duration, arrivals func(stamp time.Duration) []time.Duration) (deliveries []delivery) {
	for stamp := time.Duration(0); stamp < length; stamp += tick {
		for _, arrival := range arrivals(stamp) {
			deliveries = append(deliveries, delivery{stamp, arrival})
		}
	}
	return deliveries
}

// forwards reports whether the walker never went back by more than rounding.
func forwards(drawn []float64) bool {
	for i := 1; i < len(drawn); i++ {
		if drawn[i] < drawn[i-1]-1e-5 {
			return false
		}
	}
	return true
}

// speedError is the RMS error of the drawn speed from a time on.
func speedError(drawn []float64, from time.Duration) float64 {
	drawn = drawn[from/frame:]
	var sum float64
	for i := 1; i < len(drawn); i++ {
		sum += math.Pow((drawn[i]-drawn[i-1])/frame.Seconds()-1, 2)
	}
	return math.Sqrt(sum / float64(len(drawn)-1))
}

func TestSmoothThroughLossReorderingAndDuplicates(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		drawn, clock := viewer(send(20*time.Second, func(stamp time.Duration) (arrivals []time.Duration) {
			for random.Float64() > 0.05 && (arrivals == nil || random.Float64() < 0.1) {
				arrivals = append(arrivals, stamp+50*ms+time.Duration(random.Int64N(int64(40*ms))))
			}
			return arrivals
		}), 19*time.Second)
		if !forwards(drawn) {
			t.Errorf("seed %d: moved backwards", seed)
		}
		if e := speedError(drawn, 2*time.Second); e > 0.02 {
			t.Errorf("seed %d: speed error %.3f", seed, e)
		}
		if late := 19*time.Second - clock.playback - 50*ms; late > 150*ms {
			t.Errorf("seed %d: drawn %v late", seed, late)
		}
	}
}

func TestRecoversWithinASecond(t *testing.T) {
	for name, arrival := range map[string]func(stamp time.Duration) time.Duration{
		"viewer suspended": func(stamp time.Duration) time.Duration {
			if stamp > 3*time.Second {
				return max(stamp+20*ms, 8*time.Second)
			}
			return stamp + 20*ms
		},
		"latency up 700 ms": func(stamp time.Duration) time.Duration {
			return stamp + 20*ms + 700*ms*min(stamp/(7*time.Second), 1)
		},
		"latency down 700 ms": func(stamp time.Duration) time.Duration {
			return stamp + 720*ms - 700*ms*min(stamp/(8*time.Second), 1)
		},
	} {
		drawn, clock := viewer(send(13*time.Second, func(stamp time.Duration) []time.Duration {
			return []time.Duration{arrival(stamp)}
		}), 12*time.Second)
		if e := speedError(drawn, 9*time.Second); e > 0.02 || !forwards(drawn) {
			t.Errorf("%s: speed error %.3f, in order %v", name, e, forwards(drawn))
		}
		if b := clock.Buffered(); b < 0 || b > 60*ms {
			t.Errorf("%s: %v buffered", name, b)
		}
	}
}

func TestOrderOfArrivalDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ticks := rapid.SliceOfN(rapid.IntRange(0, 200), 1, 150).Draw(t, "ticks")
		var buffer Buffer[bool]
		for _, n := range ticks {
			buffer.Add(walker(time.Duration(n) * tick))
		}
		slices.Sort(ticks)
		ticks = slices.Compact(ticks)
		var kept []int
		for _, s := range buffer.samples {
			kept = append(kept, int(s.Time/tick))
		}
		if want := ticks[max(len(ticks)-capacity, 0):]; !slices.Equal(kept, want) {
			t.Fatalf("kept %v, want %v", kept, want)
		}
	})
}

func TestTeleportSnapsThoughItsPacketIsLost(t *testing.T) {
	var buffer Buffer[bool]
	buffer.Add(Sample[bool]{Time: 0})
	buffer.Add(Sample[bool]{Time: 3 * tick, Position: mgl32.Vec3{1}, State: true, Epoch: 1})
	for now := time.Duration(0); now < 10*tick; now += ms {
		span, _ := buffer.At(now)
		x, arrived := span.Position()[0], now >= 3*tick
		if x != 0 && x != 1 || (x == 1) != arrived || *span.State() != arrived {
			t.Fatalf("at %v drawn at %v with state %v", now, x, *span.State())
		}
	}
}

func TestFirstStepAfterALongRest(t *testing.T) {
	var buffer Buffer[bool]
	buffer.Add(Sample[bool]{Time: 0})
	buffer.Add(Sample[bool]{Time: 10 * time.Second, Position: mgl32.Vec3{4}})
	for at, want := range map[time.Duration]float32{9900 * ms: 0, 10*time.Second - tick/2: 2, 11 * time.Second: 4} {
		if span, _ := buffer.At(at); span.Position()[0] != want {
			t.Errorf("at %v drawn at %v, want %v", at, span.Position()[0], want)
		}
	}
}

func TestRotationTakesTheShortArc(t *testing.T) {
	yaw := func(degrees float32) mgl32.Quat {
		return mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 0, 1})
	}
	span := Between(&Sample[bool]{Rotation: yaw(350)}, &Sample[bool]{Time: tick, Rotation: yaw(10)}, tick/2)
	if facing := span.Rotation().Rotate(mgl32.Vec3{1, 0, 0}); facing[0] < 0.9999 {
		t.Errorf("faces %v", facing)
	}
}
