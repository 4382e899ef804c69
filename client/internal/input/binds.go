package input

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"footfall/net/console"
)

// Binds holds what each key does, and the user's aliases.
type Binds struct {
	// Changed, if set, is told of each change, as the command that repeats it.
	Changed func(words ...string)

	console  *console.Console
	newQueue func() *console.Queue
	scripts  map[Key]string
	aliases  map[string]string
	// Each key has a queue to itself, so that one that waits delays no other.
	queues []*console.Queue
	keys   []Key // whose each queue is
	// undo holds, for each key that is down, the commands that its release runs.
	undo map[Key][]string
	// chosen holds the keys that the user has bound or unbound.
	chosen map[Key]bool
}

// NewBinds adds the commands for binds and aliases to a console, and starts
// with the default binds. Keys run their commands on queues from newQueue.
func NewBinds(c *console.Console, newQueue func() *console.Queue) *Binds {
	b := &Binds{console: c, newQueue: newQueue, scripts: defaultBinds(), aliases: map[string]string{}, undo: map[Key][]string{}, chosen: map[Key]bool{}}
	c.Add(
		console.Command{Name: "bind", Usage: "[KEY [COMMANDS]]", Help: "Set what a key does, or show it, or list every bind.",
			Run: b.bind, Complete: Names},
		console.Command{Name: "unbind", Usage: "KEY", Help: "Make a key do nothing.", Run: b.unbind, Complete: Names},
		console.Command{Name: "unbindall", Help: "Make every key but the console's do nothing.", Run: b.unbindAll},
		console.Command{Name: "resetbinds", Help: "Put back the default binds.", Run: b.reset},
		console.Command{Name: "alias", Usage: "[NAME [COMMANDS]]", Help: "Give a name to some commands, or list the aliases.",
			Run: b.alias, Complete: b.aliasNames},
		console.Command{Name: "unalias", Usage: "NAME", Help: "Forget an alias.", Run: b.unalias, Complete: b.aliasNames},
	)
	return b
}

func defaultBinds() map[Key]string {
	return map[Key]string{
		"w": "+forward", "s": "+back", "a": "+moveleft", "d": "+moveright",
		Up: "+forward", Down: "+back", Left: "+left", Right: "+right",
		Space: "+jump", Ctrl: "+crouch", Shift: "+sprint", Alt: "+walk",
		Mouse1: "+attack", "e": "+use", "f": "lumos", Tab: "+showscores",
		"1": "weapon 1", "2": "weapon 2", "3": "weapon 3", "4": "weapon 4", "5": "weapon 5",
		"6": "weapon 6", "7": "weapon 7", "8": "weapon 8", "9": "weapon 9",
		WheelDown: "weapon next", WheelUp: "weapon previous",
		"`": "toggleconsole", "t": "messagemode", "p": "pause", "pause": "pause",
		"y": "messagemode2", "r": "ready", "m": "team", "o": "spectate", "f1": "vote 1", "f2": "vote 2", "f3": "vote 3", "f4": "vote 4",
		"f5": "thirdperson", "f6": "save quick", "f9": "load", "f11": "toggle fullscreen", "f12": "screenshot",
		PadA: "+jump", PadB: "+crouch", PadX: "+use", "pad_y": "thirdperson", "pad_rt": "+attack",
		"pad_lt": "+walk", "pad_ls": "+sprint", "pad_rb": "weapon next", "pad_lb": "weapon previous",
		"c": "+roll", "v": "+melee", "mouse2": "+scope", "q": "spell 1", "z": "spell 2", "x": "spell 3",
		PadDown: "+roll", "pad_rs": "+scope", PadLeft: "spell 1", PadUp: "spell 2", PadRight: "spell 3",
		"pad_back": "+showscores", PadStart: "togglemenu",
	}
}

// FindRoom gives a spare key to each action that older settings know nothing of, and
// whose own key they use for something else. It saves nothing, and so follows each load.
func (b *Binds) FindRoom() {
	defaults, spare := defaultBinds(), []Key{"g", "b", "h", "n", "j", "u", "k", "i", "l"}
	for _, taken := range [...]Key{"c", "v", "mouse2", "q", "z", "x"} {
		spare = slices.DeleteFunc(spare, func(key Key) bool { return b.chosen[key] || b.scripts[key] != "" })
		script := defaults[taken]
		reachable := slices.ContainsFunc(b.Keys(script), func(key Key) bool { return !key.OnPad() })
		if !reachable && b.scripts[taken] != "" && len(spare) > 0 {
			b.scripts[spare[0]] = script
		}
	}
}

