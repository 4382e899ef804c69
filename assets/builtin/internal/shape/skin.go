package shape

// maxJoints is the most joints that a skeleton may have.
const maxJoints = 24

// Skin holds each joint's weight on a point. The zero Skin is for a prop.
type Skin [maxJoints]float64

// On returns the skin that follows one joint alone.
func On(joint int) (s Skin) {
	s[joint] = 1
	return s
}

// Mix blends from s, at 0, to other, at 1.
func (s Skin) Mix(other Skin, t float64) Skin {
	for i := range s {
		s[i] += (other[i] - s[i]) * t
	}
	return s
}

// Ease rises smoothly from 0 to 1 as x goes from one value to another, which
// may be the smaller.
func Ease(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// Bind gives every corner the skin for its position.
func (p Part) Bind(skin func(Vec) Skin) Part {
	return p.each(func(c *Corner) { c.Skin = skin(c.At) })
}

// Fix binds the whole part to one joint.
func (p Part) Fix(joint int) Part {
	return p.Bind(func(Vec) Skin { return On(joint) })
}
