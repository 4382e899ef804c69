package server

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// mostPassed is how many maps with no deathmatch spawn points a vote passes over, since the players wait as each is read.
const mostPassed = 24

// pairing is a map and the mode to play it in.
type pairing struct {
	source string
	mode   string
}

// offer is a pairing, and what players call it.
type offer struct {
	pairing
	caption string
}

// candidates is a copy of what votes choose among. Its methods read maps, and so are for Jobs.
type candidates struct {
	library  *library.Library
	present  pairing
	bsp      *bsp.Map // the present one
	rotation []string
}

func (s *Server) candidates() candidates {
	return candidates{s.config.Library, pairing{s.level.source, s.settings.modeName()}, s.level.bsp, s.settings.maps()}
}

// describe reads a map's title, and whether it is made for a deathmatch. One that
// has no title, or cannot be read, goes by its name.
func (c candidates) describe(f pairing) (o offer, deathmatch bool) {
	d := bsp.Description{Title: c.bsp.Title(), Deathmatch: true}
	if f.source != c.present.source {
		if read, err := bsp.Describe(c.library.Files(), f.source); err == nil {
			d = read
		} else {
			d.Title = ""
		}
	}
	title := cmp.Or(d.Title, strings.TrimSuffix(filepath.Base(f.source), filepath.Ext(f.source)))
	return offer{f, console.Shorten(title, wire.MaxName) + ", " + strings.ToLower(shared.ModeTitle(f.mode))}, d.Deathmatch
}

// named returns one of the game's maps. A guest's word picks from a list, and is never a path.
func (c candidates) named(name string) (offer, error) {
	maps := c.rotation
	if len(maps) == 0 {
		maps = c.library.GameMaps()
	}
	i := slices.IndexFunc(maps, func(m string) bool { return strings.EqualFold(m, name) })
	if i < 0 {
		return offer{}, fmt.Errorf("%.40q is not one of this game's maps", name)
	}
	o, _ := c.describe(pairing{maps[i], c.present.mode})
	return o, nil
}

// next offers the maps that are coming, and the present one in some modes where those are few.
func (c candidates) next(coming, modes []string) (offers []offer) {
	maps := coming
	if len(c.rotation) == 0 {
		all := c.library.GameMaps()
		at := slices.Index(all, c.bsp.Name)
		maps = slices.Concat(coming, all[at+1:], all[:max(at, 0)])
	}
	passed := 0
	add := func(f pairing) {
		repeated := slices.ContainsFunc(offers, func(o offer) bool { return o.pairing == f })
		if len(offers) == wire.MaxChoices || repeated || f.source != c.present.source && f.source == c.bsp.Name {
			return
		}
		if o, deathmatch := c.describe(f); deathmatch || len(c.rotation) > 0 || passed == mostPassed {
			offers = append(offers, o)
		} else {
			passed++
		}
	}
	for _, name := range maps {
		add(pairing{name, c.present.mode})
	}
	for _, mode := range modes {
		add(pairing{c.present.source, mode})
	}
	return offers
}
