package app

import (
	"bufio"
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/link/keys"
	"footfall/net/server"
)

type serveCommand struct {
	Config string `placeholder:"FILE" help:"Console commands to start with. The default is server.cfg in the home folder, if it is there."`
}

// Run hosts until quit or a signal, or until the first map fails to load.
func (c serveCommand) Run(p *program) error {
	ctx, stop := console.UntilSignal()
	defer stop()
	log, closeOutput := p.detachOutput()
	defer closeOutput()
	var (
		game  *server.Server
		fatal error
	)
	home, _ := p.home() // a service may have none, and then keeps no key or bans
	game = server.New(server.Config{Library: p.library, Classes: p.Classes, Watch: true, Home: home, Seed: uint64(time.Now().UnixNano()), Log: log, Print: p.say,
		Fail: func(err error) {
			if game.World() == nil {
				fatal = cmp.Or(fatal, err)
				game.Operator().Clear()
				stop()
			} else {
				p.say(console.Clean(err.Error()))
			}
		}})
	listener, err := c.start(ctx, p, game, home, log)
	if err != nil {
		game.Close()
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	go readConsole(p.Stdin, game)
	game.Run(ctx)
	if fatal == nil {
		log.Info("stopped", "reason", cmp.Or(context.Cause(ctx), errQuit))
	}
	return cmp.Or(fatal, listener.Close())
}

var errQuit = errors.New("quit")

// start opens the port only once the config file, and any password in it, is in force.
func (c serveCommand) start(ctx context.Context, p *program, game *server.Server, home string, log *slog.Logger) (*link.Listener, error) {
	script, err := readConfig(game.Console(), c.Config, home)
	if err != nil {
		return nil, err
	}
	if err := game.CheckBans(); err != nil {
		return nil, err
	}
	if err := configure(ctx, game, p.library.Manifest().Map, script, p.commands); err != nil {
		return nil, err
	}
	var key ed25519.PrivateKey
	if home != "" {
		if key, err = keys.Host(home); err != nil {
			log.Warn("using a new key", "reason", err)
		}
	}
	listener, err := link.Listen(cmp.Or(p.Listen, link.Loopback), key, game.Join)
	if err != nil {
		return nil, err
	}
	listener.Announce(game.Describe)
	p.say("listening on " + listener.Addr().String())
	if p.Listen == "" {
		p.say(fmt.Sprintf("only this machine can join: --listen :%d lets others in", link.DefaultPort))
	} else if listener.Addr().Addr().IsUnspecified() {
		p.say("guests can join at " + strings.Join(listener.Addresses(), " or "))
	}
	return listener, nil
}

func (p *program) say(line string) { fmt.Fprintln(p.Stdout, line) }

// detachOutput keeps whoever reads the console or the log from holding up a tick,
// until the function that it returns is called.
func (p *program) detachOutput() (*slog.Logger, func()) {
	direct, stdout := p.Stdout, console.NewOutput(p.Stdout, console.DroppedLines)
	stderr := console.NewOutput(p.Stderr, func(dropped int) string {
		var line strings.Builder
		p.logger(&line).Warn("dropped", "lines", dropped, "of", "log")
		return line.String()
	})
	log := p.logger(stderr)
	p.Stdout = stdout
	return log, func() {
		p.Stdout = direct
		if lost := stdout.Close(); lost > 0 {
			log.Warn("dropped", "lines", lost, "of", "console")
		}
		stderr.Close()
	}
}

func (p *program) logger(to io.Writer) *slog.Logger {
	if p.JSON {
		return slog.New(slog.NewJSONHandler(to, nil))
	}
	return slog.New(slog.NewTextHandler(to, nil))
}

// readConsole passes typed lines on. The server outlives its input, so that it
// can run as a service.
func readConsole(input io.Reader, game *server.Server) {
	for lines := bufio.NewReader(input); ; {
		line, err := lines.ReadString('\n')
		if !game.Do(func() { game.Operator().Type(line) }) || err != nil {
			return
		}
	}
}
