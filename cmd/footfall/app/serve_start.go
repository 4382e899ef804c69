package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/server"
	"footfall/net/sim/move"
)

// longestClosedWait is the most that a config file's waits, together, keep the port shut.
const longestClosedWait = 5 * time.Second

// startup runs a config file before the port opens. Any failure in it is an error,
// since a server must not start without the password that it was meant to have.
type startup struct {
	game    *server.Server
	queue   console.Queue
	failure error
	// due is when the server's next tick is.
	due time.Time
}

// configure makes a config file's settings, wherever in it they stand, and then
// those that open the command line. Then it runs the first map and the file's
// other commands, and queues the rest of the command line.
func configure(ctx context.Context, game *server.Server, firstMap string, script []order, commandLine [][]string) error {
	s := &startup{game: game}
	s.queue = console.Queue{Console: game.Console(), Print: game.Operator().Print, Fail: func(err error) { s.failure = err }}
	settings, later := sortOrders(game.Console(), script, commandLine)
	for _, o := range settings {
		if err := s.run(ctx, o); err != nil {
			return err
		}
	}
	later = withFirstMap(game.Console(), firstMap, later)
	closed := whileClosed(later)
	for _, o := range later[:closed] {
		if err := s.run(ctx, o); err != nil {
			return err
		}
	}
	for _, o := range later[closed:] {
		// A command of the command line may come from a script that has yet to be loaded.
		if _, known := game.Console().Find(o.name()); !known && (o.place != "" || strings.Contains(o.name(), "_pas")) {
			return s.run(ctx, o)
		}
		game.Operator().Add(o.words...)
	}
	return nil
}

// run ticks the server until an order has taken effect.
func (s *startup) run(ctx context.Context, o order) error {
	s.queue.Add(o.words...)
	for s.queue.Run(time.Now()); s.queue.Len() > 0; s.queue.Run(time.Now()) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if now := time.Now(); now.After(s.due) {
			s.game.Step(now)
			s.due = now.Add(move.Tick)
		}
		time.Sleep(time.Millisecond)
	}
	v, variable := s.game.Console().Variable(o.name())
	if s.failure == nil && variable && v.Usage == "TEXT" && o.place != "" && v.Get() != strings.TrimSpace(o.value()) {
		s.failure = fmt.Errorf("%s is too long, or has a control character: it would be %s", o.name(), console.Quote(v.Get()))
	}
	return o.blame(s.failure)
}

// sortOrders returns the settings that are to be made at once, and the rest in order.
func sortOrders(c *console.Console, script []order, commandLine [][]string) (settings, later []order) {
	for _, o := range script {
		if isSetting(c, o.name()) {
			settings = append(settings, o)
		} else {
			later = append(later, o)
		}
	}
	leading, locked := true, false
	for _, words := range commandLine {
		o := order{words: words}
		sets := len(words) > 1 && isSetting(c, o.name())
		leading = leading && sets
		locks := sets && o.name() == "sv_password" && !locked
		locked = locked || locks
		if leading || locks {
			settings = append(settings, o)
		}
		if !leading {
			later = append(later, o)
		}
	}
	return settings, later
}

// withFirstMap adds a map where neither one nor an earlier save is named, and puts the first before the
// file's commands, most of which need one.
func withFirstMap(c *console.Console, firstMap string, later []order) []order {
	i := slices.IndexFunc(later, func(o order) bool { return o.name() == "map" || o.name() == "newgame" })
	if i < 0 && !slices.ContainsFunc(later, func(o order) bool { return o.name() == "save" }) {
		i = slices.IndexFunc(later, func(o order) bool { return o.name() == "load" })
	}
	if i < 0 {
		if rotation, _ := c.Variable("maprotation"); rotation.Get() != "" {
			return slices.Insert(later, 0, order{words: []string{"nextmap"}})
		}
		return slices.Insert(later, 0, order{words: []string{"map", firstMap}})
	}
	if slices.ContainsFunc(later[:i], func(o order) bool { return o.place == "" || o.name() == "wait" }) {
		return later
	}
	return slices.Concat(later[i:i+1], later[:i], later[i+1:])
}

// whileClosed counts the orders that run before the port opens: to the file's end,
// or to a long wait or a quit, which are meant for a server that is open.
func whileClosed(later []order) (count int) {
	var waited time.Duration
	for i, o := range later {
		if o.name() == "wait" {
			pause, _ := console.WaitTime(o.words[1:]) // a mistake is reported in its turn
			waited += pause
		}
		if o.place == "" {
			continue
		}
		if waited > longestClosedWait || o.name() == "quit" {
			return i
		}
		count = i + 1
	}
	return count
}
