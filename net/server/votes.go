package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

const (
	motionTime  = 30 * time.Second
	mapVoteTime = 15 * time.Second
	// motionPeriod is the least time between a guest's calls for a vote.
	motionPeriod = time.Minute
	// barTime is how long the address of one who was voted out may not join.
	barTime = 5 * time.Minute
)

var (
	errVotedOut = errors.New("the players voted you out for five minutes")
	errVoteBusy = errors.New("wait for the present vote, or the next map")
)

// playNext changes to a pairing, or else to the first of some other maps that will load.
func (s *Server) playNext(f pairing, fallbacks ...string) {
	s.followGame()
	s.settings.setMode(f.mode)
	s.rotate(append([]string{f.source}, fallbacks...))
}

// mapVote is the vote that ends a match, while its choices are being read.
type mapVote struct {
	offers *library.Job[[]offer]
	// coming are the maps that would have followed without it.
	coming []string
	// earliest is when it may close, on the world's clock.
	earliest time.Duration
}

// voteForNextMap calls off any other vote, and begins to read the choices.
func (s *Server) voteForNextMap() {
	l, from, coming := s.level, s.candidates(), s.comingMaps()
	var modes []string
	if s.settings.votes {
		modes = s.votedModes()
	}
	offers := library.Start(func() ([]offer, error) { return from.next(coming, modes), nil })
	l.ballot, l.mapVote = nil, &mapVote{offers, coming, l.world.Time() + intermission}
}

// openMapVote puts the choices to the players once they have been read. If nobody
// votes, the game goes on as it would have.
func (s *Server) openMapVote() {
	l, v := s.level, s.level.mapVote
	if v == nil || !v.offers.Done() {
		return
	}
	offers, _ := v.offers.Wait() // it cannot fail
	b := &ballot{question: "What next?", cast: map[*client]int{}, earliest: v.earliest, until: l.world.Time() + mapVoteTime}
	for _, o := range offers {
		b.choices = append(b.choices, o.caption)
	}
	b.decide = func(choice int) {
		if s.change == nil {
			s.announce(shared.NoticeLine, "Next: "+offers[choice].caption)
			s.playNext(offers[choice].pairing, v.coming...)
		}
	}
	l.ballot, l.mapVote = b, nil
}

// mayCallVote says why a client cannot call one now.
func (s *Server) mayCallVote(c *client) error {
	switch l := s.level; {
	case !s.settings.votes || !l.game.Rules().Deathmatch:
		return errors.New("this game takes no votes")
	case c.watching:
		return errors.New("spectators cannot call a vote")
	case l.ballot != nil || l.mapVote != nil || s.change != nil:
		return errVoteBusy
	}
	return nil
}

func (s *Server) callVote(call *console.Call, c *client, _ *sim.Entity) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	if err := s.mayCallVote(c); err != nil {
		return err
	}
	if !c.isHost() && (s.now.Before(c.nextMotion) || !c.chat.AllowN(s.now, 1)) {
		return errors.New("you may call one vote a minute")
	}
	from, name := s.candidates(), strings.Join(call.Args[1:], " ")
	again := from.present
	switch strings.ToLower(call.Args[0]) {
	case "kick":
		return s.moveToKick(c, call.Args[1:])
	case "map":
		s.moveOnceRead(call, c, library.Start(func() (offer, error) { return from.named(name) }))
		return nil
	case "mode":
		again.mode = strings.ToLower(name)
		if modes := s.votedModes(); !slices.Contains(modes, again.mode) {
			return fmt.Errorf("%.40q is not one of this game's modes: %s", name, strings.Join(modes, ", "))
		}
	case "restart":
	default:
		return console.ErrUsage
	}
	next, _ := from.describe(again) // the present map is not read
	s.moveToPlay(c, next)
	return nil
}

func (s *Server) moveToKick(c *client, words []string) error {
	target, _, err := s.guest(words)
	if err != nil {
		return err
	}
	s.putMotion(c, "Remove "+target.player.Name+"?", func() {
		s.admission.bar(target.conn.Peer().Addr(), s.now)
		target.conn.Close(errVotedOut.Error())
	})
	return nil
}

// moveOnceRead is moveToPlay when a Job has found the map, unless the game has moved on by then.
func (s *Server) moveOnceRead(call *console.Call, c *client, job *library.Job[offer]) {
	calledIn := s.level
	whenDone(call, job, func(next offer) error {
		if s.level != calledIn {
			return errVoteBusy
		}
		err := s.mayCallVote(c)
		if err == nil {
			s.moveToPlay(c, next)
		}
		return err
	})
}

func (s *Server) moveToPlay(c *client, next offer) {
	s.putMotion(c, "Play "+next.caption+"?", func() { s.playNext(next.pairing) })
}

// putMotion asks the players a client's question, and acts if they say yes.
func (s *Server) putMotion(c *client, question string, act func()) {
	c.nextMotion = s.now.Add(motionPeriod)
	s.announce(shared.NoticeLine, c.player.Name+" calls a vote: "+question)
	s.level.ballot = &ballot{question: question, choices: []string{"Yes", "No"}, motion: true, cast: map[*client]int{c: 0},
		until: s.level.world.Time() + motionTime, decide: func(choice int) {
			s.announce(shared.NoticeLine, "The vote "+[...]string{"passed", "failed"}[choice])
			if choice == 0 {
				act()
			}
		}}
}
