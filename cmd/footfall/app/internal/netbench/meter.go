package netbench

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/client/session"
	"footfall/cmd/footfall/app/internal/stats"
)

// slowest is the speed, in units a second, under which a character is not moving.
const slowest = 0.3 * metre

// meter gathers the measures of one way of drawing, from what it draws alone.
type meter struct {
	speedErrors, pathErrors, delays stats.Series
	slides, ringSlides, jointErrors stats.Series
	backward, flips, rays, agreed   int
	// speeds is the first ring's drawn speed in each frame, for the plot.
	speeds []sampledSpeed
}

type sampledSpeed struct {
	at           time.Duration
	drawn, truly float32 // metres a second
}

// watcher feeds a meter from one viewer's frames.
type watcher struct {
	*meter
	plotted bool
	trails  []trail // by lane
}

func (s *scene) newWatcher(m *meter, plotted bool) watcher {
	return watcher{m, plotted, make([]trail, s.Characters)}
}

// trail is how one character was drawn in the last frame.
type trail struct {
	now     time.Duration
	origin  mgl32.Vec3
	leading anim.Role
	steady  bool
	feet    [2]footprint
}

// watch measures the frame that was drawn at now.
func (w *watcher) watch(s *scene, now time.Duration, proxies []session.Proxy) {
	for _, p := range proxies {
		lane, measured := s.lanes[p.State.Handle]
		if !measured {
			continue
		}
		truly, ok := s.truths[lane].at(p.Time)
		if !ok {
			continue
		}
		w.pathErrors.Add(float64(p.State.Origin.Sub(truly.state.Origin).Len()) / metre * 100)
		w.delays.AddTime(now - p.Time - s.Conditions.RTT/2)

		last := &w.trails[lane]
		velocity := p.State.Origin.Sub(last.origin).Vec2().Mul(1 / float32((now - last.now).Seconds()))
		if w.plotted && lane == 0 && last.now > 0 {
			w.speeds = append(w.speeds, sampledSpeed{p.Time, velocity.Len() / metre, truly.velocity.Len() / metre})
		}
		if truly.steady && last.steady {
			w.watchSteady(last, p, velocity, truly.velocity)
		}
		w.watchFeet(s, last, p, s.truths[lane].routine, truly.steady && truly.velocity.Len() > slowest)
		last.now, last.origin, last.leading, last.steady = now, p.State.Origin, p.State.Anim.Leading(), truly.steady
	}
}

func (w *watcher) watchSteady(last *trail, p session.Proxy, velocity, truly mgl32.Vec2) {
	if p.State.Anim.Leading() != last.leading {
		w.flips++
	}
	if truly.Len() < slowest {
		return
	}
	w.speedErrors.Add(float64(velocity.Len()/truly.Len() - 1))
	if velocity.Dot(truly) < 0 {
		w.backward++
	}
}

func (w *watcher) watchFeet(s *scene, last *trail, p session.Proxy, doing routine, striding bool) {
	if !striding || doing != straight && doing != ring {
		last.feet[0].forget()
		last.feet[1].forget()
		return
	}
	slides := &w.slides
	if doing == ring {
		slides = &w.ringSlides
	}
	s.Model.Rig.Pose(p.State.Anim, &s.pose)
	for foot := range last.feet {
		if step, stepped := last.feet[foot].follow(s.soles[foot], &s.pose, p.State.Origin.Mul(1.0/metre)); stepped {
			slides.Add(float64(step.travel) * 100)
		}
	}
}

func (m *meter) figures(name string) Figures {
	return Figures{
		Name: name, SpeedError: m.speedErrors.RMS(), PathError: m.pathErrors.Percentile(99), BackwardFrames: m.backward,
		Delay: m.delays.Mean(), GaitFlips: m.flips, JointError: m.jointErrors.Percentile(99),
		HitAgreement: stats.Ratio(float64(m.agreed), float64(m.rays)), Rays: m.rays,
		FootSlide: m.slides.Percentile(50), FootSlideP95: m.slides.Percentile(95), RingSlide: m.ringSlides.Percentile(50), Steps: len(m.slides),
	}
}
