package anim

import (
	"testing"

	"footfall/anim/internal/words"
	"footfall/anim/skeleton"
)

func TestNamesChooseRoles(t *testing.T) {
	for name, want := range map[string]Role{
		"Idle_Loop": RoleIdle, "HumanArmature|Walking": RoleWalk, "Jog_Fwd_Loop": RoleRun, "run.001": RoleRun,
		"SPRINT": RoleSprint, "FastRun": RoleSprint, "Jump_Idle": RoleFall, "Falling Idle": RoleFall,
		"Jump_Start": RoleJump, "air_land": RoleLand, "Crouch_Idle_Loop": RoleCrouchIdle, "CrouchWalk": RoleCrouchWalk,
		"Pistol_Aim_Neutral": RoleAim, "Pistol_Shoot": RoleFire, "Hit_Chest": RolePain, "Death01": RoleDeath,
		"WalkJump": RoleNone, "Run_Back": RoleNone, "Swim_Idle_Loop": RoleNone, "Run_swordAttack": RoleNone,
		"Prune": RoleNone, "mixamo.com": RoleNone, "": RoleNone,
	} {
		for role, clip := range castClips(named(name)) {
			if (clip == 0) != (Role(role) == want && want != RoleNone) {
				t.Errorf("%q should be the %v, but the %v has clip %d", name, want, Role(role), clip)
			}
		}
	}
}

func TestThePlainestNameWins(t *testing.T) {
	clips := named("Standing", "Idle_Torch_Loop", "Idle_Loop", "Idle_Talking")
	if got := castClips(clips)[RoleIdle]; got != 2 {
		t.Errorf("the idle is clip %d", got)
	}
}

// named returns clips that have not been measured.
func named(names ...string) (clips []candidate) {
	for _, name := range names {
		clips = append(clips, candidate{clip: &skeleton.Clip{}, words: words.Split(name)})
	}
	return clips
}
