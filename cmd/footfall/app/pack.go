package app

import (
	"fmt"
	"io"
	"strings"

	"footfall/assets/atomicfile"
	"footfall/cmd/footfall/app/internal/pack"
	"footfall/net/console"
)

type packCommand struct {
	Folder string `arg:"" help:"A game folder with a game.toml."`
	Out    string `arg:"" optional:"" name:"out.pk3" help:"The archive to write. The default is beside the folder, under its name."`
	Check  bool   `help:"Only check, and write nothing."`
	Force  bool   `help:"Write the archive even if something is missing."`
	Fast   bool   `help:"Compile map sources with rougher light, in much less time."`
}

type packReport struct {
	Title string `json:"title"`
	// Archive is "" where none was written.
	Archive  string   `json:"archive"`
	Bytes    int      `json:"bytes"`
	BuildsOn []string `json:"builds_on"`
	Files    []string `json:"files"`
	LeftOut  []string `json:"left_out"`
	Warnings []string `json:"warnings"`
	Problems []string `json:"problems"`
}

// Run checks a game folder, and packs it if nothing is missing.
func (c packCommand) Run(p *program) error {
	out, err := pack.Destination(c.Folder, c.Out)
	if err != nil && !c.Check {
		return err
	}
	checked, err := pack.Check(pack.Options{Folder: c.Folder, Known: p.Game, Classes: p.Classes, Fast: c.Fast || c.Check,
		Compiling: func(source string) { fmt.Fprintln(p.Stderr, "compiling", console.Clean(source)) }})
	if err != nil {
		return err
	}
	list := func(texts []string) []string { return append([]string{}, texts...) }
	report := packReport{Title: checked.Manifest.Title, BuildsOn: list(checked.Manifest.Bases), Files: checked.Files(),
		LeftOut: list(checked.LeftOut), Warnings: list(checked.Warnings), Problems: list(checked.Problems)}
	if !c.Check && (c.Force || len(checked.Problems) == 0) {
		archive, err := checked.Archive()
		if err == nil {
			err = atomicfile.Write(out, archive, atomicfile.Public)
		}
		if err != nil {
			return err
		}
		report.Archive, report.Bytes = out, len(archive)
	}
	if err := p.print(report); err != nil || len(report.Problems) == 0 || report.Archive != "" {
		return err
	}
	return fmt.Errorf("%s is not packed: mend the problems above, or use --force", c.Folder)
}

// WriteText implements report.
func (r packReport) WriteText(w io.Writer) {
	writeEach(w, "file", r.Files)
	writeEach(w, "left out", r.LeftOut)
	writeEach(w, "warning", r.Warnings)
	writeEach(w, "problem", r.Problems)
	switch {
	case r.Archive != "":
		fmt.Fprintf(w, "Packed %s as %s, of %d kB. Drop it on the window, or give it to --game.\n", r.Title, console.Clean(r.Archive), (r.Bytes+999)/1000)
	case len(r.Problems) == 0:
		fmt.Fprintf(w, "Nothing is missing from %s.\n", r.Title)
	}
	if r.Archive != "" && len(r.BuildsOn) > 0 {
		fmt.Fprintf(w, "Whoever hosts it also needs %s.\n", strings.Join(r.BuildsOn, " and "))
	}
}
