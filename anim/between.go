package anim

// Between is Lerp for a character that has this Rig. It also keeps planted feet still.
//
// The place that a gait has for a foot does not follow the speed evenly, but Held is mixed
// evenly. So a foot that is in one place at both ends would swing away and back between them.
func (r *Rig) Between(a, b State, f float32) State {
	s := Lerp(a, b, f)
	if f <= 0 || f >= 1 || a.Speed == b.Speed && a.Turn == b.Turn && a.Curve == b.Curve || r.plan != Biped {
		return s
	}
	feetAsIn := func(end *State) [2]footing {
		at := s
		at.Speed, at.Turn, at.Curve = end.Speed, end.Turn, end.Curve
		at.tame()
		feet, _ := r.footings(&at)
		return feet
	}
	before, now, after := feetAsIn(&a), feetAsIn(&s), feetAsIn(&b)
	for side := range now {
		held := s.held(side).Add(before[side].toe.Mix(after[side].toe, f).Sub(now[side].toe))
		s.Held[side] = [2]float32{held.X, held.Y}
		s.Pivot[side] += mix(before[side].yaw, after[side].yaw, f) - now[side].yaw
	}
	return s
}
