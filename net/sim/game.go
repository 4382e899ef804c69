package sim

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"footfall/net/sim/shared"
)

// Score is one line of the scoreboard.
type Score struct {
	Handle shared.Handle
	Name   string
	Colour color.RGBA
	Bot    bool
	// Frags counts players killed, less deaths by one's own doing; in co-op it
	// counts monsters.
	Frags, Deaths int
}

// AppendScores appends the scoreboard, best first.
func (w *World) AppendScores(scores []Score) []Score {
	first := len(scores)
	for _, e := range w.players {
		p := e.player
		scores = append(scores, Score{e.handle, p.name, e.Look.Colour, p.bot, p.frags, p.deaths})
	}
	slices.SortStableFunc(scores[first:], func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Frags, a.Frags), cmp.Compare(a.Deaths, b.Deaths))
	})
	return scores
}

// AddFrags changes a player's score.
func (e *Entity) AddFrags(frags int) {
	if e.IsPlayer() {
		e.player.frags += frags
	}
}

// score credits a character's death, and announces a player's.
func (w *World) score(victim *Entity, d Damage) {
	killer := d.Attacker
	if killer == victim || killer != nil && killer.character == nil {
		killer = nil
	}
	if victim.player == nil {
		if !w.rules.Deathmatch {
			killer.AddFrags(1)
		}
		return
	}
	victim.player.deaths++
	text := victim.Title() + " died"
	if killer != nil {
		text = killer.Title() + " killed " + victim.Title()
	}
	if d.Cause != "" {
		text += " (" + d.Cause + ")"
	}
	w.Notify(shared.NoticeKill, text)
	switch {
	case !w.rules.Deathmatch || w.result != "": // the result stands while the next map is awaited
	case killer == nil:
		victim.AddFrags(-1)
	default:
		killer.AddFrags(1)
	}
}

// classTitle turns "monster_soldier" into "a soldier".
func classTitle(class string) string {
	name := strings.ReplaceAll(strings.TrimPrefix(class, "monster_"), "_", " ")
	switch {
	case name == "npc":
		return "an NPC"
	case strings.IndexAny(name, "aeiou") == 0:
		return "an " + name
	}
	return "a " + name
}

// MapRequest is a world's wish for another map.
type MapRequest struct {
	// Map is a name as a mapper wrote it, to be looked up only on the search
	// path. It is empty for whichever comes next in the server's rotation.
	Map string
	// Reason is a sentence for the players.
	Reason string
	// Carry is set where players should keep their Inventory.
	Carry bool
}

// RequestMap asks the host for another map, unless a request is waiting already.
func (w *World) RequestMap(r MapRequest) {
	if w.nextMap == nil {
		w.nextMap = &r
	}
}

// TakeMapRequest returns and clears the waiting request, if there is one. The
// world plays on until its host replaces it. A limit asks only once.
func (w *World) TakeMapRequest() (MapRequest, bool) {
	r := w.nextMap
	if w.nextMap = nil; r == nil {
		return MapRequest{}, false
	}
	return *r, true
}

func (w *World) checkLimits() {
	r := w.rules
	if !r.Deathmatch || w.result != "" {
		return
	}
	limit := ""
	if r.TimeLimit > 0 && w.now >= r.TimeLimit {
		limit = "Time is up"
	}
	for _, e := range w.players {
		if r.FragLimit > 0 && e.player.frags >= r.FragLimit {
			limit = "The frag limit is reached"
		}
	}
	if limit == "" {
		return
	}
	switch s := w.AppendScores(nil); {
	case len(s) > 1 && s[0].Frags == s[1].Frags:
		limit += ": it is a draw"
	case len(s) > 0:
		limit += fmt.Sprintf(": %s wins with %d", s[0].Name, s[0].Frags)
	}
	w.result = limit + "."
	w.RequestMap(MapRequest{Reason: w.result})
}

// Result says how a deathmatch ended, or is "" while it goes on. Once it has
// ended, players cannot hurt each other.
func (w *World) Result() string { return w.result }

// Counts says how many of each thing a world holds.
type Counts struct {
	// Players includes bots, NPCs are the living ones that SpawnNPCs made, and
	// Entities is the number of slots in use.
	Players, NPCs, Entities int
}

// Counts returns how many of each thing the world holds.
func (w *World) Counts() Counts {
	return Counts{Players: len(w.players), NPCs: len(w.NPCs()), Entities: len(w.slots) - len(w.free)}
}
