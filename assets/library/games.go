package library

import (
	"slices"
	"sync"

	"footfall/assets"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

// searchPlan is a search path as it was made, and the game folders that made it.
type searchPlan struct {
	files *assets.Path
	games []string
}

// New returns a Library whose search path holds the built-in files and then each
// of games: a folder, a PAK or a PK3. Later ones win.
func New(games ...string) (*Library, error) {
	files := assets.NewPath()
	files.AddBuiltIn(builtin.FS())
	return newLibrary(searchPlan{files: files}, games)
}

// With returns another Library, of what New was given and then more games.
func (l *Library) With(games ...string) (*Library, error) { return newLibrary(l.first, games) }

func newLibrary(under searchPlan, games []string) (*Library, error) {
	plan := searchPlan{under.files.Clone(), slices.Concat(under.games, games)}
	for _, game := range games {
		if err := plan.files.Add(game); err != nil {
			return nil, err
		}
	}
	return &Library{files: plan.files.Clone(), first: plan, given: plan, standIn: sync.OnceValue(model.StandIn),
		models: map[string]*model.Model{}}, nil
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

// Folders lists the game folders on the search path, less any archives.
func (l *Library) Folders() []string { return slices.DeleteFunc(slices.Clone(l.plan().games), isFile) }

// HasGames reports whether the search path has more than the built-in files.
func (l *Library) HasGames() bool { return len(l.plan().games) > 0 }
