package app

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/sim/entities"
)

type inspectCommand struct {
	File  string   `arg:"" help:"A map, or a .glb, .gltf or .vrm character."`
	Clip  *int     `placeholder:"INDEX" help:"Also give a character's joints and centroid in this clip. -1 is the rest pose."`
	Time  float64  `placeholder:"SECONDS" help:"The time in that clip."`
	Speed *float32 `placeholder:"M_PER_S" help:"Also give a character's joints as the game poses it at this ground speed."`
	Phase *float32 `placeholder:"0..1" help:"The place in that gait's cycle. The left foot is in mid-stance at 0.25."`
}

// Run reports on a map or a character.
func (c inspectCommand) Run(p *program) error {
	if library.IsCharacter(c.File) || c.Clip != nil || c.Speed != nil || c.Phase != nil {
		return c.character(p)
	}
	m, err := p.library.LoadMap(c.File, nil)
	if err != nil {
		return err
	}
	s := m.Summary
	report := mapReport{
		Name: m.Name, Format: m.Format, Profile: m.Profile.Name,
		Faces: s.Faces, Leaves: s.Leaves, Submodels: s.Submodels, Entities: s.Entities,
		Vis: s.Vis, Lightmaps: s.Lightmaps, LightGrid: s.LightGrid,
		ClassCounts:     entities.CountClasses(m, p.declaredClasses()),
		MissingTextures: append([]string{}, s.MissingTextures...),
		Warnings:        append([]string{}, m.Warnings...),
	}
	return p.print(report)
}

type mapReport struct {
	Name      string `json:"name"`
	Format    string `json:"format"`
	Profile   string `json:"profile"`
	Faces     int    `json:"faces"`
	Leaves    int    `json:"leaves"`
	Submodels int    `json:"submodels"`
	Entities  int    `json:"entities"`
	Vis       bool   `json:"vis"`
	Lightmaps bool   `json:"lightmaps"`
	LightGrid bool   `json:"light_grid"`
	entities.ClassCounts
	MissingTextures []string `json:"missing_textures"`
	Warnings        []string `json:"warnings"`
}

// WriteText implements report.
func (r mapReport) WriteText(w io.Writer) {
	fmt.Fprintf(w, "map\t%s\nformat\t%s\nprofile\t%s\n", console.Clean(r.Name), r.Format, r.Profile)
	fmt.Fprintf(w, "faces\t%d\nleaves\t%d\nsub-models\t%d\nentities\t%d\n", r.Faces, r.Leaves, r.Submodels, r.Entities)
	fmt.Fprintf(w, "visibility\t%s\nlightmaps\t%s\nlight grid\t%s\n", yesNo(r.Vis), yesNo(r.Lightmaps), yesNo(r.LightGrid))
	writeCounts(w, "working class", r.Working)
	writeCounts(w, "approximated class", r.Approximated)
	writeCounts(w, "ignored class", r.Ignored)
	writeCounts(w, "unknown class", r.Unknown)
	for _, link := range r.Needed {
		fmt.Fprintf(w, "needed\t%s %.60q does nothing, so it never fires %.60q\n", console.Clean(link.Class), link.Name, link.Target)
	}
	writeEach(w, "missing texture", r.MissingTextures)
	writeEach(w, "warning", r.Warnings)
}

func writeCounts(w io.Writer, label string, counts map[string]int) {
	for _, class := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(w, "%s\t%s (%d)\n", label, console.Clean(class), counts[class])
	}
}

func yesNo(has bool) string {
	if has {
		return "yes"
	}
	return "no"
}

func writeEach(w io.Writer, label string, texts []string) {
	for _, text := range texts {
		fmt.Fprintf(w, "%s\t%s\n", label, console.Clean(text))
	}
}