// Script returns the commands that a key is bound to.
func (b *Binds) Script(key Key) string { return b.scripts[key] }

// Keys lists the keys that are bound to exactly these commands, in the order
// of Names.
func (b *Binds) Keys(script string) []Key {
	var keys []Key
	for key, bound := range b.scripts {
		if bound == script {
			keys = append(keys, key)
		}
	}
	if len(keys) > 1 {
		names := Names()
		slices.SortFunc(keys, func(x, y Key) int { return slices.Index(names, string(x)) - slices.Index(names, string(y)) })
	}
	return keys
}

// Press queues a key's commands. Each that starts with + is undone, by the
// same name with -, when the key is released.
func (b *Binds) Press(key Key) {
	b.Release(key)
	for _, words := range console.Split(b.scripts[key]) {
		b.queue(key).Add(words...)
		if name, held := strings.CutPrefix(words[0], "+"); held {
			b.undo[key] = append(b.undo[key], "-"+strings.ToLower(name))
		}
	}
}

// Release undoes what Press began, even if the key was bound anew meanwhile.
func (b *Binds) Release(key Key) {
	for _, name := range b.undo[key] {
		if _, ok := b.console.Find(name); ok {
			b.queue(key).Add(name)
		}
	}
	delete(b.undo, key)
}

// ReleaseAll releases every key, as when the console or a menu takes over.
func (b *Binds) ReleaseAll() {
	for key := range b.undo {
		b.Release(key)
	}
}

// Run runs what keys have queued.
func (b *Binds) Run(now time.Time) {
	for _, queue := range b.queues {
		queue.Run(now)
	}
}

func (b *Binds) queue(key Key) *console.Queue {
	i := slices.Index(b.keys, key)
	if i < 0 {
		i = len(b.keys)
		b.keys, b.queues = append(b.keys, key), append(b.queues, b.newQueue())
		b.queues[i].Caller = -1 - i
	}
	return b.queues[i]
}

func (b *Binds) set(key Key, script string) {
	b.chosen[key] = true
	if b.scripts[key] == script {
		return
	}
	if script == "" {
		delete(b.scripts, key)
		b.changed("unbind", string(key))
		return
	}
	b.scripts[key] = script
	b.changed("bind", string(key), script)
}

func (b *Binds) changed(words ...string) {
	if b.Changed != nil {
		b.Changed(words...)
	}
}

// script joins the words after a key or a name. One word is the commands
// themselves; several are one command, and keep their quotes.
func script(words []string) string {
	if len(words) == 1 {
		return console.Clean(words[0])
	}
	return Line(words...)
}

// Line joins words into the line that reads back as those words.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = console.Quote(word)
	}
	return strings.Join(quoted, " ")
}

func (b *Binds) bind(call *console.Call) error {
	if len(call.Args) == 0 {
		for _, key := range slices.Sorted(maps.Keys(b.scripts)) {
			call.Printf("%-12s %s", key, b.scripts[key])
		}
		return nil
	}
	key, err := ParseKey(call.Args[0])
	switch {
	case err != nil:
		return fmt.Errorf("bind: %w", err)
	case len(call.Args) > 1:
		b.set(key, script(call.Args[1:]))
	case b.scripts[key] == "":
		call.Printf("%s is not bound", key)
	default:
		call.Printf("%s is bound to %s", key, console.Quote(b.scripts[key]))
	}
	return nil
}

func (b *Binds) unbind(call *console.Call) error {
	if len(call.Args) != 1 {
		return console.ErrUsage
	}
	key, err := ParseKey(call.Args[0])
	if err != nil {
		return fmt.Errorf("unbind: %w", err)
	}
	b.set(key, "")
	return nil
}

func (b *Binds) unbindAll(*console.Call) error {
	for _, key := range slices.Sorted(maps.Keys(b.scripts)) {
		if b.scripts[key] != "toggleconsole" {
			b.set(key, "")
		}
	}
	return nil
}

func (b *Binds) reset(*console.Call) error {
	defaults := defaultBinds()
	for _, name := range Names() {
		b.set(Key(name), defaults[Key(name)])
	}
	return nil
}
