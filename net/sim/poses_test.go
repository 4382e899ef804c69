package sim_test

import (
	"slices"
	"testing"
	"time"

	"footfall/anim"
)

func TestAShotChoosesTheFlinchAndTheDeath(t *testing.T) {
	for _, c := range []struct {
		part  anim.Part
		yaw   float32
		death anim.Role
	}{
		{anim.PartHead, 0, anim.RoleDeathHead}, {anim.PartBelly, 0, anim.RoleDeathForward}, {anim.PartBelly, 290, anim.RoleDeathLeft},
	} {
		g, shooter, victim := duel(t, "")
		victim.Teleport(victim.Origin(), c.yaw)
		wound := func() {
			g.Run(time.Second)
			points, parts := middles(g, victim.State())
			shoot(g, shooter, points[slices.Index(parts, c.part)])
		}
		wound()
		if s := victim.State().Anim; s.Flinch == 0 || s.Wound != c.part {
			t.Errorf("hit on the %v, it flinches by %g at the %v", c.part, s.Flinch, s.Wound)
		}
		victim.SetHealth(1)
		wound()
		g.Run(time.Second / 2)
		if s := victim.State().Anim; s.Action != anim.RoleDeath || s.Death != c.death {
			t.Errorf("facing %g and hit on the %v, it is in %v by %v", c.yaw, c.part, s.Action, s.Death)
		}
	}
}
