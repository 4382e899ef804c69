package assettest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const insideVariable = "FOOTFALL_TEST_INSIDE_NAMESPACE"

// InsideNamespace runs the test again with no network but what it makes itself,
// and reports whether this is that run.
func InsideNamespace(t *testing.T) bool {
	if adapters, _ := net.Interfaces(); os.Getenv(insideVariable) != "" {
		for _, adapter := range adapters {
			if adapter.Flags&net.FlagUp != 0 && adapter.Flags&net.FlagLoopback == 0 {
				t.Fatalf("%s is a real network", adapter.Name)
			}
		}
		return true
	}
	again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	again.Env = append(os.Environ(), insideVariable+"=1", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}}
	out, err := again.CombinedOutput()
	switch {
	case again.Process == nil || strings.Contains(string(out), "--- SKIP"):
		Unavailable(t, fmt.Sprintf("network namespaces are not permitted: %v %s", err, out))
	case err != nil:
		t.Fatalf("%v:\n%s", err, out)
	}
	return false
}

// IP runs lines of commands through iproute2's ip, inside a test's namespace. A
// prefix, such as nsenter and its arguments, comes before ip.
func IP(t *testing.T, script string, prefix ...string) {
	t.Helper()
	if os.Getenv(insideVariable) == "" {
		t.Fatal("this would change the machine's own network")
	}
	words := append(prefix, "ip", "-batch", "-")
	command := exec.Command(words[0], words[1:]...)
	command.Stdin = strings.NewReader(script + "\n")
	if out, err := command.CombinedOutput(); err != nil {
		Unavailable(t, fmt.Sprintf("iproute2 cannot make a network here: %v: %s", err, out))
	}
}
