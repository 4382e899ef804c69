package pack

import (
	"bytes"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/net/sim/entities"
)

// checkMaps checks the folder's own maps. It looks at those of what it builds on
// only while files are left that might replace theirs.
func (c *checker) checkMaps() {
	var others []string
	for _, name := range c.game.Maps() {
		switch {
		case strings.HasPrefix(name, "."):
		case c.has("maps/"+name+".bsp") || c.has("maps/"+name+".map"):
			c.checkMap(name)
		default:
			others = append(others, name)
		}
	}
	replacements := []string{".png", ".tga", ".jpg", ".jpeg", ".bmp", ".pcx", ".wal", ".wad", ".shader", ".ent", ".lit", ".ogg", ".wav", ".mp3"}
	mayReplace := func(name string) bool {
		return path.Dir(name) != "." && slices.Contains(replacements, strings.ToLower(path.Ext(name)))
	}
	for _, name := range others {
		if !slices.ContainsFunc(c.unread(), mayReplace) {
			return
		}
		if m, err := c.game.LoadMap(name, nil); err == nil { // A broken one is not this folder's to mend.
			for _, source := range m.Sources {
				c.take(source.Name)
			}
			c.takeSoundscape(m)
		}
	}
}

func (c *checker) checkMap(name string) {
	m, file, err := c.loadMap(name)
	if err != nil {
		c.problem("%v", err)
		return
	}
	c.takeMap(m, file)
	c.takeSoundscape(m)
	for _, texture := range m.Summary.MissingTextures {
		c.problem("%s: there is no texture %s", file, texture)
	}
	if sky := m.Summary.MissingSky; sky != "" {
		c.problem("%s: there is no sky box %.64s", file, sky)
	}
	c.warnOf(file, m.Warnings)
	for _, class := range slices.Sorted(maps.Keys(entities.CountClasses(m, c.classes).Unknown)) {
		c.problem("%s: there is no class %s", file, class)
	}
	translator := m.Profile.Translator()
	for _, dict := range m.Entities {
		c.checkEntity(file, dict.Translated(translator))
	}
}

// loadMap returns a map as the game would play it by its name, and the file that it came from.
func (c *checker) loadMap(name string) (m *bsp.Map, file string, err error) {
	compiled, source := "maps/"+name+".bsp", "maps/"+name+".map"
	onDisk := c.game.MapFile(source)
	if !c.has(compiled) {
		if c.Compiling != nil {
			c.Compiling(source)
		}
		m, err = c.game.CompileMap(onDisk, c.Fast)
		return m, source, err
	}
	edited, _ := os.Stat(onDisk) // either may be in an archive, or not there
	made, _ := os.Stat(c.game.MapFile(name))
	if edited != nil && made != nil && edited.ModTime().After(made.ModTime()) {
		c.warn("%s is newer than %s, which is what is packed: compile it again", source, compiled)
	}
	m, err = c.game.LoadMap(name, nil)
	return m, compiled, err
}

// takeMap takes what a guest would be sent of a map, less what every player of this game has.
func (c *checker) takeMap(m *bsp.Map, file string) {
	bundle, err := library.BundleMap(m)
	if err != nil {
		c.problem("%s cannot be sent to guests: %v", file, err)
		return
	}
	for i, part := range bundle.Files {
		if theirs, err := c.under.Files().ReadFile(part.Name); err != nil || c.has(part.Name) || !bytes.Equal(theirs, bundle.Contents[i]) {
			c.put(part.Name, bundle.Contents[i])
		}
	}
}

func (c *checker) takeSoundscape(m *bsp.Map) {
	if c.catalogue == nil {
		return // which has been reported
	}
	scape := c.game.LoadSoundscape(m, c.catalogue)
	for _, layer := range [...]*library.Sound{scape.Music, scape.Combat} {
		if layer != nil {
			c.take(layer.File)
		}
	}
	for _, speaker := range slices.AppendSeq(slices.Clip(scape.Speakers), maps.Values(scape.OneShots)) {
		if speaker.Sound != nil {
			c.take(speaker.Sound.File)
		}
	}
	if c.has("maps/"+m.Name+".bsp") || c.has("maps/"+m.Name+".map") {
		for _, name := range scape.Missing {
			c.problem("maps/%s: there is no sound file %s", m.Name, name)
		}
	}
}

// checkEntity looks for what an entity names, in our own terms.
func (c *checker) checkEntity(file string, e bsp.Dict) {
	lacks := func(kind, key string) {
		c.problem("%s: there is no %s %s, for the %s at %s", file, kind, e.Get(key), e.Class(), e.Get("origin"))
	}
	switch class := e.Class(); {
	case class == "trigger_changelevel" && e.Get("map") != "" && !c.game.HasMap(e.Get("map")):
		c.problem("%s: there is no map %s, for its exit", file, e.Get("map"))
	case c.catalogue == nil:
	case class == "misc_model" && c.catalogue.FindProp(e.Get("model")) == 0:
		lacks("prop", "model")
	case class == "ambient_sound" && !c.hasLoop(e.Get("sound")):
		lacks("sound", "sound")
	case class == "worldspawn":
		for _, key := range [...]string{"ambience", "ambience_indoors"} {
			if !c.hasLoop(e.Get(key)) {
				c.problem("%s: there is no sound %s, for its %s", file, e.Get(key), key)
			}
		}
	case class == "target_speaker" && e.Get("sound") != "" && c.catalogue.FindSound(e.Get("sound")) == 0:
		lacks("sound", "sound")
	}
}

func (c *checker) hasLoop(name string) bool {
	return name == "" || strings.EqualFold(name, "none") || c.catalogue.Loop(name) != 0
}
