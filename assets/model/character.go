package model

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/skeleton"
	"footfall/anim/surface"
	"footfall/assets/model/internal/scene"
)

// fileJoint is a joint's index among the file's nodes, and among the figure's.
type fileJoint struct{ file, node int }

// lenderSource gives the figure whose clips are borrowed.
type lenderSource func() (*skeleton.Figure, error)

func characterWith(lender lenderSource) finisher {
	return func(m *Model, s *scene.Scene, f *folder) error { return m.character(s, f, lender) }
}

func (m *Model) character(s *scene.Scene, f *folder, lender lenderSource) error {
	settings, err := m.prepare(s, f, lender)
	if err != nil {
		return err
	}
	m.Meshes = meshesOf(s)
	if err := m.rig(&s.Figure, settings); err != nil {
		return err
	}
	for _, node := range s.Joints {
		m.joints = append(m.joints, fileJoint{s.FileNodes[node], node})
	}
	m.Warnings = append(m.Warnings, rigWarnings(m.Rig, settingsName(f.main))...)
	if settings.Plan != 0 && settings.Plan != m.Rig.Plan() {
		m.Warnings = append(m.Warnings, fmt.Sprintf("it does not stand on the legs of a %s, so its plan is %s", settings.Plan, m.Rig.Plan()))
	}
	return nil
}

// prepare reads a character's settings and clip files, and takes out what it hides.
func (m *Model) prepare(s *scene.Scene, f *folder, lender lenderSource) (settings anim.Settings, err error) {
	name := settingsName(f.main)
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	file, err := readSettings(f)
	if err != nil {
		return settings, err
	}
	m.Parts = partNames(s)
	if file.Hide == nil {
		m.Warnings = append(m.Warnings, dropArmoury(s, name)...)
	} else if err := hide(s, file.Hide); err != nil {
		return settings, err
	}
	clips, err := f.readClipFiles(file.Clips)
	if err != nil {
		return settings, err
	}
	m.Warnings = append(m.Warnings, clips.warnings...)
	m.clips = clips.list(&s.Figure)
	if settings, err = file.resolve(m.clips); err != nil {
		return settings, err
	}
	settings.Files = clips.files
	if settings.Armed == nil && holdsGun(s) {
		settings.Armed = new(true)
	}
	if file.Borrow == nil || *file.Borrow {
		settings.Lender, err = lender()
	}
	return settings, err
}

func (m *Model) rig(figure *skeleton.Figure, settings anim.Settings) (err error) {
	if m.Rig, err = anim.NewRig(figure, settings); err != nil {
		return err
	}
	var standing anim.Pose
	m.Rig.Pose(anim.State{}, &standing)
	skin := standing.Skin()
	// Each level is made ready for shots while the next is being simplified.
	levels, surfaces := make(chan Level, 32), make(chan []*surface.Surface)
	go func() { surfaces <- surfacesOf(levels, skin) }()
	m.Radius, m.Levels = m.Rig.Radius(), makeLevels(m.Meshes, skin, func(l Level) { levels <- l })
	close(levels)
	m.Rig.SetSurfaces(<-surfaces)
	return nil
}

func rigWarnings(r *anim.Rig, settings string) (warnings []string) {
	clips, moves := r.Clips(), r.Plan() == anim.Flyer || r.Plan() == anim.Quadruped
	for role := anim.RoleWalk; role <= anim.RoleSprint; role++ {
		i, ok := r.ClipFor(role)
		moves = moves || ok || r.Borrows(role)
		if ok && clips[i].Stride == 0 {
			warnings = append(warnings, fmt.Sprintf("the feet of %q could not be measured: give its speed in %q", clips[i].Name, settings))
		}
	}
	if !moves {
		warnings = append(warnings, fmt.Sprintf("no clip is a walk, a run or a sprint, and none is borrowed: if one is, name it in %q", settings))
	}
	if i := slices.IndexFunc(clips, func(c anim.ClipInfo) bool { return c.Foreign }); i >= 0 {
		warnings = append(warnings, fmt.Sprintf("%q is left out: its skeleton is not the model's, and they are not both humanoids", clips[i].Name))
	}
	return warnings
}

// Joints returns where a pose of the model's Rig has each of its skins' joints or,
// without a skin, each node that a clip moves. They are by their index in the file.
func (m *Model) Joints(p *anim.Pose) map[int]mgl32.Vec3 {
	joints := make(map[int]mgl32.Vec3, len(m.joints))
	for _, j := range m.joints {
		joints[j.file] = p.Node(j.node)
	}
	return joints
}
