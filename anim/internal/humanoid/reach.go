package humanoid

import "footfall/anim/internal/geom"

// bendTo returns the rotations of a limb's two bones that take its end towards a
// target. Its front stays as near as it can to that of some others. A knee comes
// out at the front, for a fold of 1, and an elbow at the back, for -1.
func (p *posing) bendTo(l *Limb, target geom.Vec, like *Bones, fold float32) (upper, lower geom.Quat) {
	span := target.Sub(p.places[l.Root])
	axis := span.Unit()
	front := like.Upper.Rotate(geom.Forward()).Add(like.Lower.Rotate(geom.Forward()))
	front = geom.Between(like.Reach(), axis).Rotate(front).Across(axis).Unit()
	if l.Mid == 0 {
		return hanging(axis, front), hanging(axis, front)
	}
	a, b := p.lengths(l)
	reach := geom.Clamp(span.Len(), geom.Abs(a-b)+1e-3, a+b)
	along := (a*a - b*b + reach*reach) / (2 * reach)
	middle := axis.Mul(along).Add(front.Mul(fold * geom.Sqrt(a*a-along*along)))
	hinge := front.Cross(axis)
	rest := axis.Mul(reach).Sub(middle)
	return hanging(middle, middle.Cross(hinge)), hanging(rest, rest.Cross(hinge))
}

// poseLeg puts the ankle where the pose has it, in proportion, so that a foot on
// the floor stays on it whatever the lengths of thigh and shin.
func (p *posing) poseLeg(side int) {
	l, leg := &p.Legs[side], &p.pose.Legs[side]
	target := leg.Ankle.Mul(p.build.leg).Add(p.build.under(side, p.pose.Pelvis))
	for _, point := range p.build.soles[side] {
		if l.Tip != 0 {
			target.Z = max(target.Z, -leg.End.Rotate(point).Z)
		}
	}
	upper, lower := p.bendTo(l, target, &leg.Bones, 1)
	p.turn(l.Root, upper.Mul(l.rest[0].Inverse()))
	p.turn(l.Mid, lower.Mul(l.rest[1].Inverse()))
	p.turn(l.Tip, leg.End.Mul(l.rest[2].Inverse()))
	p.turn(p.toes[side], leg.Toe.Mul(l.rest[2].Inverse()))
	if span := target.Sub(p.places[l.Root]); l.Mid == 0 && span.Len() < p.build.leg {
		p.place(l.Root, target.Sub(span.Unit().Mul(p.build.leg))) // with no knee, it draws up into the body
	}
}

// widen swings a hanging arm out, as far as this body is broader than a slim one.
func (p *posing) widen(side int) {
	const slim = 8 // degrees from the vertical that any clip leaves
	arm, chest := &p.pose.Arms[side], p.pose.Chest
	way := chest.Inverse().Mul(arm.Upper).Rotate(geom.Down())
	out := geom.Heading(geom.Sqrt(1-way.Y*way.Y), way.Y*outwards(side))
	// One that is out already needs less, and one that is raised needs none.
	extra := geom.Clamp(p.build.spread-slim, 0, max(p.build.spread+2*slim-out, 0)) * geom.Ease(0.3-1.4*way.Z)
	axis := way.Cross(geom.Left()).Unit().Mul(outwards(side))
	q := geom.About(chest.Rotate(axis), extra)
	arm.Upper, arm.Lower, arm.End = q.Mul(arm.Upper), q.Mul(arm.Lower), q.Mul(arm.End)
}

