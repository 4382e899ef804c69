package library

import (
	"fmt"
	"slices"
	"sync"

	"footfall/assets"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/model"
)

// searchPlan is a search path as it was made, and the game folders that made it.
type searchPlan struct {
	files *assets.Path
	games []openedGame
	// manifest is what theirs come to.
	manifest *defs.Manifest
}

// New returns a Library whose search path holds the built-in files and then each
// of games: a folder, a PAK or a PK3. Later ones win. One with a manifest comes
// after whatever that builds on.
func New(games ...string) (*Library, error) { return newLibrary(stack{}, games, &model.Cache{}) }

// With returns another Library, of what New was given and then more games. A character
// that one of the two has built, the other does not build again.
func (l *Library) With(games ...string) (*Library, error) {
	return newLibrary(stack{games: slices.Clone(l.first.games)}, games, l.characters)
}

// WithGame is With for a game that has a manifest. It takes the place of any such
// game that New was given, and what it builds on may also be among some known folders.
func (l *Library) WithGame(game string, known []string) (*Library, error) {
	s := stack{games: slices.Clone(l.first.games), known: slices.Concat(l.first.paths(), known)}
	if slices.ContainsFunc(s.games, openedGame.isGame) {
		s.games = nil
	}
	return newLibrary(s, []string{game}, l.characters)
}

// Under returns a Library of all but the last game folder. It is what somebody has who lacks that one.
func (l *Library) Under() *Library {
	games := l.plan().games
	return libraryOf(games[:max(len(games)-1, 0)], l.characters)
}

func newLibrary(s stack, games []string, characters *model.Cache) (*Library, error) {
	for _, game := range games {
		if err := s.add(game, nil); err != nil {
			return nil, err
		}
	}
	l := libraryOf(s.games, characters)
	if err := l.checkManifest(); err != nil {
		return nil, err
	}
	return l, nil
}

func libraryOf(games []openedGame, characters *model.Cache) *Library {
	plan := searchPlan{assets.NewPath(), games, &defs.Manifest{Title: "Footfall", Map: builtin.Map}}
	plan.files.AddBuiltIn(builtin.FS())
	for _, game := range games {
		plan.files.Append(game.files)
		if game.isGame() {
			plan.manifest = inherit(*game.manifest, plan.manifest)
		}
	}
	return &Library{files: plan.files.Clone(), first: plan, given: plan, standIn: sync.OnceValue(model.StandIn),
		characters: characters, models: map[string]*model.Model{}}
}

// inherit fills in the first map and the modes that a manifest leaves to what it builds on.
func inherit(m defs.Manifest, base *defs.Manifest) *defs.Manifest {
	if m.Map == "" {
		m.Map, m.MapPlace = base.Map, base.MapPlace
	}
	if m.Modes == nil {
		m.Modes, m.ModesPlace = base.Modes, base.ModesPlace
	}
	return &m
}

// checkManifest finds a first map or a mode that is not there.
func (l *Library) checkManifest() error {
	m := l.Manifest()
	if m.MapPlace != "" && !slices.Contains(l.Maps(), m.Map) {
		return fmt.Errorf("%s: map: there is no maps/%s.bsp or maps/%[2]s.map", m.MapPlace, m.Map)
	}
	for _, mode := range m.Modes {
		if !slices.Contains(defs.BuiltInModes(), mode) && len(l.files.Find(defs.ModeScript(mode))) == 0 {
			return fmt.Errorf("%s: modes: %s is not coop, deathmatch, tdm or ctf, and there is no %s", m.ModesPlace, mode, defs.ModeScript(mode))
		}
	}
	return nil
}

// Manifest describes the game on the search path: the last to have a manifest, or
// else the built-in one. It always has a Title and a Map. It is another after
// each Adopt, and the caller must not change it.
func (l *Library) Manifest() *defs.Manifest { return l.plan().manifest }

// GameMaps is Maps, less the built-in ones where a game with a manifest has others.
// Its first map is always there.
func (l *Library) GameMaps() []string {
	plan, all := l.plan(), l.Maps()
	if !slices.ContainsFunc(plan.games, openedGame.isGame) {
		return all
	}
	own := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		found := plan.files.Find("maps/"+name+".bsp", "maps/"+name+".map")
		return len(found) > 0 && found[0].Layer == assets.BuiltIn
	})
	if len(own) == 0 {
		return all
	}
	return slices.DeleteFunc(all, func(name string) bool { return name != plan.manifest.Map && !slices.Contains(own, name) })
}

// Modes lists those that the game on the search path offers.
func (l *Library) Modes() []string {
	if modes := l.Manifest().Modes; modes != nil {
		return slices.Clone(modes)
	}
	return defs.BuiltInModes()
}

// Adopt gives the Library another's search path, for whatever is loaded from now on.
func (l *Library) Adopt(other *Library) {
	plan := other.plan()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.given = plan
	l.files.Become(plan.files)
}

func (l *Library) plan() searchPlan {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.given
}

func (p searchPlan) paths() (paths []string) {
	for _, game := range p.games {
		paths = append(paths, game.path)
	}
	return paths
}

// Folders lists the game folders on the search path, less any archives.
func (l *Library) Folders() []string { return slices.DeleteFunc(l.plan().paths(), isFile) }

// HasGames reports whether the search path has more than the built-in files.
func (l *Library) HasGames() bool { return len(l.plan().games) > 0 }
