package server

import (
	"fmt"
	"strconv"
	"strings"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/console"
	"footfall/net/server/internal/operator"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// worldCall is a command on the world, run by a player or by the zero Handle.
type worldCall struct {
	*console.Call
	game   *game.Game
	player shared.Handle
}

func (c worldCall) console() operator.Console { return operator.New(c.game, c.game.Entity(c.player)) }

// optional returns argument i as a number from 1 to high, or fallback where there is none.
func (c worldCall) optional(i, fallback, high int) (int, error) {
	if i >= len(c.Args) {
		return fallback, nil
	}
	return c.Int(i, 1, high)
}

// onWorld makes a command of a function that needs a map and returns its reply.
func (s *Server) onWorld(run func(worldCall) (string, error)) func(*console.Call) error {
	return func(call *console.Call) error {
		if s.level == nil {
			return errNoMap
		}
		c := worldCall{Call: call, game: s.level.game}
		if body := s.bodyOf(s.caller(call)); body != nil {
			c.player = body.Handle()
		}
		reply, err := run(c)
		call.Printf("%s", reply)
		return err
	}
}

// worldCommands are those about entities.
func (s *Server) worldCommands() []console.Command {
	plain := func(run func(operator.Console) (string, error)) func(*console.Call) error {
		return s.onWorld(func(c worldCall) (string, error) { return run(c.console()) })
	}
	withText := func(run func(operator.Console, string) (string, error)) func(*console.Call) error {
		return s.onWorld(func(c worldCall) (string, error) { return run(c.console(), c.Text()) })
	}
	return []console.Command{
		{Name: "spawnnpc", Usage: "[COUNT]", Help: "Put NPCs on free floor in view.", Run: s.onWorld(spawnNPCs)},
		{Name: "walknpcs", Help: "Start or stop the NPCs circling through every gait.",
			Run: s.onWorld(func(c worldCall) (string, error) { return c.game.WalkNPCs(c.player) })},
		{Name: "clearnpcs", Help: "Remove the NPCs.",
			Run: s.onWorld(func(c worldCall) (string, error) { return c.game.ClearNPCs(), nil })},
		{Name: "addbot", Usage: "[COUNT|NAME]", Help: "Add computer players, who stay from map to map.", Run: s.onWorld(s.addBots)},
		{Name: "clearbots", Help: "Remove the computer players.", Run: s.onWorld(s.clearBots)},
		{Name: "noclip", Help: "Fly through walls, or stop.", Run: plain(operator.Console.Noclip)},
		{Name: "god", Help: "Take no damage, or take it again.", Run: plain(operator.Console.God)},
		{Name: "kill", Help: "Die, to start again from a spawn point.", Public: true, Run: plain(operator.Console.Kill)},
		{Name: "lumos", Help: "Light the lamp that you carry, or put it out.", Public: true, Run: plain(operator.Console.Lumos)},
		{Name: "setpos", Usage: "[X Y Z [YAW]]", Help: "Put your feet at a place, or say where they are.",
			Run: s.onWorld(func(c worldCall) (string, error) { return c.console().SetPos(c.Args...) })},
		s.giveCommand(builtin.Catalogue()),
		{Name: "ents", Usage: "[WHICH]", Help: "List entities: all, or by number, name or class, with * as a wildcard.", Run: withText(operator.Console.List)},
		{Name: "ent_info", Usage: "[WHICH]", Help: "Show an entity's keys and state. The default is the one you aim at.", Run: withText(operator.Console.Info)},
		{Name: "ent_create", Usage: "CLASS [KEY VALUE ...]", Help: "Make an entity where you aim.", Run: s.onWorld(createEntity)},
		{Name: "ent_fire", Usage: "[WHICH [on|off|toggle|set|SIGNAL [VALUE]]]", Help: "Use an entity, or send it a signal.", Run: s.onWorld(fireEntity)},
		{Name: "ent_remove", Usage: "[WHICH]", Help: "Remove entities.", Run: withText(operator.Console.Remove)},
		{Name: "ent_trace", Usage: "[WHICH]", Help: "Start or stop printing an entity's lifecycle calls.", Run: withText(operator.Console.Trace)},
	}
}

func spawnNPCs(c worldCall) (string, error) {
	count, err := c.optional(0, 1, game.MaxNPCs)
	if err != nil {
		return "", err
	}
	return c.game.SpawnNPCs(c.player, count)
}

// giveCommand names a catalogue's gifts in its usage, for help and completion.
func (s *Server) giveCommand(c *defs.Catalogue) console.Command {
	return console.Command{Name: "give", Usage: strings.Join(game.Gifts(c), "|") + " [AMOUNT]", Help: "Get a weapon or an item.", Run: s.onWorld(give)}
}

func give(c worldCall) (string, error) {
	const most = 9999
	amount, err := c.optional(1, 0, most)
	if len(c.Args) == 0 {
		err = console.ErrUsage
	}
	if err != nil {
		return "", err
	}
	return c.console().Give(c.Args[0], amount)
}

func createEntity(c worldCall) (string, error) {
	if len(c.Args) == 0 {
		return "", console.ErrUsage
	}
	return c.console().Create(c.Args[0], c.Args[1:]...)
}

func fireEntity(c worldCall) (string, error) {
	words := [...]string{2: "1"}
	copy(words[:], c.Args)
	value, err := strconv.ParseFloat(words[2], 32)
	if err != nil || value-value != 0 || len(c.Args) > len(words) {
		return "", console.ErrUsage
	}
	return c.console().Fire(words[0], words[1], float32(value))
}

// sendOutlines feeds the host's overlay of boxes and target links.
func (s *Server) sendOutlines(c *client) {
	const everyTicks, count = 4, 64
	if !c.player.Outlines || !c.isHost() || s.tick%everyTicks != 0 {
		return
	}
	var outlines []wire.Outline
	for _, o := range s.level.world.Outlines(s.bodyOf(c).Eye(), count) {
		if o.Handle != c.view.body {
			outlines = append(outlines, wire.Outline{
				Label: console.Shorten(fmt.Sprintf("#%d %s %s", o.Handle.Slot, o.Class, o.Name), wire.MaxChat),
				Min:   o.Bounds.Min, Max: o.Bounds.Max, Uses: o.Uses, Kills: o.Kills,
				Solid: o.Solidity >= sim.SolidBox, Trigger: o.Solidity == sim.SolidTrigger})
		}
	}
	c.send(wire.Message{Outlines: outlines})
}
