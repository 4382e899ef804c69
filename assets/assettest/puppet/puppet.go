package puppet

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

// Sides are the prefixes of the limbs' parts, left first.
func Sides() [2]string { return [2]string{"left", "right"} }

// Puppet is a humanoid in its bind pose, in metres, with Y up and facing +Z.
type Puppet struct {
	Design
	joints []joint
	blocks []block
	// Node gives the node index of each part by VRM's name for it, such as "leftLowerArm".
	// "leftFingertip" is the last joint of the first finger.
	Node map[string]int
}

type joint struct {
	name string
	// parent is the joint that carries it, and hangs its parent in the file.
	parent, hangs int
	at            vec
}

// block is a box along a line, fixed to a joint.
type block struct {
	joint        int
	from, to     vec
	width, depth float64
	cloth        bool
}

// New builds a puppet.
func New(d Design) *Puppet {
	p := &Puppet{Design: d, Node: map[string]int{}, joints: []joint{{name: "Armature", parent: -1, hangs: -1}}}
	hipsY := 0.09 + 0.84*d.Legs
	hips := p.add("hips", "", 0, vec{0, hipsY + 0.04, 0})
	p.blocks = append(p.blocks, block{hips, vec{0, hipsY - 0.07, 0}, vec{0, hipsY + 0.12, 0}, 0.16 * d.Girth, 0.1 * d.Girth, true})
	last, step := hips, 0.4/float64(d.Spines)
	for i := range d.Spines {
		at := vec{0, hipsY + 0.12 + step*float64(i), -0.01}
		last = p.add("spine", "", last, at)
		p.blocks = append(p.blocks, block{last, at, at.Add(vec{0, step, 0}), 0.14 * math.Sqrt(d.Girth), 0.1 * d.Girth, true})
	}
	chest, top := last, hipsY+0.52
	for i := range d.Necks {
		at := vec{0, top + 0.07*float64(i)/float64(d.Necks), -0.01}
		last = p.add("neck", "", last, at)
		p.blocks = append(p.blocks, block{last, at, vec{0, top + 0.07, -0.01}, 0.04, 0.04, false})
	}
	head := p.add("head", "", last, vec{0, top + 0.07, 0})
	face := vec{0, top + 0.07 + 0.1*d.Head, 0.09 * d.Head}
	p.blocks = append(p.blocks, block{head, vec{0, top + 0.04, 0}, vec{0, top + 0.07 + 0.2*d.Head, 0}, 0.08 * d.Head, 0.09 * d.Head, false},
		block{head, face, face.Add(vec{0, 0.04, 0}), 0.06 * d.Head, 0.015, true})
	for side, name := range Sides() {
		x := float64(1 - 2*side)
		p.addArm(name, x, chest, top-0.05)
		p.addLeg(name, x, hips, hipsY)
		if d.Trimmings {
			p.addStrand(head, vec{0.09 * x * d.Head, top + 0.2, -0.1 * d.Head}, vec{0.02 * x, -0.2, -0.03})
			p.addStrand(hips, vec{0.17 * x * d.Girth, hipsY, 0}, vec{0.015 * x, -0.12 * d.Legs, 0})
		}
	}
	return p
}

func (p *Puppet) add(part, side string, parent int, at vec) int {
	i, title := len(p.joints), func(s string) string { return strings.ToUpper(s[:min(len(s), 1)]) + s[min(len(s), 1):] }
	p.joints = append(p.joints, joint{p.Naming.name(part, title(side), i), parent, parent, at})
	if side != "" {
		part = side + title(part)
	}
	if _, known := p.Node[part]; !known {
		p.Node[part] = i
	}
	return i
}

// addBone adds a limb's bone with any twist joint, and returns what the next bone hangs from.
func (p *Puppet) addBone(part, side string, parent int, from, to vec, girth float64) int {
	bone := p.add(part, side, parent, from)
	if p.Twists == NoTwists {
		p.blocks = append(p.blocks, block{bone, from, to, girth, girth, true})
		return bone
	}
	middle := from.Add(to).Mul(0.5)
	twist := p.add(part+"Twist", side, bone, middle)
	p.blocks = append(p.blocks, block{twist, middle, to, girth, girth, true})
	if p.Naming == CharacterCreator && p.Twists == LeafTwists { // its main bones move no skin
		p.blocks = append(p.blocks, block{p.add(part+"Twist", side, bone, from), from, middle, girth, girth, true})
	} else {
		p.blocks = append(p.blocks, block{bone, from, middle, girth, girth, true})
	}
	if p.Twists == InlineTwists {
		return twist
	}
	return bone
}