// hold brings the right hand in front of the chest, and the left to the same
// weapon. A weapon is the same size for all, so short arms hold it further back
// and nearer the middle.
func (p *posing) hold() {
	arms, b := &p.pose.Arms, &p.build
	shoulders := p.places[p.Arms[Left].Root].Mix(p.places[p.Arms[Right].Root], 0.5)
	grip := arms[Right].Wrist.Mul(b.arm / arms[Right].Length)
	grip.X = max(grip.X, min(b.breast+0.05, 0.75*b.arm))
	apart := arms[Left].Wrist.Sub(arms[Right].Wrist)
	var targets [2]geom.Vec
	if apart.Len() > 0.5 { // one hand is free
		targets = [2]geom.Vec{shoulders.Add(arms[Left].Wrist.Mul(b.arm / arms[Left].Length)), shoulders.Add(grip)}
	}
	for f := float32(0); apart.Len() <= 0.5 && f < 1; f += 1.0 / 32 {
		targets[Right] = shoulders.Add(geom.V(grip.X, grip.Y*(1-0.8*f), grip.Z))
		targets[Left] = targets[Right].Add(geom.V(apart.X*(1-0.75*f), apart.Y, apart.Z))
		if targets[Left].Sub(p.places[p.Arms[Left].Root]).Len() < 0.98*b.arm {
			break
		}
	}
	for side := range arms {
		arms[side].Upper, arms[side].Lower = p.bendTo(&p.Arms[side], targets[side], &arms[side].Bones, -1)
	}
}

// straighten takes a share of the forward lean out of the trunk, with the arms.
func (p *Pose) straighten(share float32) {
	undo := func(q geom.Quat) geom.Quat {
		top := q.Rotate(geom.Up())
		return geom.Pitch(-share * geom.Heading(top.Z, top.X))
	}
	chest := undo(p.Chest)
	p.Pelvis, p.Waist, p.Chest = undo(p.Pelvis).Mul(p.Pelvis), undo(p.Waist).Mul(p.Waist), chest.Mul(p.Chest)
	for side := range p.Arms {
		a := &p.Arms[side]
		a.Bones, a.Collar = Bones{chest.Mul(a.Upper), chest.Mul(a.Lower), chest.Mul(a.End)}, chest.Mul(a.Collar)
	}
}

// squareUp faces the chest forward, and points both arms the way that the right hand does.
func (p *Pose) squareUp() {
	unturn := func(q geom.Quat) geom.Quat { return geom.Yaw(-q.Twist(geom.Up())).Mul(q) }
	p.Waist, p.Chest = unturn(p.Waist), unturn(p.Chest)
	ahead := p.Arms[Right].End
	for side := range p.Arms {
		p.Arms[side].Bones, p.Arms[side].Collar = Bones{ahead, ahead, ahead}, p.Chest
	}
}

// poseArm shares the hand's roll along the forearm, so that no wrist is wrung.
func (p *posing) poseArm(side int) {
	l, arm := &p.Arms[side], &p.pose.Arms[side]
	if l.Mid == 0 {
		p.turn(l.Root, geom.Between(arm.Upper.Rotate(geom.Down()), arm.Reach()).Mul(arm.Upper).Mul(l.rest[0].Inverse()))
		return
	}
	p.turn(l.Root, arm.Upper.Mul(l.rest[0].Inverse()))
	lower := geom.Between(arm.Upper.Rotate(geom.Down()), arm.Lower.Rotate(geom.Down())).Mul(arm.Upper)
	// The neutral pose may have a roll of its own, at which the skin is smooth.
	roll := lower.Inverse().Mul(arm.End).Mul(l.rest[2].Inverse()).Mul(l.rest[1]).Twist(geom.Up())
	rolled := func(share float32) geom.Quat { return lower.Mul(geom.Yaw(roll * share)).Mul(l.rest[1].Inverse()) }
	p.turn(l.Tip, arm.End.Mul(l.rest[2].Inverse()))
	if len(p.build.twists[side]) == 0 {
		p.turn(l.Mid, rolled(0.5))
		return
	}
	p.turn(l.Mid, rolled(0.15))
	for _, joint := range p.build.twists[side] {
		p.turn(joint, rolled(max(share(p.tree[joint].at, p.middle(l), l.end), 0.15)))
	}
}
