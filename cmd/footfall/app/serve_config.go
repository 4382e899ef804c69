package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/home"
	"footfall/net/console"
	"footfall/net/server"
)

// configVersion is that of a config file's format, and of any file that names none.
const configVersion = "1"

// order is one command, and where it came from.
type order struct {
	words []string
	place string
}

func (o order) name() string { return strings.ToLower(strings.TrimPrefix(o.words[0], "/")) }

// readConfig returns the commands in the named file, or else in the home folder's.
func readConfig(path, folder string) ([]order, error) {
	if path == "" && folder == "" {
		return nil, nil
	}
	optional := path == ""
	path = cmp.Or(path, filepath.Join(folder, "server.cfg"))
	text, err := home.ReadText(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var script []order
	for i, line := range strings.Split(text, "\n") {
		for _, words := range console.Split(line) {
			o := order{words, fmt.Sprintf("%s, line %d: ", path, i+1)}
			if o.name() != "version" {
				script = append(script, o)
			} else if version := strings.Join(words[1:], " "); version != configVersion {
				return nil, fmt.Errorf("%sthe file is of version %.20q, and this Footfall knows version %s", o.place, version, configVersion)
			}
		}
	}
	return script, err
}

// configure makes a config file's settings at once, wherever in it they stand,
// and then those that open the command line. A mistake in one is an error, since
// a server must not start without the password that it was meant to have. All
// else is queued, after a first map unless one is named.
func configure(game *server.Server, script []order, commandLine [][]string) error {
	var failure error
	now := console.Queue{Console: game.Console(), Print: game.Operator().Print, Fail: func(err error) { failure = err }}
	later := planStart(game.Console(), script, commandLine, func(o order) {
		if failure != nil {
			return
		}
		now.Add(o.words...)
		if now.Run(time.Time{}); failure != nil {
			failure = fmt.Errorf("%s%w", o.place, failure)
		}
	})
	if !slices.ContainsFunc(later, func(o order) bool { return o.name() == "map" }) {
		if rotation, _ := game.Console().Variable("maprotation"); rotation.Get() != "" {
			game.Operator().Add("nextmap")
		} else {
			game.Operator().Add("map", builtin.Map)
		}
	}
	for _, o := range later {
		game.Operator().Add(o.words...)
	}
	return failure
}

// planStart hands run what is to be done at once, and returns the rest in order.
func planStart(c *console.Console, script []order, commandLine [][]string, run func(order)) (later []order) {
	isSetting := func(o order) bool {
		_, variable := c.Variable(o.name())
		return len(o.words) > 1 && (variable || o.name() == "rcon_password")
	}
	for _, o := range script {
		// A command may yet come from a script, but only after one that loads it.
		if _, known := c.Find(o.name()); isSetting(o) || !known && len(later) == 0 {
			run(o)
		} else {
			later = append(later, o)
		}
	}
	leading, locked := true, false
	for _, words := range commandLine {
		o := order{words: words}
		leading = leading && isSetting(o)
		locks := o.name() == "sv_password" && isSetting(o) && !locked
		if locked = locked || locks; leading || locks {
			run(o)
		}
		if !leading {
			later = append(later, o)
		}
	}
	return later
}
