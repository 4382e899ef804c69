// Package app is the footfall program: its flags and its wiring. Another module
// can start the whole game, with entity classes of its own, by calling Main.
package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"

	"github.com/alecthomas/kong"

	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/render"
)

// Options adapt the program. The zero value is Footfall as it comes.
type Options struct {
	// Classes are added to the built-in ones, and replace any of the same name.
	Classes []sim.Class
	// Stdin, Stdout and Stderr default to the process's.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// LogCrashes saves the report of any crash in the home folder. It starts the
	// program a second time to do so, and again if a graphics driver fails, and so is
	// for a main function that does nothing before it calls Main.
	LogCrashes bool
	// Commit is for --version, in place of the one that Go may have recorded.
	Commit string
}

// commandLine is every flag and subcommand.
type commandLine struct {
	flags

	Play    playCommand    `cmd:"" default:"withargs" help:"Play. This is the default, and starts in the built-in map."`
	Serve   serveCommand   `cmd:"" help:"Host without a window. The console is standard input and output."`
	Shot    shotCommand    `cmd:"" help:"Take one picture of a map."`
	Inspect inspectCommand `cmd:"" help:"Say what a map or character holds, and what is wrong with it."`
	Compile compileCommand `cmd:"" help:"Compile a .map source into a .bsp."`
	New     newCommand     `cmd:"" help:"Make a game folder with a manifest, a starter map and scripts."`
	Pack    packCommand    `cmd:"" help:"Check a game folder, and make one archive of it to hand to a friend."`
	Editor  editorCommand  `cmd:"" help:"Work with the map editor TrenchBroom."`
	Bench   benchCommand   `cmd:"" help:"Measure the game."`
}

// flags are those that every subcommand takes.
type flags struct {
	Game       []string         `placeholder:"PATH" sep:"none" help:"A folder, PAK or PK3 for the search path. Repeatable; later ones win."`
	Home       string           `placeholder:"DIR" help:"Where settings, demos and downloads are kept."`
	Listen     string           `placeholder:"ADDR" help:"Host on this address, such as :27480. Without it the game opens no port until you host, and serve lets in only this machine."`
	Size       size             `placeholder:"WxH" help:"The size of the window or picture."`
	Renderer   string           `placeholder:"auto|gl|gpu|cpu" help:"The back end that fills pixels."`
	Quality    *render.Quality  `placeholder:"auto|low|medium|high" help:"Anti-aliasing, anisotropic filtering and shadows."`
	JSON       bool             `help:"Print one JSON object."`
	CPUProfile string           `name:"cpuprofile" placeholder:"FILE" help:"Record where the time goes, for go tool pprof."`
	Version    kong.VersionFlag `help:"Print the version."`
}

// program is what a subcommand runs with.
type program struct {
	Options
	flags
	library *library.Library
	// commands are the +COMMANDs, in order.
	commands [][]string
	// files are those to open in the window.
	files []string
	// windowed is set unless a subcommand that needs no window was chosen.
	windowed bool
	// outputLost is set where nobody will see standard error.
	outputLost bool
}

const description = `A multiplayer first-person game in which what you see is what is there.

Console commands may follow play or serve, each after a +. They run in order:

    footfall --game id1 +map e1m1 +spawnnpc 8 +walknpcs

Files that come first are opened: a map, a character, a demo or a packed game.

    footfall castle.bsp hero.glb`

// Main runs the program with the arguments after its name, and returns its exit
// status. Call it from the main goroutine, which a window needs.
func Main(args []string, options Options) int {
	p := &program{Options: options, windowed: true, outputLost: options.Stderr == nil && outputIsLost()}
	p.Stdin, p.Stdout, p.Stderr = cmp.Or[io.Reader](p.Stdin, os.Stdin), cmp.Or[io.Writer](p.Stdout, os.Stdout), cmp.Or[io.Writer](p.Stderr, os.Stderr)
	if folder := os.Getenv(watcherVariable); folder != "" && p.LogCrashes {
		return p.watch(folder)
	}
	p.Classes = append(entities.All(), p.Classes...)
	if err := p.run(args); err != nil {
		p.warn(err.Error())
		if p.windowed && p.outputLost {
			alert(console.Clean(err.Error()))
		}
		return 1
	}
	return 0
}

func (p *program) warn(text string) { fmt.Fprintln(p.Stderr, "footfall:", console.Clean(text)) }

func (p *program) run(args []string) error {
	var (
		line     commandLine
		answered bool // --help or --version
	)
	parser, err := kong.New(&line, kong.Name("footfall"), kong.Description(description), kong.Vars{"version": p.version()},
		kong.Writers(p.Stdout, p.Stderr), kong.Exit(func(int) { answered = true }), kong.WithHyphenPrefixedParameters(true))
	if err != nil {
		return err
	}
	args, p.files = splitFiles(args)
	args, p.commands = splitCommands(args)
	chosen, err := parser.Parse(args)
	if answered {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see footfall --help)", err)
	}
	p.flags, p.windowed = line.flags, chosen.Command() == "play"
	if p.LogCrashes {
		p.startWatcher()
	}
	if name := chosen.Command(); len(p.commands) > 0 && name != "play" && name != "serve" {
		return fmt.Errorf("+%s is a console command, which only play and serve take", p.commands[0][0])
	}
	if len(p.files) > 0 && chosen.Command() != "play" {
		return fmt.Errorf("%s comes before a subcommand: put it after (see footfall --help)", p.files[0])
	}
	if p.Renderer != "" && p.Renderer != "auto" && !p.onCard() && p.Renderer != "cpu" {
		return fmt.Errorf("there is no renderer %q: choose auto, gl, gpu or cpu", p.Renderer)
	}
	if p.library, err = library.New(p.Game...); err != nil {
		return err
	}
	return p.profiled(func() error { return chosen.Run(p) })
}

func (p *program) profiled(run func() error) error {
	if p.CPUProfile == "" {
		return run()
	}
	file, err := os.Create(p.CPUProfile)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = run()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}

// version names the commit that the program was built from, where that is known.
func (p *program) version() string {
	var hash, changed string
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				hash = setting.Value
			} else if setting.Key == "vcs.modified" && setting.Value == "true" {
				changed = "-dirty"
			}
		}
	}
	if commit := cmp.Or(p.Commit, fmt.Sprintf("%.12s%s", hash, changed)); commit != "" {
		return "footfall commit " + commit + " " + runtime.Version()
	}
	return "footfall (devel) " + runtime.Version()
}
