//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
)

const asProgram = "FOOTFALL_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

// serve starts the program, and returns once it listens.
func serve(t *testing.T, home string, commands ...string) (server *exec.Cmd, address string, stderr *strings.Builder) {
	server, stderr = exec.Command(os.Args[0], "serve", "--listen", "127.0.0.1:0", "--home", home), new(strings.Builder)
	server.Args = append(server.Args, commands...)
	server.Env, server.Stderr = append(os.Environ(), asProgram+"=1"), stderr
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Process.Kill() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	return server, strings.TrimSpace(strings.TrimPrefix(line, "listening on ")), stderr
}

func TestASignalStopsTheServerAndItsGuestsAreTold(t *testing.T) {
	t.Run("terminated", func(t *testing.T) { stopBy(t, syscall.SIGTERM) })
	t.Run("hung up", func(t *testing.T) { stopBy(t, syscall.SIGHUP) })
	t.Run("with nobody reading", func(t *testing.T) {
		log := stopBy(t, syscall.SIGTERM, slices.Repeat([]string{"+help"}, 500)...)
		if !strings.Contains(log, "msg=dropped lines=") {
			t.Errorf("the log does not count the lost lines:\n%s", log)
		}
	})
}

// stopBy has a guest play on a server whose console nobody reads, sends it a
// signal, and returns its log.
func stopBy(t *testing.T, stop syscall.Signal, commands ...string) string {
	if signal.Ignored(stop) {
		t.Skip("the tests were started with this signal ignored, as by nohup, and so the server would be")
	}
	home := t.TempDir()
	server, address, log := serve(t, home, commands...)
	conn, err := link.Dial(t.Context(), address, 1)
	if err != nil {
		t.Fatal(err)
	}
	lib, _ := librarytest.New()
	guest := session.New(conn, session.Config{Library: lib})
	until := func(phase session.Phase) {
		for ; guest.Phase() < phase; time.Sleep(10 * time.Millisecond) {
			guest.Update(time.Now(), session.Controls{})
		}
	}
	until(session.Playing)
	_ = server.Process.Signal(stop)
	until(session.Ended)
	if err := server.Wait(); err != nil || guest.Err().Error() != "the host ended the game" || !strings.Contains(log.String(), "msg=joined") {
		t.Errorf("the server ended with %v and the guest with %v, after:\n%s", err, guest.Err(), log)
	}
	if _, err := os.Stat(filepath.Join(home, "crashes")); err == nil {
		t.Error("a clean end left a crash log")
	}
	return log.String()
}

func TestACrashLeavesALogAndSaysWhere(t *testing.T) {
	home := t.TempDir()
	server, _, stderr := serve(t, home)
	_ = server.Process.Signal(syscall.SIGABRT)
	_ = server.Wait()
	_, path, _ := strings.Cut(stderr.String(), "crashed: the log is in ")
	text, err := os.ReadFile(strings.TrimSpace(path))
	if !strings.HasPrefix(path, home) || !strings.HasPrefix(string(text), "footfall ") || !strings.Contains(string(text), "goroutine") {
		t.Errorf("%q holds %.200q: %v", path, text, err)
	}
}
