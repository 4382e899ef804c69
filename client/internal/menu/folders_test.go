package menu

import (
	"slices"
	"testing"

	"footfall/client/internal/games"
	"footfall/client/internal/input"
)

func TestAMapBringsItsFolderOntoTheSearchPath(t *testing.T) {
	s := newStage(t, Play)
	s.folders.List = games.List{Folders: []string{"/quake/id1", "/hl/valve"}, Playing: "/hl/valve"}
	for folder, want := range map[string][]string{"/quake/id1": {"game /quake/id1", "map \"map 0\""}, "": {"game none", "map \"map 0\""},
		"/hl/valve": {"map \"map 0\""}} {
		s.ShowFolder(folder)
		s.Open(Play)
		s.frame(input.Frame{})
		s.play("@map 0")
		s.want(append([]string{"gamemode coop", "skill 1"}, want...)...)
	}
}

func TestFoldersAreAddedAndForgotten(t *testing.T) {
	s := newStage(t, Play)
	s.folders.Offered = []string{"/steam/Quake/id1"}
	toEnd := slices.Repeat([]string{"downarrow"}, 12)
	s.play(toEnd...)
	s.play(`'"C:\My Games\valve" `, "enter", "uparrow", "enter")
	s.want(`addgame "C:\My Games\valve"`, "addgame /steam/Quake/id1")

	s.folders.Folders = s.folders.Offered
	s.ShowFolder("/steam/Quake/id1")
	s.play(toEnd...)
	s.play("enter")
	s.want("forgetgame /steam/Quake/id1")
}
