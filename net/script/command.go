package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
	"footfall/net/script/internal/sandbox"
)

// maxCommands bounds the commands of one script, which every client is told of.
const maxCommands = 64

func (s *Script) command(c call) lua.LValue {
	const longestHelp = 200
	c.topLevelOnly("command")
	name, table := c.identifier(c.CheckAny(1)), c.CheckTable(2)
	c.onlyFields(table, "help", "usage", "who", "run")
	who, run := field[lua.LString](c, table, "who"), field[*lua.LFunction](c, table, "run")
	switch {
	case run == nil:
		c.RaiseError("the command %s needs a function called run", name)
	case who != "" && who != "host" && who != "anyone":
		c.RaiseError(`who must be "host" or "anyone"`)
	case slices.ContainsFunc(s.commands, func(other console.Command) bool { return other.Name == name }):
		c.RaiseError("there is already a command called %s", name)
	case len(s.commands) == maxCommands:
		c.RaiseError("a script may have at most %d commands", maxCommands)
	}
	s.declared = append(s.declared, run)
	s.commands = append(s.commands, console.Command{
		Name: name, Public: who == "anyone",
		Usage: console.Shorten(string(field[lua.LString](c, table, "usage")), longestHelp),
		Help:  console.Shorten(string(field[lua.LString](c, table, "help")), longestHelp),
		Run:   func(call *console.Call) error { return s.runCommand(run, call) },
	})
	return nil
}

// runCommand answers with the text that run returns, or with the usage for false.
func (s *Script) runCommand(run *lua.LFunction, call *console.Call) error {
	if s.stopped {
		return fmt.Errorf("%s belongs to a script that has stopped", call.Name)
	}
	args := []lua.LValue{s.entity(s.host.Player(call))}
	for _, word := range call.Args {
		args = append(args, lua.LString(word))
	}
	s.box.Refill()
	reply, err := s.box.Call(run, args...)
	switch {
	case err != nil && (call.Guest || s.box.Runaway()):
		s.fail(err) // an error may quote the script, which is not for guests' eyes
		return fmt.Errorf("%s failed: the host's console says why", call.Name)
	case reply == lua.LFalse:
		return console.ErrUsage
	case lua.LVCanConvToString(reply):
		text, _ := sandbox.Text(reply)
		call.Printf("%.4000s", text)
	}
	return err
}
