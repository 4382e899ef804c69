package anim

import (
	"slices"
	"strconv"
	"strings"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
)

// Plan is how a body gets about.
type Plan uint8

// The plans.
const (
	Biped Plan = iota + 1
	Quadruped
	Flyer
	// Legless has no feet to plant, and glides over the floor.
	Legless
)

// String returns the plan's name, such as "quadruped".
func (p Plan) String() string {
	if p > Legless {
		p = 0
	}
	return [...]string{"none", "biped", "quadruped", "flyer", "legless"}[p]
}

// Plan returns how the body gets about.
func (r *Rig) Plan() Plan { return r.plan }

// Height returns how tall the body was made, in metres.
func (r *Rig) Height() float32 { return r.height }

// slowness is how many times longer than a person a body takes to fall over.
func (r *Rig) slowness() float32 { return geom.Sqrt(max(r.height/Height, 1)) }

const flyWords = "fly flying flight hover hovering flap flapping"

// presumePlan takes the plan from the settings or, for a flyer, from the names of the
// clips. Legs can be counted only once the figure stands.
func (b *builder) presumePlan() {
	has := func(anyOf string) bool {
		return slices.ContainsFunc(b.candidates, func(c candidate) bool { return words.Any(c.words, anyOf) })
	}
	b.plan = b.settings.Plan
	if b.plan == 0 && !b.humanoid.Upright && has(flyWords) && !has("walk walking run running") {
		b.plan = Flyer
	}
	if b.plan == Flyer || b.plan == Quadruped {
		b.humanoid.Upright = false // it borrows nothing
	}
}

// arrange settles the plan, and makes the Body that suits it.
func (b *builder) arrange(nodes []body.Node, carriers []int) {
	if b.plan != Biped && !b.humanoid.Upright {
		parents := make([]int, len(nodes))
		for i, n := range b.figure.Nodes {
			parents[i] = n.Parent
		}
		b.body = body.Plain(parents, nodes)
		b.rest = b.place(b.standing)
		owners := make([]int, len(b.points))
		for i, p := range b.figure.Points {
			owners[i] = b.body.Joints[carriers[b.figure.Bones[p.Bones[0]].Node]]
		}
		b.body.Head = b.namedHead()
		if b.plan == Flyer {
			return
		}
		if b.findPaws(owners) {
			b.plan = Quadruped
			return
		}
	}
	b.body = body.New(b.humanoid, nodes, geom.Abs(arc(b.humanoid.Facing, b.facing)) > 90)
	b.rest, b.plan = b.place(b.standing), Legless
	if b.body.HasLegs() {
		b.plan = Biped
	}
}

// namedHead returns the first joint that is called a head, or 0.
func (b *builder) namedHead() int {
	for joint := 1; joint < len(b.body.Nodes); joint++ {
		if words.Any(words.Split(b.figure.Nodes[b.body.Nodes[joint]].Name), "head skull") {
			return joint
		}
	}
	return 0
}

// cover is a joint that is taken off once State.Shed reaches its number.
type cover struct {
	joint  int
	number uint8
}

// findCovers lists the joints named shed1, shed2 and so on. Anything may follow a
// dot, as in "shed1.L".
func (b *builder) findCovers() {
	for node, joint := range b.body.Joints {
		name, _, _ := strings.Cut(strings.ToLower(b.figure.Nodes[node].Name), ".")
		digits, named := strings.CutPrefix(name, "shed")
		if number, err := strconv.ParseUint(digits, 10, 8); named && err == nil && number > 0 && joint != 0 {
			b.covers = append(b.covers, cover{joint, uint8(number)})
		}
	}
}

// shed shrinks covers to specks, whose normals are still sound.
func (r *Rig) shed(p body.Pose, count uint8) {
	for _, c := range r.covers {
		if c.number <= count {
			p.Shrink(c.joint, 1e-3)
		}
	}
}