func (p *Puppet) addArm(side string, x float64, chest int, y float64) {
	shoulder, parent := vec{x * (0.045 + 0.14*math.Sqrt(p.Girth)), y, -0.01}, chest
	if p.Collars {
		parent = p.add("collar", side, chest, vec{0.04 * x, y, 0})
		p.blocks = append(p.blocks, block{parent, p.joints[parent].at, shoulder, 0.04, 0.04, true})
	}
	droop := mgl64.QuatRotate(mgl64.DegToRad(-x*p.Droop), vec{0, 0, 1})
	bend := droop.Mul(mgl64.QuatRotate(mgl64.DegToRad(-x*p.Elbow), vec{0, 1, 0}))
	elbow := shoulder.Add(droop.Rotate(vec{0.28 * x * p.Arms, 0, 0}))
	wrist := elbow.Add(bend.Rotate(vec{0.26 * x * p.Arms, 0, 0}))
	if p.Trimmings {
		middle := shoulder.Add(elbow).Mul(0.5)
		p.blocks = append(p.blocks, block{p.add("sleeve", side, parent, shoulder), shoulder, middle, 0.06, 0.06, true})
		p.add("cuff", side, len(p.joints)-1, middle)
	}
	parent = p.addBone("upperArm", side, parent, shoulder, elbow, 0.04*math.Sqrt(p.Girth))
	hand := p.add("hand", side, p.addBone("lowerArm", side, parent, elbow, wrist, 0.033*math.Sqrt(p.Girth)), wrist)
	if p.LooseLimbs {
		p.joints[p.Node[side+"UpperArm"]].hangs = 0
	}
	// The palm is down in a T, with the thumb forward.
	inHand := func(along, below, ahead float64) vec { return wrist.Add(bend.Rotate(vec{x * along, -below, ahead})) }
	length := 0.09
	if p.Fingers == 0 {
		length = 0.17
	}
	p.blocks = append(p.blocks, block{hand, wrist, inHand(length, 0, 0), 0.014, 0.04, false})
	for f := range p.Fingers {
		ahead := 0.011 * float64(p.Fingers-1-2*f)
		tip := p.addDigit("finger", side, hand, inHand(0.09, 0, ahead), inHand(0.118, 0, ahead), 0.04/float64(p.Fingers))
		if f == 0 {
			p.Node[side+"Fingertip"] = tip
			p.addDigit("thumb", side, hand, inHand(0.025, 0.01, 0.03), inHand(0.047, 0.016, 0.048), 0.01)
		}
	}
}

func (p *Puppet) addDigit(part, side string, parent int, from, to vec, depth float64) int {
	for range 3 {
		parent = p.add(part, side, parent, from)
		p.blocks = append(p.blocks, block{parent, from, to, 0.009, depth, false})
		from, to = to, to.Add(to.Sub(from))
	}
	return parent
}

func (p *Puppet) addLeg(side string, x float64, hips int, y float64) {
	x *= 0.09 * math.Sqrt(p.Girth)
	hip, knee, ankle := vec{x, y, 0}, vec{x, (y + 0.09) / 2, 0.01}, vec{x, 0.09, 0}
	thigh := p.addBone("upperLeg", side, hips, hip, knee, 0.065*math.Sqrt(p.Girth))
	foot := p.add("foot", side, p.addBone("lowerLeg", side, thigh, knee, ankle, 0.045), ankle)
	front := foot
	if p.Toes {
		front = p.add("toes", side, foot, vec{x, 0.02, 0.11})
	}
	p.blocks = append(p.blocks, block{foot, vec{x, 0, 0.025}, vec{x, 0.08, 0.025}, 0.045, 0.085, false},
		block{front, vec{x, 0, 0.145}, vec{x, 0.04, 0.145}, 0.045, 0.035, false})
	if p.LooseFeet {
		p.joints[foot].hangs = 0
	}
	if p.LooseLimbs {
		p.joints[p.Node[side+"UpperLeg"]].hangs = 0
	}
}

func (p *Puppet) addStrand(parent int, from, step vec) {
	for range 3 {
		parent = p.add("sway", "", parent, from)
		p.blocks = append(p.blocks, block{parent, from, from.Add(step), 0.015, 0.04, true})
		from = from.Add(step)
	}
}
