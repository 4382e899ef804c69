package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

// view is a state seen from some degrees round from the front.
type view struct {
	state anim.State
	from  float32
}

func ownCreatures() (cast []*model.Model, err error) {
	for _, name := range []string{"soldier", "hound", "wasp", "warden", "brute", "colossus"} {
		m, err := model.Load(model.FS(builtin.FS()), "models/"+name+".glb")
		if err != nil {
			return nil, err
		}
		cast = append(cast, m)
	}
	return cast, nil
}

// strips returns, by name, the rows that are drawn of a creature.
func strips(r *anim.Rig) map[string][][]view {
	var walk, run, attack, flinch, death, turn []anim.State
	for i := range 8 {
		phase, bank := float32(i)/8, float32(i-4)*10
		if r.Plan() == anim.Flyer {
			walk, run = append(walk, anim.State{IdlePhase: phase / 12}), append(run, anim.State{Slope: -0.35, Bank: bank})
		} else {
			walk, run = append(walk, anim.State{Speed: anim.WalkSpeed, Phase: phase}), append(run, anim.State{Speed: 6, Phase: phase})
		}
		flinch = append(flinch, anim.State{Flinch: 0.75 * min(float32(i), 1), Wound: anim.Part(i), Push: 180})
	}
	for i := range 5 {
		turn = append(turn, anim.State{Yaw: 45 * float32(i), LegYaw: 45 * float32(i), Shed: uint8(i / 3 * 2)})
	}
	for _, a := range []struct {
		role  anim.Role
		phase float32
	}{
		{anim.RoleWindUpBlow, 0.3}, {anim.RoleWindUpBlow, 1}, {anim.RoleBlow, 0.3}, {anim.RoleWindUpFire, 0.5}, {anim.RoleFire, 0.25},
		{anim.RoleWindUpLeap, 1}, {anim.RoleLeap, 0.3}, {anim.RoleLeap, 1},
	} {
		attack = append(attack, acting(r, a.role, a.phase))
	}
	for _, role := range []anim.Role{anim.RoleDeath, anim.RoleDeathForward, anim.RoleDeathLeft, anim.RoleDeathHead} {
		death = append(death, dying(role, 0.45), dying(role, 1))
	}
	return map[string][][]view{
		"walk": sideAndFront(walk), "run": sideAndFront(run), "attack": sideAndFront(attack), "flinch": sideAndFront(flinch),
		"death": sideAndFront(death), "turn": {seen(turn, 0)}, "summary": {summary(r)},
	}
}

func acting(r *anim.Rig, action anim.Role, phase float32) anim.State {
	s := anim.State{Action: action, ActionPhase: phase}
	if action == anim.RoleLeap {
		s.Air = 1
	}
	if (action == anim.RoleWindUpFire || action == anim.RoleFire) && !r.Armed() && r.Plan() == anim.Biped {
		s.Stance = 1
	}
	return s
}

func dying(death anim.Role, phase float32) anim.State {
	return anim.State{Action: anim.RoleDeath, ActionPhase: phase, Death: death}
}

// summary is the manual's row: from the front and behind, moving, warning, attacking and dead.
func summary(r *anim.Rig) []view {
	moving, warning, attack := anim.State{Speed: 3.5}, acting(r, anim.RoleWindUpBlow, 1), acting(r, anim.RoleBlow, 0.3)
	switch {
	case r.Plan() == anim.Quadruped:
		moving, warning, attack = anim.State{Speed: 7, Phase: 0.55}, acting(r, anim.RoleWindUpLeap, 1), acting(r, anim.RoleLeap, 0.4)
	case r.Plan() == anim.Flyer:
		moving, warning, attack = anim.State{Slope: -0.35, Bank: 25}, acting(r, anim.RoleWindUpFire, 0.3), acting(r, anim.RoleFire, 0.4)
	case !r.Armed():
		warning, attack = acting(r, anim.RoleWindUpFire, 0.5), acting(r, anim.RoleFire, 0.25)
	}
	return []view{{anim.State{}, 20}, {anim.State{Shed: 2}, 150}, {moving, -70}, {warning, -40}, {attack, -60}, {dying(anim.RoleDeathForward, 1), -70}}
}

func seen(states []anim.State, from float32) (row []view) {
	for _, s := range states {
		row = append(row, view{s, from})
	}
	return row
}

func sideAndFront(states []anim.State) [][]view { return [][]view{seen(states, -90), seen(states, 15)} }

// creatureSheet draws one of the strips of each creature, in squares that fit its size.
func (s *studio) creatureSheet(cast []*model.Model, strip string) image.Image {
	cell, first := int(2.4*s.scale), strips(cast[0].Rig)[strip]
	sheet := image.NewRGBA(image.Rect(0, 0, cell*len(first[0]), cell*len(first)*len(cast)))
	for i, m := range cast {
		var p anim.Pose
		m.Rig.Pose(anim.State{}, &p)
		lo, hi := p.Bounds()
		size := max(1.52*m.Rig.Height(), 1.05*(hi[0]-lo[0]), hi[1]-lo[1])
		for j, row := range strips(m.Rig)[strip] {
			for x, v := range row {
				box := image.Rect(0, 0, cell, cell).Add(image.Pt(x, i*len(first)+j).Mul(cell))
				m.Rig.Pose(v.state, &p)
				lo, hi := p.Bounds()
				target := mgl32.Vec3{(lo[0] + hi[0]) / 2, (lo[1] + hi[1]) / 2, 0.44 * size}
				large := s.photograph(m, v, target, size, math.Pi/24, box.Size().Mul(2))
				draw.BiLinear.Scale(sheet, box, large, large.Rect, draw.Src, nil)
			}
		}
	}
	return sheet
}
