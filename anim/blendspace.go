package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// In metres a second: the feet are stepping in full by setOff, and strides
// grow no longer past topSpeed.
const setOff, topSpeed = 0.3, 10

// running returns how far a speed is from a walk, 0, to a run, 1.
func running(speed float32) float32 { return unit((speed - WalkSpeed) / (RunSpeed - WalkSpeed)) }

// blendSpace mixes clips by speed, and knows where that mixture's feet belong.
type blendSpace struct {
	stops []stop
	table gait.Table
	// still is set where the feet are to be left as the clip has them.
	still bool
}

// stop is a clip, and the speed at which it plays alone.
type stop struct {
	speed float32
	clip  *clip
}

// at returns the clips either side of a speed, and the faster one's share.
func (s *blendSpace) at(speed float32) (slower, faster *clip, f float32) {
	for i, to := range s.stops[1:] {
		if from := s.stops[i]; speed < to.speed {
			return from.clip, to.clip, (speed - from.speed) / (to.speed - from.speed)
		}
	}
	last := s.stops[len(s.stops)-1].clip
	return last, last, 0
}

// share is how much of a pose comes from one blendSpace.
type share struct {
	space  *blendSpace
	weight float32
}

// shares returns the blend spaces that a State draws on. The weights sum to 1.
func (r *Rig) shares(s *State) (shares [5]share) {
	crouch := geom.Ease(s.Crouch)
	shares[0] = share{r.crouch, crouch}
	switch {
	case s.Single:
		shares[1] = share{r.singles[s.Clip.onFoot()], (1 - crouch) * (1 - s.Fade)}
		shares[2] = share{r.singles[s.PreviousClip.onFoot()], (1 - crouch) * s.Fade}
	case r.strafes:
		twist, back := arc(s.LegYaw, s.Yaw), geom.Ease(s.Back)
		shares[1], shares[2] = r.forwards.shares(twist, s.Speed, (1-crouch)*(1-back))
		shares[3], shares[4] = r.backwards.shares(twist, s.Speed, (1-crouch)*back)
	default:
		shares[1] = share{r.forwards.straight, 1 - crouch}
	}
	return shares
}

// onFoot returns r if it is idle, walk, run or sprint, and otherwise idle.
func (r Role) onFoot() Role {
	if r < RoleIdle || r > RoleSprint {
		return RoleIdle
	}
	return r
}

// stride returns the metres that one cycle of a State's gait covers.
func (r *Rig) stride(s *State) (metres float32) {
	if r.plan == Quadruped {
		return r.paws.pace(s.Speed).stride
	}
	for _, sh := range r.shares(s) {
		if sh.weight > 0 {
			metres += sh.weight * sh.space.table.Stride(s.Speed)
		}
	}
	return metres
}

// step returns the sum of the steps that a State's gaits call for, each times
// its weight, and the sum of those weights. The rest is left to the clips.
func (r *Rig) step(s *State) (sum gait.Step, total float32) {
	for _, sh := range r.shares(s) {
		if w := sh.weight * unit(s.Speed/setOff); w > 0 && !sh.space.still {
			sh.space.table.AddStep(&sum, s.Speed, s.Phase, w)
			total += w
		}
	}
	return sum, total
}

func (b *builder) makeBlendSpaces() {
	if b.plan == Quadruped {
		b.makePaces()
		return
	}
	idle := b.clips[RoleIdle]
	stops := []stop{{0, idle}}
	b.blendable = true
	for role := RoleWalk; role <= RoleSprint; role++ {
		if c := b.clips[role]; c != nil {
			stops = append(stops, stop{role.speed(), c})
			b.blendable = b.blendable && c.measured
		}
	}
	b.makeBearings(b.blendSpace(stops, 1.1, nil))

	crouch := []stop{{0, b.clips[RoleCrouchIdle]}}
	if c := b.clips[RoleCrouchWalk]; c != nil {
		crouch = append(crouch, stop{RoleCrouchWalk.speed(), c})
	}
	b.crouch = b.blendSpace(crouch, 1.15, nil)

	alone := map[*clip]*blendSpace{}
	for role := RoleWalk; role <= RoleSprint; role++ {
		c := b.nearestGait(role)
		if alone[c] == nil {
			alone[c] = b.blendSpace([]stop{{0, c}}, 1.25, nil)
		}
		b.singles[role] = alone[c]
	}
	b.singles[RoleIdle] = &blendSpace{stops: stops[:1], table: b.singles[RoleWalk].table, still: true}
}

