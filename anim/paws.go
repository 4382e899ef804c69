package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

const (
	// A foot rises straight up to pawClearance metres, and comes straight down from there,
	// each in pawEdge of a cycle.
	pawClearance, pawEdge = 0.03, 0.025
	// A quadruped that stands turns its feet by at most pawSwing leg lengths a second, and
	// treads pawTread cycles a second to do that or to bring them back into line.
	pawSwing, pawTread = 2.2, 3
	// mostHurry is the most, in cycles, that one step adds to keep paws within reach.
	mostHurry = 0.15
)

// pawStep is where a gait has a paw's joint, along the hips' axes.
type pawStep struct {
	at geom.Vec
	// height is that of its sole, and curl the degrees by which it is tipped about its toe.
	height, curl float32
	// since is the phase from the middle of its stance, and sweep the metres that a cycle carries it back.
	since, sweep float32
}

// planted returns where the paw would be, were it on the floor.
func (s pawStep) planted(stance geom.Vec) geom.Vec {
	return geom.V(stance.X-s.since*s.sweep, stance.Y, 0)
}

// bearing is 1 for a foot that is on the floor, and 0 for one well clear of it.
func (s pawStep) bearing() float32 { return geom.Ease(1.25 - s.height/(4*pawClearance)) }

// steps returns where each paw is. A planted one moves back by a stride in a cycle.
func (q *paws) steps(s *State) (steps [pawCount]pawStep) {
	pace, stepping := q.pace(s.Speed), unit(s.Speed/setOff)
	sweep, raised, down := pace.stride*stepping, max(stepping, s.Turn), pace.duty/2+pawEdge
	for i := range steps {
		since := turn(s.Phase - pace.middles[i])
		x, height, curl := -since, pawClearance*unit((geom.Abs(since)-pace.duty/2)/pawEdge), float32(0)
		if geom.Abs(since) > down {
			// It trails a little as it leaves, and reaches ahead before it lands.
			f := wrap(since-down) / (1 - 2*down)
			x = down * (2*geom.Ease(f) - 1 + 3.5*f*(1-f)*(2*f-1))
			height += pace.lift * 4 * f * (1 - f)
			curl = 65 * geom.Ease(4*f) * geom.Ease(2-2.4*f)
		}
		steps[i] = pawStep{q.legs[i].stance.Add(geom.V(x*sweep, 0, height*raised)), height * raised, curl * stepping, since, sweep}
	}
	return steps
}

// pawState points to what a State keeps of one foot.
type pawState struct {
	ground, pivot *float32
	held          *[2]float32
}

func (s *State) paw(leg int) pawState {
	if leg < foreLeft {
		return pawState{&s.Feet[leg], &s.Pivot[leg], &s.Held[leg]}
	}
	return pawState{&s.Fore.Feet[leg-foreLeft], &s.Fore.Pivot[leg-foreLeft], &s.Fore.Held[leg-foreLeft]}
}

func (p pawState) offset() geom.Vec { return geom.V(p.held[0], p.held[1], 0) }

// movePaws turns the body and advances the phase, as moveLegs does for two legs.
func (a *Animator) movePaws(r *Rig, moved geom.Vec, dt float32) {
	s := &a.State
	before, phase := s.LegYaw, s.Phase
	if moved.Len() > resting*dt/4 {
		a.moveLegs(r, moved, dt)
		s.Phase = wrap(s.Phase + a.hurry(r.paws, turn(s.Phase-phase)))
		s.Curve = 0 // holding the feet takes up a bend
		s.Bank = settle(s.Bank, geom.Clamp(leanInto(arc(before, s.LegYaw)/dt, s.Speed)/3, -15, 15), 0.25, dt)
		return
	}
	twist := geom.Abs(arc(s.LegYaw, s.Yaw))
	treads := twist > standingTwist || s.Turn > 0 && twist > 2 || s.Speed > 0
	for leg := range pawCount {
		treads = treads || s.paw(leg).offset().Len() > untidy || geom.Abs(*s.paw(leg).pivot) > askew
	}
	s.Turn, s.Bank = fade(s.Turn, treads, dt/turnTime), settle(s.Bank, 0, 0.25, dt)
	s.turnHips(s.Yaw, s.Turn*pawSwing*r.paws.length/r.paws.radius*radian*dt)
	s.Phase = wrap(s.Phase + s.Turn*pawTread*dt)
}

