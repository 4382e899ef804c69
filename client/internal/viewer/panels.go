package viewer

import (
	"cmp"
	"fmt"
	"strings"

	"footfall/anim"
	"footfall/assets/library"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/console"
)

const panelWidth = 330

// drawPanels takes a panel off each side of the stage.
func (v *Viewer) drawPanels(c *ui.Canvas, in *input.Frame, stage *ui.Rect) {
	width := min(panelWidth, stage.W*0.36)
	left, right := stage.CutLeft(width), stage.CutRight(width)
	if in.Struck(input.Tab, "shift+tab") || v.lists.Leaving {
		v.controls.Active, v.lists.Active = v.lists.Active, v.controls.Active
		in.Take(input.Tab)
	}
	onLists := v.lists.Active
	v.drawControls(c, in, left)
	v.drawLists(c, in, right)
	if v.controls.Active && v.lists.Active { // the mouse has just entered one
		v.controls.Active, v.lists.Active = onLists, !onLists
	}
	const help = "Drag to turn, scroll to zoom, Esc to leave"
	foot := stage.Inset(16, 12)
	foot = foot.CutBottom(float32(c.Lines(ui.Small, help, foot.W)) * ui.Small.Leading())
	c.Paragraph(&foot, ui.Small, ui.Centre, ui.Sand, help)
}

func (v *Viewer) drawControls(c *ui.Canvas, in *input.Frame, box ui.Rect) {
	c.Fill(box, ui.Slate)
	box = box.Inset(10, 14)
	m, f := v.model, &v.controls
	c.Text(box.CutTop(40).Inset(14, 0), ui.Heading, ui.Start, ui.Sand, console.Clean(library.ModelName(m)))
	f.Begin(c, in)
	list := f.Scroll(box)
	f.Note(&list, ui.Mist, fmt.Sprintf("%d triangles and %d bones. One unit of the file is %.3g m.", m.Levels[0].Triangles, m.Rig.Bones(), m.Rig.Scale()))

	speed := f.Slider(&list, "Speed", v.speed, ui.Range{High: 10, Step: 0.25}, fmt.Sprintf("%.3g m/s", v.speed))
	chosen := posture(f.Choice(&list, "Posture", []string{"Standing", "Armed", "Crouched", "Falling", "Dead"}, int(v.posture)))
	mode := anim.Mode(f.Choice(&list, "Gaits", []string{"Automatic", "Blended", "One clip"}, int(v.mode)))
	if speed != v.speed || chosen != v.posture || mode != v.mode {
		v.speed, v.posture, v.mode, v.solo.playing = speed, chosen, mode, false
	}
	v.rate = f.Slider(&list, "Time", v.rate, ui.Range{Low: 0.05, High: 1, Step: 0.05}, fmt.Sprintf("%.0f%%", v.rate*100))
	v.skeleton = f.Switch(&list, "Skeleton", v.skeleton)
	v.capsules = f.Switch(&list, "Capsules", v.capsules)

	if v.solo.playing {
		v.drawSolo(&list)
	} else {
		v.drawBlend(&list)
	}
	f.EndScroll(list)
	f.End()
}

func (v *Viewer) drawBlend(list *ui.Rect) {
	f := &v.controls
	f.Section(list, "Blend")
	for i, weight := range v.animator.State.Weights() {
		bar(f.Canvas, list, title(anim.RoleIdle+anim.Role(i)), weight)
	}
	if !v.model.Rig.Blends() {
		f.Note(list, ui.Mist, "It lacks the clips for a blend, so Automatic plays one at a time.")
	}
}

func (v *Viewer) drawSolo(list *ui.Rect) {
	f := &v.controls
	f.Section(list, "One clip, as it is in the file")
	bar(f.Canvas, list, "Played", v.solo.phase(v.clips[v.solo.clip]))
	if err := v.solo.fault(); err != nil {
		f.Note(list, ui.Red, console.Clean(err.Error()))
	}
	f.Note(list, ui.Mist, "Choose "+v.clipName(v.solo.clip)+" again, or change the speed, to go back to the blend.")
}

