package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"footfall/assets/home"
	"footfall/assets/textfile"
	"footfall/net/console"
)

// configVersion is that of a config file's format, and of any file that names none.
const configVersion = "1"

// order is one command, and the line of the config file that it came from, if it did.
type order struct {
	words []string
	place string
}

func (o order) name() string { return strings.ToLower(strings.TrimPrefix(o.words[0], "/")) }

func (o order) value() string { return strings.Join(o.words[1:], " ") }

// blame puts the order's place before an error.
func (o order) blame(err error) error {
	if err == nil || o.place == "" {
		return err
	}
	return fmt.Errorf("%s: %w", o.place, err)
}

func isSetting(c *console.Console, name string) bool {
	_, variable := c.Variable(name)
	return variable || isPassword(name)
}

// readConfig returns the commands in the named file, or else in the home folder's.
func readConfig(c *console.Console, path, folder string) ([]order, error) {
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
	for i, line := range textfile.Lines(text) {
		for _, words := range console.SplitLine(line) {
			o := order{console.Texts(words), fmt.Sprintf("%s, line %d", path, i+1)}
			if err := cmp.Or(checkSpelling(line, words, o.name(), isSetting(c, o.name())), checkPlace(o, script)); err != nil {
				return nil, o.blame(err)
			}
			if o.name() != "version" {
				script = append(script, o)
			}
		}
	}
	return script, err
}

// checkPlace refuses an order that does not belong in this file, after the earlier ones.
func checkPlace(o order, earlier []order) error {
	if o.name() == "version" && o.value() != configVersion {
		return fmt.Errorf("the file is of version %.20q, and this Footfall knows version %s", o.value(), configVersion)
	}
	if !isPassword(o.name()) {
		return nil
	}
	for _, other := range earlier {
		if other.name() == o.name() && other.value() != o.value() {
			return fmt.Errorf("%s was set to something else at %s: keep one of the two", o.name(), filepath.Base(other.place))
		}
	}
	return nil
}