// hurry returns what to add to an advance of the phase for every paw to be picked up
// before it is left out of reach, as one would be in a sudden start.
func (a *Animator) hurry(q *paws, advance float32) (extra float32) {
	s, way := &a.State, float32(1)
	if advance < 0 {
		way = -1
	}
	pace := q.pace(s.Speed)
	for leg, middle := range pace.middles {
		lag := -way*s.paw(leg).held[0] - 0.05*q.length
		left := pace.duty/2 + pawEdge - way*turn(s.Phase-middle)
		if !a.clear[leg] && lag > 0 && left > 0 {
			extra = max(extra, min(way*advance*lag/max(left*pace.stride-lag, 0.01), left))
		}
	}
	return way * min(extra, mostHurry)
}

// holdPaws keeps each planted paw where it was, through whatever movement and turning the
// phase has not paid for, and lets it catch up in the air. It returns the paws' steps.
func (a *Animator) holdPaws(r *Rig, was State, moved geom.Vec, dt float32) [pawCount]pawStep {
	s, q := &a.State, r.paws
	turned, travel := arc(was.LegYaw, s.LegYaw), geom.Yaw(-s.LegYaw).Rotate(moved)
	round := geom.Yaw(-turned)
	steps, before := q.steps(s), q.steps(&was)
	for leg, step := range steps {
		kept, wasClear := s.paw(leg), a.clear[leg]
		held, pivot := kept.offset(), *kept.pivot
		a.clear[leg] = step.height > touching || s.Air > 0.04
		// A paw that lands or leaves during the step counts as planted for the whole of it.
		from, to, stance := before[leg], step, q.legs[leg].stance
		if advance := turn(to.since - from.since); wasClear {
			from.since = to.since - advance
		} else {
			to.since = from.since + advance
		}
		slip := to.planted(stance).Sub(round.Rotate(from.planted(stance))).Add(travel)
		switch {
		case wasClear && a.clear[leg] || was.Air > 0.04:
			held, pivot = shorten(held, 2.5*shuffleSpeed*dt), approach(pivot, 0, 1.5*shuffleTurn*dt)
		// The slack leaves steady motion nothing to send.
		case held != geom.Vec{} || turned != 0 || slip.Len() > 0.02*moved.Len()+0.02*dt:
			held, pivot = round.Rotate(held).Sub(slip), geom.Clamp(pivot-turned, -mostPivot, mostPivot)
		}
		held = shorten(held, max(held.Len()-min(mostHeld, 0.6*q.length), 0))
		*kept.held, *kept.pivot, steps[leg].at = [2]float32{held.X, held.Y}, pivot, step.at.Add(held)
	}
	return steps
}

// findPawsGround moves the height under each paw towards the ground's.
func (s *State) findPawsGround(r *Rig, m *Motion, steps [pawCount]pawStep, rose, dt float32) {
	floor := turnedGround{m.Ground, geom.Yaw(s.LegYaw)}
	for leg, step := range steps {
		ground := s.paw(leg).ground
		if m.Ground == nil || m.InAir {
			*ground = approach(*ground, 0, 3*dt)
			continue
		}
		height, ok := floor.height(step.at.Add(r.paws.legs[leg].toe))
		if !ok {
			height = 0
		}
		// A planted foot is on the ground at once. A swinging one has time.
		rate := mix(2+s.Speed, 5+2*s.Speed, step.bearing())
		*ground = geom.Clamp(approach(*ground-rose, height, rate*dt), -mostStep, mostStep)
	}
}

