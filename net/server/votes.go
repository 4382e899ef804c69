package server

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footfall/assets/bsp"
	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	motionTime  = 30 * time.Second
	mapVoteTime = 15 * time.Second
	// motionPeriod is the least time between a guest's calls for a vote.
	motionPeriod = time.Minute
	// barTime is how long the address of one who was voted out may not join.
	barTime = 5 * time.Minute
	// mostPassed is how many maps with no deathmatch spawn points a vote passes over, since each is read in the tick.
	mostPassed = 6
)

var errVotedOut = errors.New("the players voted you out for five minutes")

// pairing is a map and the mode to play it in.
type pairing struct {
	source string
	mode   string
}

// describe reads a map's title. One that has none, or cannot be read, goes by its name.
func (s *Server) describe(source string) bsp.Description {
	d := bsp.Description{Title: s.level.bsp.Title(), Deathmatch: true}
	if source != s.level.source {
		if read, err := bsp.Describe(s.config.Library.Files(), source); err == nil {
			d = read
		} else {
			d.Title = ""
		}
	}
	d.Title = cmp.Or(d.Title, strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)))
	return d
}

// caption is what players call a map with a title, in a mode.
func caption(title, mode string) string {
	return console.Shorten(title, wire.MaxName) + ", " + strings.ToLower(shared.ModeTitle(mode))
}

// playNext changes to a pairing, or else to the first of some other maps that will load.
func (s *Server) playNext(f pairing, fallbacks ...string) {
	s.followGame()
	s.settings.setMode(f.mode)
	s.rotate(append([]string{f.source}, fallbacks...))
}

// voteForNextMap offers the maps that are coming, and the present one in other modes where those are few.
// Without a vote, the game goes on as it would have.
func (s *Server) voteForNextMap() {
	l, mode, coming := s.level, s.settings.modeName(), s.comingMaps()
	maps := coming
	if len(s.settings.maps()) == 0 {
		all := s.config.Library.GameMaps()
		at := slices.Index(all, l.bsp.Name)
		maps = slices.Concat(coming, all[at+1:], all[:max(at, 0)])
	}
	var pairings []pairing
	b := &ballot{question: "What next?", cast: map[*client]int{}, earliest: l.world.Time() + intermission, until: l.world.Time() + mapVoteTime}
	passed := 0
	offer := func(f pairing) {
		if len(pairings) == wire.MaxChoices || slices.Contains(pairings, f) || f.source != l.source && f.source == l.bsp.Name {
			return
		}
		d := s.describe(f.source)
		if !d.Deathmatch && len(s.settings.maps()) == 0 && passed < mostPassed {
			passed++
			return
		}
		pairings, b.choices = append(pairings, f), append(b.choices, caption(d.Title, f.mode))
	}
	for _, name := range maps {
		offer(pairing{name, mode})
	}
	if s.settings.votes {
		for _, other := range s.votedModes() {
			offer(pairing{l.source, other})
		}
	}
	b.decide = func(choice int) {
		if s.change == nil {
			s.announce(shared.NoticeLine, "Next: "+b.choices[choice])
			s.playNext(pairings[choice], coming...)
		}
	}
	l.ballot = b
}

func (s *Server) callVote(call *console.Call, c *client, _ *sim.Entity) error {
	l := s.level
	switch {
	case len(call.Args) == 0:
		return console.ErrUsage
	case !s.settings.votes || !l.game.Rules().Deathmatch:
		return errors.New("this game takes no votes")
	case c.watching:
		return errors.New("spectators cannot call a vote")
	case l.ballot != nil || s.change != nil:
		return errors.New("wait for the present vote, or the next map")
	case !c.isHost() && (s.now.Before(c.nextMotion) || !c.chat.AllowN(s.now, 1)):
		return errors.New("you may call one vote a minute")
	}
	question, act, err := s.motion(strings.ToLower(call.Args[0]), call.Args[1:])
	if err != nil {
		return err
	}
	c.nextMotion = s.now.Add(motionPeriod)
	s.announce(shared.NoticeLine, c.player.Name+" calls a vote: "+question)
	l.ballot = &ballot{question: question, choices: []string{"Yes", "No"}, motion: true, cast: map[*client]int{c: 0},
		until: l.world.Time() + motionTime, decide: func(choice int) {
			s.announce(shared.NoticeLine, "The vote "+[...]string{"passed", "failed"}[choice])
			if choice == 0 {
				act()
			}
		}}
	return nil
}

// motion returns the question for the words of callvote, and what to do if it passes.
func (s *Server) motion(kind string, words []string) (question string, act func(), err error) {
	next, name := pairing{s.level.source, s.settings.modeName()}, strings.Join(words, " ")
	switch kind {
	case "kick":
		target, _, err := s.guest(words)
		if err != nil {
			return "", nil, err
		}
		return "Remove " + target.player.Name + "?", func() {
			s.admission.bar(target.conn.Peer().Addr(), s.now)
			target.conn.Close(errVotedOut.Error())
		}, nil
	case "map":
		// A guest's word picks from a list, and is never a path.
		maps := s.settings.maps()
		if len(maps) == 0 {
			maps = s.config.Library.GameMaps()
		}
		i := slices.IndexFunc(maps, func(m string) bool { return strings.EqualFold(m, name) })
		if i < 0 {
			return "", nil, fmt.Errorf("%.40q is not one of this game's maps", name)
		}
		next.source = maps[i]
	case "mode":
		next.mode = strings.ToLower(name)
		if modes := s.votedModes(); !slices.Contains(modes, next.mode) {
			return "", nil, fmt.Errorf("%.40q is not one of this game's modes: %s", name, strings.Join(modes, ", "))
		}
	case "restart":
	default:
		return "", nil, console.ErrUsage
	}
	return "Play " + caption(s.describe(next.source).Title, next.mode) + "?", func() { s.playNext(next) }, nil
}
