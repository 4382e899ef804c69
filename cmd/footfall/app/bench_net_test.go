package app

import (
	"testing"

	"footfall/cmd/footfall/app/internal/netbench"
)

// The benchmark runs in simulated time, so its figures do not depend on the machine.
func TestWhatIsDrawnIsWhatIsThere(t *testing.T) {
	for _, c := range []struct {
		link   []string
		target netbench.Figures
		bits   float64
	}{
		{[]string{"--rtt", "100ms", "--jitter", "30ms", "--loss", "0.02"},
			netbench.Figures{SpeedError: 0.02, PathError: 3, Delay: 110, JointError: 1, HitAgreement: 0.999, FootSlide: 2}, 64},
		{[]string{"--rtt", "200ms", "--jitter", "60ms", "--loss", "0.1"},
			netbench.Figures{SpeedError: 0.06, PathError: 10, Delay: 200, JointError: 2, HitAgreement: 0.995, FootSlide: 2}, 80},
	} {
		t.Run(c.link[1], func(t *testing.T) {
			t.Parallel()
			got := decode[netbench.Result](t, "speed_error_rms path_error_p99_cm backward_frames delay_ms gait_flips foot_slide_cm "+
				"joint_error_p99_cm hit_agreement bits_per_character", append([]string{"bench", "net", "--length", "16s"}, c.link...)...)
			if !meets(got.Figures, c.target) || got.Bits > c.bits || got.Steps < 300 || got.Rays < 3000 {
				t.Errorf("got %+v and %.1f bits, want at least %+v", got.Figures, got.Bits, c.target)
			}
			local, arrival, chaser, positionOnly := got.Others[0], got.Others[1], got.Others[2], got.Others[3]
			if local.GaitFlips != 0 || local.FootSlide > c.target.FootSlide {
				t.Errorf("cl_gait local: %+v", local)
			}
			if arrival.SpeedError < 0.1 || arrival.GaitFlips == 0 || arrival.FootSlide < 5 ||
				chaser.BackwardFrames == 0 || chaser.PathError < 10 || positionOnly.HitAgreement > 0.9 || positionOnly.JointError < 10 {
				t.Errorf("the baselines pass, so the measures are blind: %+v", got.Others[1:])
			}
		})
	}
}

func meets(got, target netbench.Figures) bool {
	return got.SpeedError <= target.SpeedError && got.PathError <= target.PathError && got.Delay <= target.Delay &&
		got.JointError <= target.JointError && got.HitAgreement >= target.HitAgreement && got.FootSlide <= target.FootSlide &&
		got.BackwardFrames == 0 && got.GaitFlips == 0
}
