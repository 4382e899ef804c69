package anim

// Weights returns the shares of idle, walk, run, sprint and fall in the State,
// which sum to 1. Where a model lacks one, its neighbours stand in.
func (s State) Weights() (weights [5]float32) {
	s.tame()
	ground := 1 - s.Air
	weights[RoleFall-RoleIdle] = s.Air
	if s.Single {
		weights[s.Clip.onFoot()-RoleIdle] += ground * (1 - s.Fade)
		weights[s.PreviousClip.onFoot()-RoleIdle] += ground * s.Fade
		return weights
	}
	slower := RoleIdle
	for slower+1 < RoleSprint && s.Speed >= (slower+1).speed() {
		slower++
	}
	f := unit((s.Speed - slower.speed()) / ((slower + 1).speed() - slower.speed()))
	weights[slower-RoleIdle], weights[slower+1-RoleIdle] = ground*(1-f), ground*f
	return weights
}

// Leading returns the role, from RoleIdle to RoleFall, with the most weight.
func (s State) Leading() Role {
	weights, leading := s.Weights(), 0
	for i, w := range weights {
		if w > weights[leading] {
			leading = i
		}
	}
	return RoleIdle + Role(leading)
}
