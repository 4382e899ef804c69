package bsp

import (
	"fmt"
	"slices"
	"strings"

	"footfall/assets"
)

// maxTitle is the most characters of a title that are kept.
const maxTitle = 60

// Title returns the name that the map gives itself, or "".
func (m *Map) Title() string { return titleIn(m.Entities) }

func titleIn(entities []Dict) string {
	if len(entities) == 0 {
		return ""
	}
	words := strings.Fields(strings.ReplaceAll(entities[0].Get("message"), `\n`, " "))
	return fmt.Sprintf("%.*s", maxTitle, strings.Join(words, " "))
}

// Description is what a list of maps needs to know of one.
type Description struct {
	Title string
	// Deathmatch is set where it has spawn points for one.
	Deathmatch bool
}

// Describe reads only the entities of a map on the search path, which is far quicker than to Load it.
func Describe(files *assets.Path, name string) (Description, error) {
	onPath, data, err := findOnPath(files, name)
	if err != nil {
		return Description{}, err
	}
	f, err := identify(data)
	if err != nil {
		return Description{}, err
	}
	l := &loader{Map: &Map{files: files}, stem: strings.TrimSuffix(onPath, ".bsp")}
	l.images = newImageStore(files, l.warn)
	l.split(data, f)
	if l.err == nil {
		l.readEntities()
	}
	spawn := func(e Dict) bool { return e.Class() == "info_player_deathmatch" }
	return Description{titleIn(l.Entities), slices.ContainsFunc(l.Entities, spawn)}, l.err
}
