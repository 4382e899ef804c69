package app

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/console"
)

// splitCommands takes each +COMMAND out of the arguments, with the words after
// it up to the next +COMMAND or --flag. Words are never cut again, so that a
// name or a line of chat stays text; but "+map e1m1" in one word works too.
func splitCommands(args []string) (rest []string, commands [][]string) {
	inCommand := false
	for _, arg := range args {
		last := len(commands) - 1
		// In "+bind space +jump" the third word is what is bound.
		bound := inCommand && len(commands[last]) == 2 && (commands[last][0] == "bind" || commands[last][0] == "alias")
		switch name := strings.TrimPrefix(strings.TrimPrefix(arg, "+"), "/"); {
		case strings.HasPrefix(arg, "+") && name != "" && unicode.IsLetter(rune(name[0])) && !bound:
			words := strings.Fields(name)
			if parsed := console.Split(name); len(parsed) == 1 {
				words = parsed[0]
			}
			commands, inCommand = append(commands, words), true
		case inCommand && !strings.HasPrefix(arg, "--"):
			commands[last] = append(commands[last], arg)
		default:
			rest, inCommand = append(rest, arg), false
		}
	}
	return rest, commands
}

// splitFiles takes the files off the front of the arguments, which is how a
// desktop passes what is dropped on the program. No subcommand has an extension.
func splitFiles(args []string) (rest, files []string) {
	for len(args) > 0 && filepath.Ext(args[0]) != "" && !strings.ContainsAny(args[0][:1], "+-") {
		args, files = args[1:], append(files, args[0])
	}
	return args, files
}

// size is a picture's width and height in pixels. Zero is the default.
type size struct{ width, height int }

// UnmarshalText reads "1280x720".
func (s *size) UnmarshalText(text []byte) error {
	const largest = 8192
	w, h, _ := strings.Cut(strings.ToLower(string(text)), "x")
	s.width, _ = strconv.Atoi(w)
	s.height, _ = strconv.Atoi(h)
	if min(s.width, s.height) < 1 || max(s.width, s.height) > largest {
		return fmt.Errorf("%q is not a size such as 1280x720, up to %d each way", text, largest)
	}
	return nil
}

func (s size) orDefault() (width, height int) {
	if s == (size{}) {
		return 1280, 720
	}
	return s.width, s.height
}

// point is a flag's X,Y,Z, and look its YAW,PITCH.
type (
	point mgl32.Vec3
	look  mgl32.Vec2
)

// UnmarshalText reads "X,Y,Z".
func (p *point) UnmarshalText(text []byte) error { return parseNumbers(p[:], string(text)) }

// UnmarshalText reads "YAW,PITCH".
func (l *look) UnmarshalText(text []byte) error { return parseNumbers(l[:], string(text)) }

func parseNumbers(numbers []float32, text string) error {
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	for i := range numbers {
		n, err := 0.0, strconv.ErrSyntax
		if len(words) == len(numbers) {
			n, err = strconv.ParseFloat(words[i], 32)
		}
		if err != nil || n-n != 0 {
			return fmt.Errorf("%q is not %d numbers with commas between", text, len(numbers))
		}
		numbers[i] = float32(n)
	}
	return nil
}

// within checks a flag's number.
func within(name string, n, low, high int) error {
	if n < low || n > high {
		return fmt.Errorf("--%s must be from %d to %d", name, low, high)
	}
	return nil
}
