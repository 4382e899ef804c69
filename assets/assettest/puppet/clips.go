package puppet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Clip is a loop that any puppet can perform.
type Clip struct {
	Name    string
	Seconds float64
	pose    func(p *Puppet, phase float64) stance
}

// stance is a pose: the hips' offset, each ankle's from where it stands, and each
// arm's degrees out from hanging and forwards.
type stance struct {
	hips          vec
	ankles        [2]vec
	spread, swing [2]float64
	// turn is the degrees by which the hips and feet face left.
	turn float64
}

// Gait goes at some metres a second, some degrees to the left of forward. The
// faster ones run. Sideways, the hips turn part of the way.
func Gait(name string, speed, heading float64) Clip {
	seconds, duty := 1.0, 0.6
	if speed > 2.5 {
		seconds, duty = 0.6, 0.3
	}
	sin, cos := math.Sincos(mgl64.DegToRad(heading))
	return Clip{name, seconds, func(p *Puppet, phase float64) stance {
		s := stance{hips: vec{0, -0.11 * p.Legs, 0}, spread: [2]float64{12, 12}, turn: 25 * sin}
		for side := range 2 {
			f, reach := math.Mod(phase+0.5*float64(side), 1), speed*seconds*duty
			along, lift := reach*(0.5-f/duty), 0.0
			if f > duty {
				g := (f - duty) / (1 - duty)
				along, lift = -reach/2*math.Cos(math.Pi*g), (0.05+0.05*speed)*math.Sin(math.Pi*g)
			}
			s.ankles[side], s.swing[side] = vec{sin * along, lift, cos * along}, -30*cos*math.Cos(2*math.Pi*f)
		}
		return s
	}}
}

// Idle stands and breathes.
func Idle(name string) Clip {
	return Clip{name, 3, func(_ *Puppet, phase float64) stance {
		spread := 12 + 2*math.Sin(2*math.Pi*phase)
		return stance{hips: vec{0, -0.01, 0}, spread: [2]float64{spread, spread}}
	}}
}

// TPose holds the arms out.
func TPose(name string) Clip {
	return Clip{name, 1, func(*Puppet, float64) stance { return stance{spread: [2]float64{90, 90}} }}
}

// Wave stands and waves a hand.
func Wave(name string) Clip {
	return Clip{name, 2, func(_ *Puppet, phase float64) stance {
		return stance{spread: [2]float64{12, 140 + 25*math.Sin(4*math.Pi*phase)}}
	}}
}

// worlds returns each joint's rotation from the bind pose, and its place.
func (p *Puppet) worlds(s stance) ([]mgl64.Quat, []vec) {
	turns, places := make([]mgl64.Quat, len(p.joints)), make([]vec, len(p.joints))
	about := func(degrees float64, axis vec) mgl64.Quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), axis) }
	hips := about(s.turn, vec{0, 1, 0})
	set := map[int]mgl64.Quat{0: mgl64.QuatIdent(), p.Node["hips"]: hips, p.Node["spine"]: mgl64.QuatIdent()}
	for side, name := range Sides() {
		x := float64(1 - 2*side)
		set[p.Node[name+"UpperArm"]] = about(-s.swing[side], vec{1, 0, 0}).Mul(about(x*(s.spread[side]+p.Droop-90), vec{0, 0, 1}))
		hip, knee, ankle := p.joints[p.Node[name+"UpperLeg"]].at, p.joints[p.Node[name+"LowerLeg"]].at, p.joints[p.Node[name+"Foot"]].at
		span := hips.Rotate(ankle).Add(s.ankles[side]).Sub(hips.Rotate(hip).Add(s.hips))
		bone, axis, ahead := knee.Sub(hip).Len(), span.Normalize(), hips.Rotate(vec{0, 0, 1})
		half := min(span.Len()/2, bone)
		out := ahead.Sub(axis.Mul(ahead.Dot(axis))).Normalize().Mul(math.Sqrt(bone*bone - half*half))
		set[p.Node[name+"UpperLeg"]] = mgl64.QuatBetweenVectors(hips.Rotate(knee.Sub(hip)), axis.Mul(half).Add(out)).Mul(hips)
		set[p.Node[name+"LowerLeg"]] = mgl64.QuatBetweenVectors(hips.Rotate(ankle.Sub(knee)), axis.Mul(half).Sub(out)).Mul(hips)
		set[p.Node[name+"Foot"]] = hips
	}
	for i, j := range p.joints {
		q, given := set[i]
		if j.parent >= 0 {
			places[i] = places[j.parent].Add(turns[j.parent].Rotate(j.at.Sub(p.joints[j.parent].at)))
		}
		if !given {
			q = turns[j.parent]
		}
		if i == p.Node["hips"] {
			places[i] = places[i].Add(s.hips)
		}
		turns[i] = q
	}
	return turns, places
}
