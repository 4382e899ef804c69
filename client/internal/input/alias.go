package input

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"footfall/net/console"
)

func (b *Binds) aliasNames() []string { return slices.Sorted(maps.Keys(b.aliases)) }

func (b *Binds) alias(call *console.Call) error {
	if len(call.Args) == 0 {
		for _, name := range b.aliasNames() {
			call.Printf("%-12s %s", name, b.aliases[name])
		}
		return nil
	}
	name := strings.ToLower(strings.TrimPrefix(call.Args[0], "/"))
	before, isAlias := b.aliases[name]
	_, taken := b.console.Find(name)
	switch {
	case taken && !isAlias:
		return fmt.Errorf("alias: %s is already a command", name)
	case console.Quote(name) != name:
		return fmt.Errorf("alias: %q is not one word", name)
	case len(call.Args) == 1 && !isAlias:
		return fmt.Errorf("alias: there is none named %s", name)
	case len(call.Args) == 1:
		call.Printf("%s is %s", name, console.Quote(before))
		return nil
	}
	commands := script(call.Args[1:])
	b.aliases[name] = commands
	b.console.Add(console.Command{Name: name, Help: "An alias for: " + commands,
		Run: func(call *console.Call) error { return call.Insert(commands) }})
	if !isAlias || before != commands {
		b.changed("alias", name, commands)
	}
	return nil
}

func (b *Binds) unalias(call *console.Call) error {
	if len(call.Args) != 1 {
		return console.ErrUsage
	}
	name := strings.ToLower(call.Args[0])
	if _, ok := b.aliases[name]; !ok {
		return fmt.Errorf("unalias: there is no alias named %s", name)
	}
	delete(b.aliases, name)
	b.console.Remove(name)
	b.changed("unalias", name)
	return nil
}
