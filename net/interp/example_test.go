package interp_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/interp"
)

func ExampleBuffer() {
	var walker interp.Buffer[string]
	// The packets come out of order.
	walker.Add(interp.Sample[string]{Time: 50 * time.Millisecond, Position: mgl32.Vec3{8, 0, 4}, State: "jumping"})
	walker.Add(interp.Sample[string]{Time: 0, Position: mgl32.Vec3{0, 0, 0}, State: "standing"})

	for _, t := range []time.Duration{25 * time.Millisecond, 50 * time.Millisecond, time.Minute} {
		span, _ := walker.At(t)
		fmt.Println(t, span.Position(), *span.State())
	}
	// Output:
	// 25ms [4 0 2] standing
	// 50ms [8 0 4] jumping
	// 1m0s [28 0 14] jumping
}

// A Clock hears when snapshots arrive, and says which server time to draw.
func ExampleClock() {
	const tick, lag = 25 * time.Millisecond, 40 * time.Millisecond
	var (
		clock       interp.Clock
		sent, shown time.Duration
	)
	for ; sent < 5*time.Second; sent += tick {
		clock.Observe(sent, sent+lag)
		shown, _ = clock.Advance(sent + lag)
	}
	newest := sent - tick
	fmt.Println("behind the newest snapshot:", shown < newest, "but not far:", newest-shown < 4*tick)
	// Output: behind the newest snapshot: true but not far: true
}
