package app

import (
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"footfall/cmd/footfall/app/internal/editor"
	"footfall/cmd/footfall/app/internal/starter"
	"footfall/net/console"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/entities"
)

type newCommand struct {
	Name string `arg:"" help:"The folder to make."`
}

type newReport struct {
	Folder string `json:"folder"`
	Map    string `json:"map"`
}

// Run makes a game folder.
func (c newCommand) Run(p *program) error {
	if err := starter.Create(c.Name); err != nil {
		return err
	}
	return p.print(newReport{c.Name, starter.Map})
}

// WriteText implements report.
func (r newReport) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Made %s. Play it, and save maps/%s or scripts/main.lua to see the change:\n\n    footfall --game %s\n\n"+
		"Its title and modes are in game.toml. To hand it to a friend:\n\n    footfall pack %[3]s\n",
		console.Clean(r.Folder), r.Map, console.Quote(r.Folder))
}

type editorCommand struct {
	Install installCommand `cmd:"" help:"Set TrenchBroom up for the game. With --game, its scripts' classes are included."`
}

type installCommand struct {
	Folder string `arg:"" optional:"" help:"TrenchBroom's user folder, which holds its games folder. The default is the usual one."`
	Force  bool   `help:"Replace files that you have changed, too."`
}

type installReport struct{ editor.Outcome }

// Run writes the editor's files.
func (c installCommand) Run(p *program) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if c.Folder == "" {
		if c.Folder, err = editor.UserFolder(); err != nil {
			return fmt.Errorf("%w: name TrenchBroom's user folder", err)
		}
	}
	files, err := editor.Files(self, p.allClasses())
	if err != nil {
		return err
	}
	outcome, err := editor.Install(c.Folder, files, c.Force)
	if err != nil {
		return err
	}
	return p.print(installReport{outcome})
}

// declaredClasses returns the program's, with the items and monsters of the game folders.
func (p *program) declaredClasses() []sim.Class {
	content, err := p.library.LoadContent()
	if err != nil {
		p.warn(err.Error())
		return slices.Clone(p.Classes)
	}
	return entities.With(content.Catalogue, p.Classes)
}

// allClasses adds those of every script on the search path, whichever map it is for.
func (p *program) allClasses() []sim.Class {
	files, classes := p.library.Files(), p.declaredClasses()
	modules, _ := script.Modules(files) // a script that lacks one says so
	for _, name := range slices.Concat(files.List("scripts"), files.List("maps")) {
		if path.Ext(name) != ".lua" {
			continue
		}
		text, err := files.ReadFile(name)
		if err == nil {
			var declared []sim.Class
			declared, err = script.Classes(script.Source{Name: name, Text: text, Modules: modules})
			classes = append(classes, declared...)
		}
		if err != nil {
			p.warn(err.Error())
		}
	}
	return classes
}

// WriteText implements report.
func (r installReport) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Wrote %d files in %s.\n", r.Written, console.Clean(r.Folder))
	if len(r.Kept) > 0 {
		fmt.Fprintf(w, "Kept your own %s: --force replaces them.\n", strings.Join(r.Kept, ", "))
	}
	fmt.Fprintln(w, "In TrenchBroom, choose the game Footfall, and make your game folder its game path.")
}