// nearestGait returns the gait nearest in speed to a role's, or else the idle.
func (b *builder) nearestGait(role Role) *clip {
	nearest := RoleIdle
	off := func(other Role) float32 { return geom.Abs(other.speed() - role.speed()) }
	for other := RoleWalk; other <= RoleSprint; other++ {
		if b.clips[other] != nil && (nearest == RoleIdle || off(other) < off(nearest)) {
			nearest = other
		}
	}
	return b.clips[nearest]
}

// blendSpace plants the feet of a mixture at speeds that rise by a ratio. Given
// another to be in step with, they are down for as long as that one's, so that the
// two can be mixed.
func (b *builder) blendSpace(stops []stop, ratio float32, inStep *blendSpace) *blendSpace {
	s := &blendSpace{stops: stops, still: !b.body.HasLegs()}
	speeds := []float32{topSpeed}
	for speed := float32(setOff); speed < topSpeed; speed *= ratio {
		speeds = append(speeds, speed)
	}
	for _, stop := range stops[1:] {
		speeds = append(speeds, stop.speed)
	}
	slices.Sort(speeds)
	s.table = gait.Table{Speeds: speeds, Rows: make([]gait.Row, len(speeds))}
	var cycle gait.Cycle
	for i, speed := range speeds {
		row := &s.table.Rows[i]
		var duty float32
		row.Stride, duty = b.pace(s, speed)
		if inStep != nil {
			_, duty = b.pace(inStep, speed)
		}
		if !s.still {
			b.plantRow(row, &cycle, s, speed, duty)
		}
	}
	return s
}

// plantRow finds a row's steps. Bending a leg to them moves a sole that is partly
// skinned to the shin, so such a one is traced again, bent, and planted again.
func (b *builder) plantRow(row *gait.Row, cycle *gait.Cycle, s *blendSpace, speed, duty float32) {
	mixed := func(phase float32) body.Pose {
		b.scratch.begin(b.Rig)
		b.scratch.addGait(s, &State{Speed: speed, Phase: phase}, 1)
		return b.scratch.compose()
	}
	lift := b.legLength * min(0.015+0.025*speed, 0.12)
	b.trace(cycle, mixed)
	row.Steps = cycle.Plant(row.Stride, duty, lift)
	for n := 0; b.softSoles && n < 2; n++ {
		b.trace(cycle, func(phase float32) body.Pose {
			p, step := mixed(phase), &row.Steps[int(phase*gait.Frames)]
			shift(p, geom.V(0, 0, step.Rise))
			for side, leg := range p.Legs {
				p.Place(leg, step.Ankles[side], geom.Still())
			}
			return p
		})
		for i, step := range cycle.Plant(row.Stride, duty, lift) {
			step.Rise += row.Steps[i].Rise
			row.Steps[i] = step
		}
	}
}

// pace returns the stride of a mixture at a speed, and the share of it for
// which a foot is planted. Where the clips were made for another speed, stride
// and cadence share the difference, within what suits legs of that length.
func (b *builder) pace(s *blendSpace, speed float32) (stride, duty float32) {
	slower, faster, f := s.at(speed)
	var natural, covered, planted float32
	for _, part := range []struct {
		*clip
		weight float32
	}{{slower, 1 - f}, {faster, f}} {
		if part.stride > 0 {
			natural += part.weight * part.stride / part.seconds
			covered += part.weight * part.stride
			planted += part.weight * part.stride * part.duty
		}
	}
	usual := 1.35 * geom.Sqrt(speed*b.legLength) // about what people take
	stride = usual
	if natural > 0 {
		own := covered * min(geom.Sqrt(speed/natural), 1.25)
		stride, duty = geom.Clamp(own, 0.85*usual, mix(1, 1.4, running(speed))*usual), planted/covered
	}
	// A walk always has a foot down, and no leg holds one spot for ever.
	duty = max(duty, mix(0.62, 0.15, running(speed)))
	return stride, min(duty, 1.2*b.legLength/stride)
}
