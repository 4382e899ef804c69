package app

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/net/script"
)

// reader does what a page of the manual says, block by block. Where the page
// plays, the reader serves, which is the same game without the window.
type reader struct {
	*testing.T
	root, folder, home string
	// keys types into the game's console, and lines is what that prints.
	keys  io.WriteCloser
	lines chan string
}

// blocks returns each fenced block of a page as its heading and its text.
func blocks(t *testing.T, page string) (all [][]string) {
	text, err := os.ReadFile(filepath.Join(assettest.ModuleRoot(t), "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?ms)^```(.+?)\n(.*?)^```").FindAllStringSubmatch(string(text), -1) {
		all = append(all, match[1:])
	}
	return all
}

func follow(t *testing.T, page string) *reader {
	r := &reader{T: t, root: assettest.ModuleRoot(t), folder: t.TempDir(), home: t.TempDir()}
	steps := blocks(t, page)
	t.Chdir(r.folder)
	defer r.quit()
	for _, block := range steps {
		switch heading, text := strings.Fields(block[0]), block[1]; heading[0] {
		case "sh":
			for line := range strings.Lines(text) {
				r.shell(strings.Fields(line))
			}
		case "console":
			r.console(text)
		default:
			r.write(heading[3], text, heading[1] == "add")
		}
	}
	return r
}

func (r *reader) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *reader) write(name, text string, add bool) {
	if add {
		old, err := os.ReadFile(name)
		r.check(err)
		text = string(old) + text
	}
	r.check(os.WriteFile(name, []byte(text), 0o666))
}

func (r *reader) shell(words []string) {
	switch words[0] {
	case "mkdir":
		r.check(os.Mkdir(words[1], 0o777))
	case "cd":
		r.Chdir(words[1])
	case "go":
		if i := slices.Index(words, "../footfall"); i >= 0 {
			words[i] = r.root
		}
		command := exec.Command("go", words[1:]...)
		command.Env = append(os.Environ(), "GOWORK=auto", "GOPROXY=off")
		if out, err := command.CombinedOutput(); err != nil {
			r.Fatalf("%v: %v\n%s", words, err, out)
		}
	default:
		r.program(words[0], append(words[1:], "--home", r.home))
	}
}

// program runs ours, or one that the page has built.
func (r *reader) program(name string, args []string) {
	run := func(args []string, in io.Reader, out io.Writer) error {
		if name != "footfall" {
			command := exec.Command(name, args...)
			command.Stdin, command.Stdout, command.Stderr = in, out, out
			return command.Run()
		}
		if Main(args, Options{Stdin: in, Stdout: out, Stderr: out}) != 0 {
			return errors.New("it failed")
		}
		return nil
	}
	if slices.Contains(args, "install") {
		args = append(args, r.home)
	}
	if slices.ContainsFunc(args, func(word string) bool {
		return word == "new" || word == "pack" || word == "compile" || word == "install"
	}) {
		var out strings.Builder
		if err := run(args, nil, &out); err != nil {
			r.Fatalf("%v: %v\n%s", args, err, &out)
		}
		return
	}
	r.quit()
	in, keys, err := os.Pipe()
	r.check(err)
	printed, out := io.Pipe()
	lines := make(chan string, 1000)
	go func() {
		err := run(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), in, out)
		out.CloseWithError(errors.Join(err, in.Close()))
	}()
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(printed); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	r.keys, r.lines = keys, lines
	r.console("> echo started\nstarted\n")
}

// console types the lines that start with >, and waits for the others.
func (r *reader) console(text string) {
	for line := range strings.Lines(text) {
		if typed, ok := strings.CutPrefix(line, "> "); ok {
			_, err := io.WriteString(r.keys, typed)
			r.check(err)
		} else {
			r.await(strings.TrimSpace(line))
		}
	}
}

func (r *reader) await(text string) {
	var seen []string
	for deadline, open := time.After(time.Minute), true; open; {
		select {
		case line, ok := <-r.lines:
			if seen, open = append(seen, line), ok; strings.Contains(line, text) {
				return
			}
		case <-deadline:
			open = false
		}
	}
	r.Fatalf("%q never came, after %q", text, seen)
}

func (r *reader) quit() {
	if r.keys != nil {
		_, _ = io.WriteString(r.keys, "quit\n") // it may have ended already
		r.check(r.keys.Close())
		for line := range r.lines {
			r.Log(line)
		}
		r.keys = nil
	}
}

func (r *reader) checkEditorOffers(text string) {
	definitions, err := os.ReadFile(filepath.Join(r.home, "games", "Footfall", "Footfall.fgd"))
	if r.check(err); !strings.Contains(string(definitions), text) {
		r.Errorf("the editor is not told of %s", text)
	}
}

func TestYourFirstMap(t *testing.T) { follow(t, "first-map.md").checkEditorOffers("= item_armour :") }

func TestYourFirstGame(t *testing.T) { follow(t, "first-game.md") }

func TestYourFirstScript(t *testing.T) { follow(t, "first-script.md") }

func TestYourFirstEntityInAnotherModule(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() || runtime.GOOS == "windows" {
		t.Skip("this builds a program, and runs it as ./fountain")
	}
	follow(t, "first-entity.md").checkEditorOffers(`amount(integer) : "amount" : 5 : "The health that it gives each second."`)
}

func TestTheManualsScripts(t *testing.T) {
	var text string
	for _, block := range blocks(t, "scripting.md") {
		if _, err := script.Classes(script.Source{Name: "scripting.md", Text: []byte(block[1])}); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(block[1], "game.setMode") { // the rest are for co-op
			text += block[1]
		}
	}
	r := &reader{T: t, home: t.TempDir()}
	t.Chdir(t.TempDir())
	defer r.quit()
	r.shell(strings.Fields("footfall new mygame"))
	r.write("mygame/scripts/manual.lua", text+`on("damage", function(e, d) print(e:class(), "hurt by", d.cause) end)
		on("signal", function(e, name) print(e:name(), name) end)`, false)
	r.shell(strings.Fields("footfall --game mygame editor install"))
	r.checkEditorOffers(`size(-24 -24 0, 24 24 16) = misc_mine : "Explodes when a player comes near. Takes: detonate."`)
	r.shell(strings.Fields("footfall --game mygame +map start"))
	r.console(`> gift
usage: gift WHAT
> ent_fire bell1 press
vault opened
> ent_create misc_mine origin "0 0 0"; ent_create monster_soldier origin "64 0 24"; ent_fire misc_mine detonate
monster_soldier hurt by a blast
`)
}

func TestNewRefusesAFolderThatIsInUse(t *testing.T) {
	folder := t.TempDir()
	if status, _, stderr := footfall(t, "", "new", folder); status != 0 {
		t.Fatal(stderr)
	}
	for _, taken := range []string{folder, filepath.Join(folder, "footfall.lua")} {
		if status, _, stderr := footfall(t, "", "new", taken); status != 1 || !strings.Contains(stderr, taken) {
			t.Errorf("%s gave status %d: %s", taken, status, stderr)
		}
	}
}
