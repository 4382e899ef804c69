package builtin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

func tinted(m *model.Model) bool {
	return slices.ContainsFunc(m.Meshes, func(mesh model.Mesh) bool { return mesh.Material.Tinted })
}

func TestCharacterLoadsLikeAnyOther(t *testing.T) {
	m, err := model.Load(model.FS(builtin.FS()), builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Warnings) > 0 || !tinted(m) {
		t.Errorf("it has the warnings %q, and tinted is %v", m.Warnings, tinted(m))
	}
	speeds := map[anim.Role]float32{
		anim.RoleWalk: anim.WalkSpeed, anim.RoleRun: anim.RunSpeed, anim.RoleSprint: anim.SprintSpeed, anim.RoleCrouchWalk: anim.WalkSpeed,
	}
	for role := anim.RoleIdle; role <= anim.RoleDeath; role++ {
		clip, found := m.Rig.ClipFor(role)
		if !found {
			t.Errorf("no clip plays %v", role)
		} else if got, want := m.Rig.Clips()[clip].Speed, speeds[role]; math.Abs(float64(got-want)) > 0.01*float64(want) {
			t.Errorf("%v measures %g m/s, want %g", role, got, want)
		}
	}
}

func TestPropsLoad(t *testing.T) {
	const budget = 600
	for _, name := range builtin.Catalogue().Props.Names() {
		prop := builtin.Prop(name)
		m, err := model.LoadProp(model.FS(builtin.FS()), prop.File())
		if err != nil {
			t.Fatal(err)
		}
		triangles := 0
		for _, mesh := range m.Meshes {
			triangles += len(mesh.Indices) / 3
		}
		if len(m.Warnings) > 0 || triangles == 0 || triangles > budget {
			t.Errorf("%s has %d triangles and the warnings %q", prop.File(), triangles, m.Warnings)
		}
		if want := slices.Contains(strings.Fields("key armour power_up spell flag hands hand_right hand_casting"), name); tinted(m) != want {
			t.Errorf("%s: tinted is %v", prop.File(), !want)
		}
	}
}
