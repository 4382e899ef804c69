package pace

import (
	"testing"
	"time"
)

const budget = time.Second / 30

// play runs frames that cost a fixed time and a time for a full picture's
// pixels. It returns the share of them that were over budget, and that were
// drawn at full size.
func play(r *Resolution, now *time.Time, fixed, pixels time.Duration) (slow, sharp float64) {
	var meter Meter
	const frames = 4000
	for i := range frames {
		frame := fixed + time.Duration(float32(pixels)*r.Scale()*r.Scale())
		if frame > budget*21/20 {
			slow += 1.0 / frames
		}
		if r.Scale() == 1 {
			sharp += 1.0 / frames
		}
		if i%97 == 0 {
			frame += 300 * time.Millisecond
		}
		*now = now.Add(frame)
		if median := meter.Add(frame); median > 0 {
			r.Judge(*now, median, budget)
		}
	}
	return slow, sharp
}

func TestResolutionHoldsTheRateAndComesBack(t *testing.T) {
	var (
		r   Resolution
		now time.Time
	)
	if slow, _ := play(&r, &now, 5*time.Millisecond, 60*time.Millisecond); slow > 0.05 || r.Scale() < 0.69 {
		t.Errorf("%.2f of the frames were slow, ending at scale %v", slow, r.Scale())
	}
	if play(&r, &now, 5*time.Millisecond, 20*time.Millisecond); r.Scale() != 1 {
		t.Errorf("stayed at scale %v once there was time to spare", r.Scale())
	}
}

func TestResolutionStaysSharpUnlessLessHelps(t *testing.T) {
	for _, c := range []struct {
		fixed, pixels time.Duration
		least         float64
	}{{5 * time.Millisecond, 20 * time.Millisecond, 0.999}, {50 * time.Millisecond, 4 * time.Millisecond, 0.97}} {
		var now time.Time
		if _, sharp := play(&Resolution{}, &now, c.fixed, c.pixels); sharp < c.least {
			t.Errorf("%v and %v: only %.2f of the frames were sharp", c.fixed, c.pixels, sharp)
		}
	}
}

func TestResolutionComesBackWhereShowingIsTheCost(t *testing.T) {
	var (
		r   Resolution
		now time.Time
	)
	play(&r, &now, 5*time.Millisecond, 200*time.Millisecond)
	lowest := r.Scale()
	if _, sharp := play(&r, &now, 50*time.Millisecond, 4*time.Millisecond); lowest != leastScale || sharp < 0.6 {
		t.Errorf("fell to %v, and then %.2f of the frames were sharp", lowest, sharp)
	}
}

func TestLateDoesNotFlicker(t *testing.T) {
	const refresh = time.Second / 60
	if Late(false, refresh, refresh) || !Late(false, 2*refresh, refresh) || !Late(true, refresh, refresh) || Late(true, refresh/2, refresh) {
		t.Error("frames at about the refresh rate must keep the answer, and others change it")
	}
}

func TestCapHoldsItsRateThoughSleepsRunOver(t *testing.T) {
	var c Cap
	start := time.Unix(100, 0)
	now := start
	for range 101 {
		now = now.Add(c.Wait(now, 10*time.Millisecond) + 3*time.Millisecond)
	}
	if took := now.Sub(start); took != 1003*time.Millisecond {
		t.Errorf("100 frames took %v", took)
	}
}
