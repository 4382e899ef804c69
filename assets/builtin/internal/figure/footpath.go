package figure

// clearance is how high a foot rises straight up, and from how high it comes
// straight down, in metres. It is more than the 2 cm within which a sole counts
// as on the floor.
const clearance = 0.024

// footPath is the left foot's cycle, seen from a body that moves steadily
// forwards. Times are phases, with the foot's contact at 0.
type footPath struct {
	// stride is the ground covered in a cycle, in metres.
	stride float64
	// x and z are where the foot is set down, and yaw how far it is turned out.
	x, z, yaw float64
	// toeOff is when it leaves the ground. It takes rise to gain clearance, and
	// drop to lose it again.
	toeOff, rise, drop float64
	// roll is the foot's pitch from before contact until after toeOff.
	roll curve
	// swing is the way between.
	swing []waypoint
}

// waypoint is a swinging ankle's place and the foot's pitch.
type waypoint struct{ phase, z, y, pitch float64 }

func (f footPath) at(phase float64) legPose {
	switch {
	case phase <= f.toeOff+f.rise:
		return f.grounded(phase)
	case phase >= 1-f.drop:
		return f.grounded(phase - 1)
	}
	return f.swinging(phase)
}

// grounded keeps the foot over one spot of the ground.
func (f footPath) grounded(phase float64) legPose {
	l := planted(f.x, f.z-f.stride*phase, f.yaw, f.roll.at(phase))
	// Each ramp starts at half its mean speed, to soften the knee.
	ramp := func(t float64) float64 { return max(t, 0) * (1 + t) / 2 }
	l.ankle[1] += clearance * (ramp(-phase/f.drop) + ramp((phase-f.toeOff)/f.rise))
	return l
}

// swinging follows a spline that leaves and meets the grounded part at its speed.
func (f footPath) swinging(phase float64) legPose {
	type channels = [5]float64
	of := func(l legPose) channels { return channels{l.ankle[0], l.ankle[1], l.ankle[2], l.pitch, l.bend} }
	type key struct {
		phase        float64
		value, slope channels
	}
	end := func(phase, cycles float64) key {
		const step = 1e-4
		k, next := key{phase: phase + cycles, value: of(f.grounded(phase))}, of(f.grounded(phase+step))
		for c := range next {
			k.slope[c] = (next[c] - k.value[c]) / step
		}
		return k
	}
	keys := []key{end(f.toeOff+f.rise, 0)}
	for _, w := range f.swing {
		keys = append(keys, key{phase: w.phase, value: channels{max(f.x+0.01, legX-0.01), w.y, w.z, w.pitch, 4}})
	}
	keys = append(keys, end(-f.drop, 1))

	var value channels
	for c := range value {
		for i := 1; i < len(keys)-1; i++ {
			keys[i].slope[c] = (keys[i+1].value[c] - keys[i-1].value[c]) / (keys[i+1].phase - keys[i-1].phase)
		}
		i := 0
		for phase > keys[i+1].phase {
			i++
		}
		a, b := keys[i], keys[i+1]
		value[c] = hermite(a.value[c], a.slope[c], b.value[c], b.slope[c], b.phase-a.phase, phase-a.phase)
	}
	return legPose{ankle: vec{value[0], value[1], value[2]}, pitch: value[3], bend: value[4], yaw: f.yaw}
}
