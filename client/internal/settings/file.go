package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"footfall/assets/textfile"
	"footfall/client/internal/input"
	"footfall/net/console"
)

// version is that of the settings file's format.
const version = 1

const header = "// Footfall's settings, saved as you change them. Whatever is not here has its default.\n" +
	"// Comments and lines that the game does not understand are kept.\n"

// apply runs each setting in a file's text. It returns the lines that failed,
// and an error for each.
func apply(c *console.Console, text string) (bad []string, problems []error) {
	var failure error
	queue := console.Queue{Console: c, Print: func(string) {}, Fail: func(err error) { failure = err }}
	for i, line := range textfile.Lines(text) {
		for _, words := range console.Split(line) {
			failure = check(c, words)
			if failure == nil && subject(words) != "version" {
				queue.Add(words...)
				queue.Run(time.Time{})
			}
			if failure != nil {
				bad, problems = append(bad, line), append(problems, fmt.Errorf("line %d: %w", i+1, failure))
			}
		}
	}
	return bad, problems
}

// check lets only settings through: the file is data, not a script.
func check(c *console.Console, words []string) error {
	name := strings.ToLower(words[0])
	variable, _ := c.Variable(name)
	least := 2
	switch name {
	case "version":
		if n, err := strconv.Atoi(words[len(words)-1]); err != nil || n > version {
			return fmt.Errorf("the file is of version %q and this game knows version %d, so some settings may not apply",
				words[len(words)-1], version)
		}
	case "bind", "alias":
		least = 3
	case "unbind":
	default:
		if !variable.Saved {
			return fmt.Errorf("%q is not a setting (commands belong in autoexec.cfg)", words[0])
		}
	}
	if len(words) < least {
		return fmt.Errorf("%s lacks its value", name)
	}
	return nil
}

// subject names what a command sets, so that a later one can replace it.
func subject(words []string) string {
	name := strings.ToLower(words[0])
	if kind := strings.TrimPrefix(name, "un"); len(words) > 1 && (kind == "bind" || kind == "alias") {
		if key, err := input.ParseKey(words[1]); kind == "bind" && err == nil {
			return "bind " + string(key)
		}
		return kind + " " + strings.ToLower(words[1])
	}
	return name
}

// merge returns a file's text with changes made. Each takes the place of the
// last line about its subject, if that line is good and holds nothing else, and
// otherwise goes at the end. Every other line stays as it was.
func merge(text string, changes [][]string, bad []string) string {
	if strings.TrimSpace(text) == "" {
		text = header + "version " + strconv.Itoa(version)
	}
	all := textfile.Lines(text)
	for _, words := range changes {
		at, line := lastAbout(all, subject(words)), input.Line(words...)
		switch {
		case at < 0 || slices.Contains(bad, all[at]) || len(console.Split(all[at])) > 1:
			if words[0] != "unalias" {
				all = append(all, line)
			}
		case words[0] == "unalias":
			all = slices.Delete(all, at, at+1)
		default:
			all[at] = line + comment(all[at])
		}
	}
	ending := "\n"
	if strings.Contains(text, "\r\n") {
		ending = "\r\n"
	}
	return strings.Join(all, ending) + ending
}

func lastAbout(all []string, wanted string) int {
	for i, line := range slices.Backward(all) {
		if slices.ContainsFunc(console.Split(line), func(words []string) bool { return subject(words) == wanted }) {
			return i
		}
	}
	return -1
}

// comment returns the comment that ends a line, with the space before it.
func comment(line string) string {
	whole := console.Split(line)
	for at := 1; at < len(line); at++ {
		if strings.HasPrefix(line[at:], "//") && slices.EqualFunc(console.Split(line[:at]), whole, slices.Equal) {
			return " " + line[at:]
		}
	}
	return ""
}
