package pack

import (
	"errors"
	"path"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/assets/model"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

// ownFiles lists those of one extension directly in a folder, less an editor's hidden copies.
func (c *checker) ownFiles(folder, extension string) []string {
	return slices.DeleteFunc(c.own.List(folder), func(name string) bool {
		return path.Ext(name) != extension || strings.HasPrefix(path.Base(name), ".")
	})
}

func (c *checker) checkCatalogue() {
	c.classes = slices.Clone(c.Classes)
	for _, name := range c.ownFiles(defs.Folder, ".toml") {
		c.take(name)
	}
	catalogue, err := c.game.LoadCatalogue()
	if err != nil {
		c.problem("%v", err)
		return
	}
	c.catalogue, c.classes = catalogue, entities.With(catalogue, c.Classes)
	before := len(c.Problems)
	for _, prop := range catalogue.Props.All() {
		c.need(prop.Place, prop.File)
	}
	for _, sound := range catalogue.Sounds.All() {
		c.need(sound.Place, sound.File)
	}
	for _, piece := range catalogue.Music.All() {
		c.take(piece.Calm)
		c.take(piece.Combat)
	}
	lacking := len(c.Problems) > before
	for _, monster := range catalogue.Monsters.All() {
		if monster.Character != "" && !slices.Contains(c.game.Characters(), monster.Character) {
			c.problem("%s: there is no character %s in models/", monster.Place, monster.Character)
		}
	}
	if !lacking { // Loading would name the first of them again.
		c.takeContent()
	}
}

// need takes a file that must be somewhere in the game.
func (c *checker) need(place, file string) {
	if len(c.game.Files().Find(file)) == 0 {
		c.problem("%s: there is no %s", place, file)
	}
	c.take(file)
}

// takeContent takes what a guest would be sent of the catalogue, which includes the props' pictures.
func (c *checker) takeContent() {
	content, err := c.game.LoadContent()
	if err != nil {
		c.problem("%v", err)
		return
	}
	bundle, err := content.Bundle()
	if err != nil {
		c.problem("the catalogue cannot be sent to guests: %v", err)
	}
	for _, file := range bundle.Files {
		c.take(file.Name)
	}
	for _, warning := range content.Warnings {
		c.problem("%s", warning)
	}
	for id, prop := range content.Props.All() {
		if c.has(prop.File) {
			c.warnOf(prop.File, content.Prop(id).Warnings)
		}
	}
}

func (c *checker) warnOf(file string, warnings []string) {
	for _, warning := range warnings {
		c.warn("%s: %s", file, warning)
	}
}

// checkCharacters loads each one in models/, since a player may choose any.
func (c *checker) checkCharacters() {
	for _, name := range c.game.Characters() {
		file, _ := c.game.LocateModel("models/" + name)
		if !c.has(file) && !c.has(strings.TrimSuffix(file, path.Ext(file))+".footfall.json") {
			continue
		}
		m, err := model.Load(c.game.Files(), file)
		if err != nil {
			if !errors.Is(err, model.ErrOnlyClips) { // Those go with the character that names them.
				c.problem("%v", err)
			}
			continue
		}
		for _, part := range m.Files {
			c.take(path.Join(path.Dir(file), part))
		}
		c.warnOf(file, m.Warnings)
	}
}

// checkScripts runs the top level of every script that runs by itself, and reads the rest.
func (c *checker) checkScripts() {
	sources, err := script.Modules(c.game.Files())
	if err != nil {
		c.problem("%v", err)
	}
	modules := slices.Clone(sources)
	for _, name := range c.ownFiles("maps", ".lua") {
		if text, err := c.own.ReadFile(name); err == nil {
			sources = append(sources, script.Source{Name: name, Text: text})
		}
	}
	for _, source := range sources {
		c.take(source.Name)
		if folder := path.Dir(source.Name); folder != "scripts" && folder != "maps" && folder != defs.ModeFolder {
			continue
		}
		source.Modules = modules
		classes, err := script.Classes(source)
		c.classes = append(c.classes, classes...)
		if err != nil {
			c.problem("%v", err)
		}
	}
	for _, source := range sources {
		for _, mention := range script.Mentions(source) {
			if what := c.lacking(mention); what != "" && c.has(source.Name) {
				c.problem("%s:%d: there is no %s", source.Name, mention.Line, what) // as require itself says it
			}
		}
	}
}

// lacking returns what a call names and the game lacks, or "".
func (c *checker) lacking(m script.Mention) string {
	unless := func(there bool, what string) string {
		if there {
			return ""
		}
		return what
	}
	switch m.Call {
	case "require":
		return unless(len(c.game.Files().Find(script.ModuleFile(m.Text))) > 0, script.ModuleFile(m.Text))
	case ":setModel":
		return unless(slices.Contains(c.game.Characters(), strings.ToLower(m.Text)), "character "+m.Text)
	case "game.changeMap":
		return unless(m.Text == "" || c.game.HasMap(m.Text), "map "+m.Text)
	}
	if c.catalogue == nil {
		return ""
	}
	switch m.Call {
	case ":setProp":
		return unless(c.catalogue.Props.Find(m.Text) != 0, "prop "+m.Text)
	case ":sound":
		return unless(c.catalogue.Sounds.Find(m.Text) != 0, "sound "+m.Text)
	case ":give":
		return unless(slices.Contains(append(game.Gifts(c.catalogue), "armor"), strings.ToLower(m.Text)), m.Text+" to give")
	case "game.spawn":
		return unless(slices.ContainsFunc(c.classes, func(class sim.Class) bool { return strings.EqualFold(class.Name, m.Text) }), "class "+m.Text)
	}
	return ""
}