// plantPaws sets the trunk over the ground, turns the head to the aim, and puts the paws
// where the gait wants them, by weight.
func (r *Rig) plantPaws(p body.Pose, s *State, e *effects, weight float32) {
	q, alive := r.paws, 1-e.death
	if q.neck != 0 {
		half := geom.Yaw(geom.Clamp(arc(s.LegYaw, s.Yaw), -70, 70) * alive / 2).Mul(geom.Pitch(geom.Clamp(s.Pitch+e.lean-e.kick, -50, 50) * alive / 2))
		p.Rotate(q.neck, half)
		p.Rotate(p.Head, half)
	}
	if weight == 0 {
		return
	}
	hind, fore := (s.Feet[0]+s.Feet[1])/2, (s.Fore.Feet[0]+s.Fore.Feet[1])/2
	tilt := geom.Pitch(-geom.Clamp(geom.Heading(q.wheelbase, fore-hind), -35, 35) * weight)
	crouch := q.pace(s.Speed).crouch*unit(s.Speed/setOff) + q.length*(0.2*s.dip()+0.11*e.buckle+0.25*geom.Ease(s.Crouch))
	centre := q.legs[hindLeft].hip.Mix(q.legs[foreRight].hip, 0.5)
	rise := min((hind+fore)/2, mostRise) - min(crouch, 0.45*q.length)
	p.Move(0, tilt.Mul(geom.About(geom.Forward(), s.Bank*weight)), centre, centre.Add(geom.V(0, 0, rise*weight)))

	steps := q.steps(s)
	// It comes down for a paw to reach, but however many crouches add up, keeps its belly off the floor.
	sink, room := float32(0), q.length/4
	for leg := range steps {
		kept := s.paw(leg)
		steps[leg].at = steps[leg].at.Add(geom.V(kept.held[0], kept.held[1], *kept.ground))
		sink = max(sink, q.legs[leg].lack(p, steps[leg].at)*steps[leg].bearing())
		room = min(room, p.At(q.legs[leg].Root).Z-*kept.ground-q.legs[leg].hip.Z/2)
	}
	shift(p, geom.V(0, 0, -min(sink, room)*weight))
	for leg, step := range steps {
		l, pivot := &q.legs[leg], geom.Yaw(*s.paw(leg).pivot)
		// The lower the body, the less room there is to swing a paw.
		cramped := unit(2 - 2*(p.At(l.Root).Z-*s.paw(leg).ground)/l.hip.Z)
		step.at.Z -= cramped * max(step.height-2*pawClearance, 0)
		curl := tilt.Mul(pivot).Mul(geom.Pitch(step.curl * (1 - cramped/2)))
		at := step.at.Add(pivot.Rotate(l.toe)).Sub(curl.Rotate(l.toe))
		l.place(p, p.At(l.paw).Mix(at, weight), geom.Rotation(&p.World[l.paw]).Mix(curl.Mul(l.flat), weight), weight)
	}
}

// lack returns how far the trunk must come down for the paw to be at a place.
func (l *pawLeg) lack(p body.Pose, at geom.Vec) float32 {
	if l.Mid == 0 {
		return 0
	}
	return shortfall(p.At(l.Root).Sub(at), 0.97*l.reach)
}

// place takes the paw's joint to a place and a rotation. By weight, the leg bends
// as it does standing, rather than as its clip has it.
func (l *pawLeg) place(p body.Pose, at geom.Vec, turned geom.Quat, weight float32) {
	if l.Mid != 0 {
		hip, standing := p.At(l.Root), l.hip.Sub(l.stance)
		// A knee moves a long way at either end of its range, and would snap.
		span := hip.Sub(at).Len()
		at = at.Add(hip.Sub(at).Unit().Mul((span - geom.Clamp(span, 0.4*l.reach, max(0.98*l.reach, standing.Len()))) * weight))
		up, swing := hip.Sub(at), geom.Between(standing, hip.Sub(at))
		// The hock straightens with the leg, and folds with it.
		fold := geom.Clamp((l.reach-up.Len())/max(l.reach-standing.Len(), 0.02*l.reach), 0, 2)
		hock := up.Unit().Mix(swing.Rotate(l.hock).Unit(), min(fold, geom.Sqrt(fold)))
		hock = p.At(l.Tip).Sub(p.At(l.paw)).Unit().Mix(hock, weight).Unit().Mul(l.hock.Len())
		knee := p.At(l.Mid).Sub(hip).Across(p.At(l.Tip).Sub(hip).Unit()).Unit()
		p.Bend(l.Limb, at.Add(hock), knee.Mix(geom.Between(standing.Sub(l.hock), up.Sub(hock)).Rotate(l.knee), weight))
		p.Rotate(l.Tip, geom.Between(p.At(l.paw).Sub(p.At(l.Tip)), at.Sub(p.At(l.Tip))))
		at = p.At(l.paw)
	}
	p.Move(l.paw, turned.Mul(geom.Rotation(&p.World[l.paw]).Inverse()), p.At(l.paw), at)
}
