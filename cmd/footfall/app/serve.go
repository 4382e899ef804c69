package app

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"footfall/assets/builtin"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/server"
)

type serveCommand struct{}

// Run hosts until quit or a signal, or until the first map fails to load.
func (serveCommand) Run(p *program) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var (
		game  *server.Server
		fatal error
	)
	log := slog.New(slog.NewTextHandler(p.Stderr, nil))
	output := func(line string) { fmt.Fprintln(p.Stdout, line) }
	game = server.New(server.Config{Library: p.library, Classes: p.Classes, Seed: uint64(time.Now().UnixNano()), Log: log, Print: output,
		Fail: func(err error) {
			if game.World() == nil {
				fatal = cmp.Or(fatal, err)
				game.Operator().Clear()
				stop()
			} else {
				output(console.Clean(err.Error()))
			}
		}})
	listener, err := link.Listen(cmp.Or(p.Listen, link.Loopback), nil, game.Join)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(p.commands, func(words []string) bool { return strings.EqualFold(words[0], "map") }) {
		game.Operator().Add("map", builtin.Map)
	}
	for _, words := range p.commands {
		game.Operator().Add(words...)
	}
	output("listening on " + listener.Addr().String())
	go readConsole(p.Stdin, game)
	game.Run(ctx)
	return cmp.Or(fatal, listener.Close())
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
