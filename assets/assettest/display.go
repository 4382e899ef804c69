package assettest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Display starts an X server with one screen of some size, which stops when the
// test ends, and returns its name for the variable DISPLAY. It listens on no
// network. Without Xvfb the test is skipped.
func Display(tb testing.TB, width, height int) string {
	tb.Helper()
	if _, err := exec.LookPath("Xvfb"); err != nil {
		Unavailable(tb, "Xvfb is not installed")
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := server.Process.Signal(os.Interrupt); err == nil {
			_ = server.Wait() // It was told to stop, so its status says nothing.
		}
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
