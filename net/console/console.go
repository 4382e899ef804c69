// Package console holds commands and variables, and runs them in order. The
// client and the server each have a Console, owned by one goroutine.
package console

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Command is something that can be typed.
type Command struct {
	// Name is in lower case. Usage shows the arguments, as in "[COUNT]".
	Name, Usage, Help string
	// Public commands may be run by guests. All others are the host's.
	Public bool
	// Literal takes the rest of a typed line as its one argument, so that
	// nothing in a line of chat can be taken for another command.
	Literal bool
	// Run does the work. It may return ErrUsage.
	Run func(*Call) error
	// Complete, if set, lists what the first argument can be.
	Complete func() []string
}

// ErrUsage makes the console answer with the command's usage.
var ErrUsage = errors.New("wrong arguments")

// Console is a set of commands and variables.
type Console struct {
	commands  map[string]Command
	variables map[string]Variable
	// Changed, if set, is told of each variable that takes a new value.
	Changed func(Variable)
}

// New returns a Console that knows help, echo and wait.
func New() *Console {
	c := &Console{commands: map[string]Command{}, variables: map[string]Variable{}}
	c.Add(
		Command{Name: "help", Usage: "[NAME]", Help: "List the commands and variables, or explain one.",
			Public: true, Run: c.help, Complete: c.names},
		Command{Name: "echo", Usage: "TEXT", Help: "Print TEXT.", Run: echo},
		Command{Name: "wait", Usage: "[SECONDS]", Help: "Pause a list of commands for a time, or for a moment.", Run: wait},
	)
	return c
}

// Add registers commands. Each replaces whatever had its name.
func (c *Console) Add(commands ...Command) {
	for _, command := range commands {
		delete(c.variables, command.Name)
		c.commands[command.Name] = command
	}
}

// Remove forgets a command or variable.
func (c *Console) Remove(name string) {
	delete(c.commands, name)
	delete(c.variables, name)
}

// Find returns a command by name. A variable is found as the command that
// shows and sets it.
func (c *Console) Find(name string) (Command, bool) {
	command, ok := c.commands[name]
	return command, ok
}

// Commands lists the commands and variables, sorted by name.
func (c *Console) Commands() []Command {
	var list []Command
	for _, name := range c.names() {
		list = append(list, c.commands[name])
	}
	return list
}

func (c *Console) names() []string { return slices.Sorted(maps.Keys(c.commands)) }

// Synopsis returns the command's name followed by its usage.
func (c Command) Synopsis() string { return strings.TrimSpace(c.Name + " " + c.Usage) }

func (c *Console) help(call *Call) error {
	if len(call.Args) == 0 {
		for _, command := range c.Commands() {
			call.Printf("%-18s %s", command.Name, command.Help)
		}
		return nil
	}
	name := commandName(call.Args[0])
	command, ok := c.commands[name]
	if !ok {
		return c.unknown(name)
	}
	call.Printf("%s\n  %s", command.Synopsis(), command.Help)
	if variable, ok := c.variables[name]; ok {
		call.Printf("  It is %s. The default is %s.", Quote(variable.Get()), Quote(variable.Default))
	}
	return nil
}

func (c *Console) unknown(name string) error {
	if near := c.nearest(name); near != "" {
		return fmt.Errorf("unknown command %q: did you mean %s?", name, near)
	}
	return fmt.Errorf("unknown command %q: help lists them, and say is for chat", name)
}

// commandName is a typed word as the Console knows it.
func commandName(word string) string { return strings.ToLower(strings.TrimPrefix(word, "/")) }

func echo(call *Call) error {
	call.Printf("%s", call.Text())
	return nil
}
