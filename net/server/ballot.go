package server

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/wire"
)

// ballot is a vote in progress. Its times are on the world's clock.
type ballot struct {
	question string
	choices  []string
	// motion is set for yes or no, where yes takes over half of the players. Otherwise
	// spectators vote too, the most votes win, and a tie goes to the earlier choice.
	motion bool
	cast   map[*client]int
	// It closes at until, or after earliest once its outcome is certain.
	earliest, until time.Duration
	decide          func(choice int)
}

func (b *ballot) admits(c *client) bool { return c.welcomed && (!b.motion || !c.watching) }

// count returns the votes for each choice, and how many may vote.
func (b *ballot) count(clients []*client) (votes [wire.MaxChoices]int, voters int) {
	for _, c := range clients {
		if !b.admits(c) {
			continue
		}
		voters++
		if choice, voted := b.cast[c]; voted {
			votes[choice]++
		}
	}
	return votes, voters
}

// outcome returns the choice that is ahead, and whether nothing is left to wait for.
func (b *ballot) outcome(clients []*client) (choice int, certain bool) {
	const yes, no = 0, 1
	votes, voters := b.count(clients)
	switch {
	case b.motion && 2*votes[yes] > voters:
		return yes, true
	case b.motion:
		return no, 2*votes[no] >= voters
	}
	for _, n := range votes {
		voters -= n
	}
	return slices.Index(votes[:], slices.Max(votes[:])), voters == 0
}

// shown returns the ballot as clients have it.
func (b *ballot) shown(clients []*client) (v wire.Vote) {
	if b == nil {
		return v
	}
	votes, _ := b.count(clients)
	v.Question, v.Until = b.question, b.until
	for i, text := range b.choices {
		v.Choices[i] = wire.Choice{Text: text, Votes: votes[i]}
	}
	return v
}

func (s *Server) closeBallot() {
	l, b := s.level, s.level.ballot
	if b == nil {
		return
	}
	if choice, certain := b.outcome(s.clients); l.world.Time() >= b.until || certain && l.world.Time() >= b.earliest {
		l.ballot = nil
		b.decide(choice)
	}
}

func (s *Server) vote(call *console.Call, c *client, _ *sim.Entity) error {
	b := s.level.ballot
	if b == nil {
		return errors.New("there is no vote")
	}
	choice := slices.IndexFunc(b.choices, func(text string) bool { return strings.EqualFold(text, call.Text()) })
	if n, err := strconv.Atoi(call.Text()); err == nil {
		choice = n - 1
	}
	switch {
	case choice < 0 || choice >= len(b.choices):
		return errors.New("the choices are " + strings.Join(b.choices, "; "))
	case !b.admits(c):
		return errors.New("spectators vote only for the next map")
	}
	b.cast[c] = choice
	return nil
}
