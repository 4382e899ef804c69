// Package game is the rules that Footfall is played by: its modes, scores,
// inventory, hazards and NPC crowds. It is a [sim.Mode] on top of the engine.
package game

import (
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// Config is what a Game is made from. The Game supplies the world's Mode.
type Config struct {
	sim.Config
	Rules Rules
	// Characters has the model of each character that the catalogue names. A
	// monster whose own is missing has the default.
	Characters map[string]uint16
}

// Game is a world played by our rules. Its modes embed it, for what they have in common.
type Game struct {
	*sim.World `save:"-"`
	characters map[string]uint16 `save:"-"`

	watchers []*func(*sim.Entity) `save:"-"`

	// Progress holds the bits that maps set for later ones to read.
	Progress uint8
	// Globals holds the named states that they set likewise.
	Globals map[string]GlobalState
	// Episode is what was brought from earlier maps.
	Episode   Episode
	objective string
	// kills counts the map's monsters that have died.
	kills int

	rules   Rules
	players map[*sim.Entity]*player
	// burns holds the time before which each character is not hurt by a liquid again.
	burns map[*sim.Entity]time.Duration
	spawnPoints
	crowd   crowd
	nextMap *MapRequest
	match   Match
	// result is set once the match has ended.
	result string
	// bases are Red's and Blue's, or nil outside capture the flag.
	bases []base
}

// New spawns a map's entities.
func New(c Config) (*Game, error) {
	g := prepare(&c)
	var err error
	if g.World, err = sim.NewWorld(c.Config); err != nil {
		return nil, err
	}
	g.findSpawnPoints()
	g.findBases()
	g.resetFlags()
	g.openMatch()
	return g, nil
}

// prepare completes c, and returns a Game that lacks only its World.
func prepare(c *Config) *Game {
	g := &Game{rules: c.Rules.WithMode(c.Rules.Mode()), characters: c.Characters, players: map[*sim.Entity]*player{}, burns: map[*sim.Entity]time.Duration{}}
	c.Mode, c.Parts = g.mode(), append(slices.Clip(c.Parts), sim.DefinePart[npc]("npc"))
	return g
}

// Of returns the game that a world belongs to, whose Mode must embed it. While the
// map's entities are spawning, it can give only its Rules and its Characters.
func Of(w *sim.World) *Game { return w.Mode().(interface{ self() *Game }).self() }

func (g *Game) self() *Game { return g }

// Character returns the model of a character that the catalogue names, if it has been loaded.
func (g *Game) Character(name string) (model uint16, ok bool) {
	model, ok = g.characters[name]
	return model, ok
}

// MapRequest is a world's wish for another map.
type MapRequest struct {
	// Map is a name as a mapper wrote it, to be looked up only on the search
	// path. It is empty for whichever comes next in the server's rotation.
	Map string
	// Reason is a sentence for the players.
	Reason string
	// Carry is set where players should keep their Inventory.
	Carry    bool
	Entrance Entrance
	// Tally is set where players have finished a co-op map. It is shown, unless the next is Seamless with it.
	Tally    shared.Tally
	Seamless bool
	// Ending is set where they have finished the episode. Reason then closes its story.
	Ending bool
}

// RequestMap asks the host for another map, unless a request is waiting already.
func (g *Game) RequestMap(r MapRequest) {
	if g.nextMap == nil {
		g.nextMap = &r
	}
}

// TakeMapRequest returns and clears the waiting request, if there is one. The
// world plays on until its host replaces it. A limit asks only once.
func (g *Game) TakeMapRequest() (MapRequest, bool) {
	r := g.nextMap
	if r == nil {
		return MapRequest{}, false
	}
	g.nextMap = nil
	return *r, true
}
