// Package netbench measures whether what a client draws is what is there. It
// runs the real server and real sessions over a bad link, and holds the drawn
// positions and skinned soles against the server's own record.
package netbench

import (
	"fmt"
	"io"
	"time"

	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/link"
	"footfall/net/sim"
)

// Bench describes a run.
type Bench struct {
	Library    *library.Library
	Classes    []sim.Class
	Model      *model.Model
	Conditions link.Conditions
	Seed       uint64
	// Characters is how many move in view.
	Characters int
	// Bandwidth is the bytes a second that each link carries from the host, or 0 for any number.
	Bandwidth int
	// Download adds a guest who downloads all the while. All links then share one
	// Bandwidth, by default 10 Mbit/s.
	Download bool
	// Stall is how long the host's process stops, every five seconds or so.
	Stall time.Duration
	// Length is how long is measured.
	Length time.Duration
	// QUIC runs in real time over loopback, with the bad link underneath QUIC,
	// in place of the seeded model of it.
	QUIC bool
}

// Figures are the measures of one way of drawing. docs/netcode.md defines them.
type Figures struct {
	Name           string  `json:"name"`
	SpeedError     float64 `json:"speed_error_rms"`
	PathError      float64 `json:"path_error_p99_cm"`
	BackwardFrames int     `json:"backward_frames"`
	Delay          float64 `json:"delay_ms"`
	GaitFlips      int     `json:"gait_flips"`
	JointError     float64 `json:"joint_error_p99_cm"`
	HitAgreement   float64 `json:"hit_agreement"`
	Rays           int     `json:"rays"`
	// Only the game and the server that tests capsules are taken to the firing range.
	Shots          int     `json:"shots,omitzero"`
	PixelAgreement float64 `json:"pixel_agreement,omitzero"`
	FootSlide      float64 `json:"foot_slide_cm"`
	FootSlideP95   float64 `json:"foot_slide_p95_cm"`
	RingSlide      float64 `json:"foot_slide_ring_cm"`
	Steps          int     `json:"steps"`
}

// Result holds the game's figures, and the others beside them.
type Result struct {
	Figures
	Bits float64 `json:"bits_per_character"`
	Traffic
	Rockets
	Dodging
	// Others are the game with cl_gait local, and the baselines.
	Others []Figures `json:"others"`

	plot plot
}

// Run plays the scene twice, to measure its motion and to shoot at it, and then
// one of sudden changes.
func (b Bench) Run() (Result, error) {
	result, err := b.runMotion()
	if err != nil {
		return Result{}, err
	}
	if result.Dodging, err = b.runDodges(); err != nil {
		return Result{}, err
	}
	shots, err := b.runRange()
	capsules := result.Figures
	capsules.Name = "capsules alone"
	result.judge(shots.game, shots.pixels)
	capsules.judge(shots.capsules, shots.capsulePixels)
	result.Others, result.Rockets = append(result.Others, capsules), shots.rockets
	return result, err
}

// judge adds the figures of the firing range. Hits agree only as far as both the
// damage and the rays say.
func (f *Figures) judge(shots tally, pixels float64) {
	f.Shots, f.PixelAgreement = shots.shots, pixels
	f.HitAgreement = min(f.HitAgreement, stats.Ratio(float64(shots.agreed), float64(shots.shots)))
}

func (b Bench) runMotion() (Result, error) {
	s := b.newScene()
	defer s.close()
	if err := s.open(); err != nil {
		return Result{}, err
	}
	if err := s.run(); err != nil {
		return Result{}, err
	}
	var bits, updates int64
	for _, v := range s.viewers {
		// A shot that the server never tested is one that it did not agree with.
		v.watcher.rays += len(v.shots) * raysEach
		bits, updates = bits+v.session.NetStats().MovingBits, updates+v.session.NetStats().MovingUpdates
	}
	// That server differs from the game only in its shots.
	positionOnly := s.game
	positionOnly.jointErrors, positionOnly.rays, positionOnly.agreed = s.positionOnly.jointErrors, s.positionOnly.rays, s.positionOnly.agreed
	return Result{
		Figures: s.game.figures("Footfall"), Bits: stats.Ratio(float64(bits), float64(updates)),
		Traffic: s.traffic(),
		Others: []Figures{s.localGait.figures("cl_gait local"), s.arrival.figures("arrival times"),
			s.chaser.figures("chaser"), positionOnly.figures("position rewind")},
		plot: plot{game: s.game.speeds, baseline: s.arrival.speeds},
	}, nil
}

// WriteText implements the app's report.
func (r Result) WriteText(w io.Writer) {
	row := func(key, format string, value func(Figures) float64) {
		fmt.Fprint(w, key)
		for _, f := range append([]Figures{r.Figures}, r.Others...) {
			if f.Shots == 0 && (key == "shots" || key == "pixel_agreement") {
				fmt.Fprint(w, "\t-")
				continue
			}
			fmt.Fprintf(w, "\t"+format, value(f))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprint(w, "\t", r.Name)
	for _, f := range r.Others {
		fmt.Fprint(w, "\t", f.Name)
	}
	fmt.Fprintln(w)
	row("speed_error_rms", "%.4f", func(f Figures) float64 { return f.SpeedError })
	row("path_error_p99_cm", "%.2f", func(f Figures) float64 { return f.PathError })
	row("backward_frames", "%.0f", func(f Figures) float64 { return float64(f.BackwardFrames) })
	row("delay_ms", "%.0f", func(f Figures) float64 { return f.Delay })
	row("gait_flips", "%.0f", func(f Figures) float64 { return float64(f.GaitFlips) })
	row("joint_error_p99_cm", "%.2f", func(f Figures) float64 { return f.JointError })
	row("hit_agreement", "%.4f", func(f Figures) float64 { return f.HitAgreement })
	row("rays", "%.0f", func(f Figures) float64 { return float64(f.Rays) })
	row("shots", "%.0f", func(f Figures) float64 { return float64(f.Shots) })
	row("pixel_agreement", "%.4f", func(f Figures) float64 { return f.PixelAgreement })
	row("foot_slide_cm", "%.2f", func(f Figures) float64 { return f.FootSlide })
	row("foot_slide_p95_cm", "%.2f", func(f Figures) float64 { return f.FootSlideP95 })
	row("foot_slide_ring_cm", "%.2f", func(f Figures) float64 { return f.RingSlide })
	row("steps", "%.0f", func(f Figures) float64 { return float64(f.Steps) })
	r.Dodging.writeText(w)
	fmt.Fprintf(w, "bits_per_character\t%.1f\n", r.Bits)
	fmt.Fprintf(w, "rocket_error_p95_cm\t%.1f\nown_rocket_error_p95_cm\t%.1f\nrockets\t%d\n", r.RocketError, r.OwnRocketError, r.Blasts)
	r.Traffic.writeText(w)
}
