package console

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilSignal returns a context that ends when the program is interrupted or
// terminated, or loses its terminal, so that it can tell its guests. A second
// signal kills it. From now on a closed pipe on its output does not.
func UntilSignal() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		// A terminal that closes may hang up twice: once itself, and once through its shell.
		signal.Ignore(syscall.SIGHUP)
		stop()
	})
	return ctx, stop
}
