package netbench

import (
	"fmt"
	"io"
	"slices"
	"time"

	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Dodging is how far feet slide in sudden changes. docs/netcode.md defines the figures.
type Dodging struct {
	SuddenSlide float64 `json:"foot_slide_sudden_cm"`
	WorstSlide  float64 `json:"foot_slide_worst_cm"`
}

func (d Dodging) writeText(w io.Writer) {
	fmt.Fprintf(w, "foot_slide_sudden_cm\t%.2f\nfoot_slide_worst_cm\t%.2f\n", d.SuddenSlide, d.WorstSlide)
}

// dodge is a run from rest, then perhaps a second one another way, and then a stop.
type dodge struct {
	length time.Duration
	speed  float32 // metres a second
	// forward and right are the way of the second run.
	forward, right float32
}

// dodges has one for each lane after the ring's. The last swerves away from the others.
func dodges() []dodge {
	const tap, run = 100 * time.Millisecond, 800 * time.Millisecond
	return []dodge{{tap, 4.75, 0, 0}, {run, 1.5, 0, 0}, {run, 7, 0, 0}, {run, 4.75, -1, 0}, {run, 4.75, 0, -1}}
}

// Each round ends with a half turn on the spot, so that the next leads back.
const dodgeRound = 3500 * time.Millisecond

// command returns what is done at a time after the start. The first run lengthens from
// one pair of rounds to the next, so that it ends at other points of the stride.
func (d dodge) command(at time.Duration) move.Command {
	const timings, second = 6, 600 * time.Millisecond
	round, into := at/dodgeRound, at%dodgeRound
	first := d.length + d.length*(round/2%timings)/(2*timings)
	c := move.Command{Buttons: move.Sprint, Yaw: 180 * (float32(round) + float32(max(into-dodgeRound+turnTime, 0))/float32(turnTime))}
	switch pace := d.speed / sprintPace; {
	case into < first:
		c.Forward = pace
	case into < first+second:
		c.Forward, c.Right = pace*d.forward, pace*d.right
	}
	return c
}

// dodger is the feet of one lane's character.
type dodger struct {
	feet [2]footprint
	// worst has the centimetres of the worst step in each round.
	worst stats.Series
}

// runDodges plays a scene of its own, in which one viewer watches each dodge.
func (b Bench) runDodges() (Dodging, error) {
	kinds := dodges()
	b.Characters, b.Download = ringNPCs+len(kinds), false
	s, dodgers := b.newScene(), make([]dodger, len(kinds))
	defer s.close()
	s.soles = findSoles(s.Model)
	s.beforeTick = func(*sim.World) {
		at := (s.server.Tick() + 1).Time() - startTime
		for i, d := range kinds {
			var c move.Command
			if at >= 0 {
				c = d.command(at)
			}
			s.truths[ringNPCs+i].entity.Drive(shared.Input{Command: c})
		}
	}
	for i := range dodgers { // they stand until their first step, which counts too
		dodgers[i].feet = [2]footprint{{whole: true}, {whole: true}}
	}
	var viewer peer
	viewer.play = func() { s.watchDodgers(&viewer, dodgers) }
	if err := s.host(nil); err != nil {
		return Dodging{}, err
	}
	if err := s.connect(&viewer, 144, nil); err != nil {
		return Dodging{}, err
	}
	err := s.run()
	var result Dodging
	for _, d := range dodgers {
		result.SuddenSlide = max(result.SuddenSlide, d.worst.Mean())
		result.WorstSlide = slices.Max(append(d.worst, result.WorstSlide))
	}
	return result, err
}

func (s *scene) watchDodgers(viewer *peer, dodgers []dodger) {
	viewer.session.Update(s.epoch.Add(s.now), viewer.turnTo(0, 0))
	for _, p := range viewer.session.Proxies() {
		lane := s.lanes[p.State.Handle]
		if lane < ringNPCs || p.Time < startTime-time.Second {
			continue
		}
		d := &dodgers[lane-ringNPCs]
		s.Model.Rig.Pose(p.State.Anim, &s.pose)
		for foot := range d.feet {
			step, ended := d.feet[foot].follow(s.soles[foot], &s.pose, p.State.Origin.Mul(1.0/metre))
			if !ended || p.Time < startTime {
				continue
			}
			round := int((p.Time - startTime) / dodgeRound)
			for len(d.worst) <= round {
				d.worst.Add(0)
			}
			d.worst[round] = max(d.worst[round], float64(step.scuff)*100)
		}
	}
}