func bar(c *ui.Canvas, list *ui.Rect, label string, share float32) {
	row := list.CutTop(22).Inset(14, 0)
	c.Text(row.CutLeft(64), ui.Small, ui.Start, ui.Sand, label)
	c.Text(row.CutRight(44), ui.Small, ui.End, ui.Mist, fmt.Sprintf("%.0f%%", share*100))
	track := row.Centred(row.W, 6)
	c.Fill(track, ui.Rule)
	track.W *= share
	c.Fill(track, ui.Amber)
}

func title(role anim.Role) string {
	name := strings.ReplaceAll(role.String(), "_", " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

func (v *Viewer) clipName(i int) string {
	return console.Clean(cmp.Or(v.clips[i].Name, fmt.Sprint("clip ", i)))
}

func (v *Viewer) drawLists(c *ui.Canvas, in *input.Frame, box ui.Rect) {
	c.Fill(box, ui.Slate)
	box = box.Inset(14, 14)
	f := &v.lists
	f.Begin(c, in)
	v.tab = f.Tabs(&box, []string{"Roles", fmt.Sprintf("Clips (%d)", len(v.clips))}, v.tab)
	box.CutTop(6)
	list := f.Scroll(box)
	for _, warning := range v.model.Warnings {
		f.Note(&list, ui.Amber, console.Clean(warning))
	}
	if v.tab == 0 {
		v.listRoles(&list)
	} else {
		for i := range v.clips {
			v.clipRow(&list, i, v.clipName(i), v.rolesOf(i))
		}
	}
	f.EndScroll(list)
	f.End()
}

func (v *Viewer) listRoles(list *ui.Rect) {
	var borrowed, lacking []string
	for role := range anim.Roles {
		switch i, own := v.model.Rig.ClipFor(role); {
		case own:
			v.clipRow(list, i, title(role), v.clipName(i))
		case v.model.Rig.Borrows(role):
			borrowed = append(borrowed, strings.ToLower(title(role)))
		case !role.Optional():
			lacking = append(lacking, strings.ToLower(title(role)))
		}
	}
	if borrowed != nil {
		v.lists.Section(list, "Borrowed")
		v.lists.Note(list, ui.Mist, strings.Join(borrowed, ", ")+". These are the built-in character's. Drop a file of clips here to try others.")
	}
	if lacking != nil {
		v.lists.Section(list, "Made up")
		v.lists.Note(list, ui.Mist, strings.Join(lacking, ", ")+". The game makes these from the others.")
	}
}

func (v *Viewer) rolesOf(clip int) string {
	var names []string
	for role := range anim.Roles {
		if i, ok := v.model.Rig.ClipFor(role); ok && i == clip {
			names = append(names, strings.ToLower(title(role)))
		}
	}
	return cmp.Or(strings.Join(names, ", "), "unused")
}

// clipRow adds a row that plays a clip, with what was measured of it.
func (v *Viewer) clipRow(list *ui.Rect, i int, label, detail string) {
	f, clip := &v.lists, v.clips[i]
	row := list.CutTop(44)
	s := f.Control(row)
	f.Highlight(row, s)
	playing := v.solo.playing && v.solo.clip == i
	if s.Chosen {
		v.solo.playing, v.solo.clip = !playing, i
	}
	ink := ui.Sand
	if playing {
		ink = ui.Amber
	}
	row = row.Inset(14, 4)
	top := row.CutTop(20)
	f.Run(&top, ui.Strong, ink, label, 10)
	f.Text(top, ui.Small, ui.End, ui.Mist, detail)
	facts := fmt.Sprintf("%.2f s", clip.Duration.Seconds())
	if clip.Stride > 0 {
		facts += fmt.Sprintf(", stride %.2f m, at %.2f m/s", clip.Stride, clip.Speed)
	}
	f.Text(row, ui.Small, ui.Start, ui.Mist, facts)
}
