package menu

import (
	"slices"
	"testing"

	"footfall/assets/defs"
	"footfall/client/internal/games"
	"footfall/client/internal/input"
)

func TestAMapBringsItsFolderOntoTheSearchPath(t *testing.T) {
	s := newStage(t, Play)
	s.folders.List = games.List{Folders: []string{"/quake/id1", "/hl/valve"}, Playing: "/hl/valve"}
	for folder, want := range map[string][]string{"/quake/id1": {"game /quake/id1"}, "": {"game none"}, "/hl/valve": nil} {
		s.ShowFolder(folder)
		s.Open(Play)
		s.frame(input.Frame{})
		s.play("@map 0")
		s.want(append(want, "gamemode coop", "skill 1", `map "map 0"`)...)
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

func TestAGameIsListedByItsTitleWithItsOwnModes(t *testing.T) {
	s := newStage(t, Play)
	s.folders = Folders{List: games.List{Folders: []string{"/down/bells.pk3"}}, Titles: map[string]string{"/down/bells.pk3": "Bell Wars"}}
	s.manifest = defs.Manifest{About: "Ring them all.", Modes: []string{"bell_race", "coop"}}
	s.Open(Play)
	s.frame(input.Frame{})
	s.play("rightarrow")
	s.frame(input.Frame{})
	for _, text := range []string{"Bell Wars", "Ring them all.", "Bell race"} {
		if _, shown := s.written[text]; !shown {
			t.Errorf("%q is not on the page", text)
		}
	}
	s.play("@map 0")
	s.want("game /down/bells.pk3", "gamemode bell_race", "skill 1", `map "map 0"`, "fraglimit 0", "timelimit 0")
}
