package shell

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/assets/atomicfile"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link/portmap/portmaptest"
	"footfall/net/sim/entities"
)

// The test program runs itself in these parts.
const (
	homeVariable = "FOOTFALL_TEST_HOME"
	gameVariable = "FOOTFALL_TEST_GAME"
)

// TestAsAProcess is the game without its window: its console is standard input and output.
func TestAsAProcess(t *testing.T) {
	if os.Getenv(homeVariable) == "" {
		t.Skip("other tests run this")
	}
	lib, err := librarytest.New(filepath.SplitList(os.Getenv(gameVariable))...)
	if err != nil {
		t.Fatal(err)
	}
	s := New(Options{Library: lib, Classes: entities.All(), Home: os.Getenv(homeVariable), Output: os.Stdout})
	defer s.Close()
	s.Console.Add(console.Command{Name: "showing", Run: func(call *console.Call) error {
		m := s.Session().Map()
		worn := s.Session().Models()[s.Session().Player().Model]
		character, _ := lib.FindModel(worn.Name, worn.Hash).Wait()
		call.Printf("showing %s, %d textures missing, as %s %t", m.Name, len(m.Summary.MissingTextures), worn.Name, character != nil)
		return nil
	}})
	lines, typed := make(chan string), s.NewQueue()
	go func() {
		defer close(lines)
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			lines <- input.Text()
		}
	}()
	for {
		select {
		case line, more := <-lines:
			if typed.Type(line); !more {
				return
			}
		case <-time.After(15 * time.Millisecond):
		}
		s.Update(time.Now(), session.Controls{})
		if !s.Connecting() {
			typed.Run(time.Now())
		}
	}
}

type process struct {
	*testing.T
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
}

// start runs a copy of the game, on a network of its own if it is to be apart.
func start(t *testing.T, home, game string, apart bool) *process {
	p := &process{T: t, command: exec.Command(os.Args[0], "-test.run=^TestAsAProcess$")}
	p.command.Env = append(os.Environ(), homeVariable+"="+home, gameVariable+"="+game)
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if p.command.Stderr = os.Stderr; apart {
		p.command.SysProcAttr.Cloneflags = syscall.CLONE_NEWNET
	}
	p.input, _ = p.command.StdinPipe()
	output, _ := p.command.StdoutPipe()
	if p.output = bufio.NewScanner(output); p.command.Start() != nil {
		t.Fatal("cannot start a copy of the game")
	}
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() { _, _ = p.command.Process.Kill(), p.command.Wait() }

// ask types a line, and returns the output up to and with a text.
func (p *process) ask(line, until string) string {
	p.Helper()
	fmt.Fprintln(p.input, line)
	defer time.AfterFunc(time.Minute, func() { _ = p.command.Process.Kill() }).Stop()
	var said string
	for p.output.Scan() {
		if said += p.output.Text() + "\n"; strings.Contains(p.output.Text(), until) {
			return said
		}
	}
	p.Fatalf("%q never gave %q, but:\n%s", line, until, said)
	return ""
}

// wire gives the process two adapters, each with a cable to the test's own network.
func (p *process) wire() {
	pid := strconv.Itoa(p.command.Process.Pid)
	ip := func(prefix []string, script string) { assettest.IP(p.T, script, prefix...) }
	var here []string
	there := []string{"nsenter", "-t", pid, "-n"}
	for _, network := range []string{"192.168.7", "10.7.0"} {
		near := "v" + pid + "." + network[:2]
		ip(here, fmt.Sprintf("link set lo up\nlink add %s type veth peer name g%[1]s netns %s\naddr add %s.1/24 dev %[1]s\nlink set %[1]s up\n", near, pid, network))
		ip(there, fmt.Sprintf("link set lo up\naddr add %s.2/24 dev g%s\nlink set g%[2]s up\n", network, near))
	}
	ip(here, "addr add fd07::1/64 nodad dev v"+pid+".10\n")
	ip(there, "addr add fd07::2/64 nodad dev gv"+pid+".10\n")
}

// otherGame returns a game folder with a map and a character that no guest has.
func otherGame(t *testing.T) string {
	folder := t.TempDir()
	for to, from := range map[string]string{"maps/yard.bsp": builtin.MapFile, "models/twin.glb": builtin.Character} {
		data, err := fs.ReadFile(builtin.FS(), from)
		if strings.HasSuffix(to, ".bsp") {
			data = append(data, "another"...)
		}
		if err != nil || atomicfile.Write(filepath.Join(folder, to), data, atomicfile.Private) != nil {
			t.Fatal("cannot copy", from)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "models", "twin.footfall.json"), []byte(`{"version":1}`), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestHostingFindingJoiningAndDownloadingBetweenProcesses(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	hostHome, guestHome, game := t.TempDir(), t.TempDir(), otherGame(t)
	guest := start(t, guestHome, "", true)
	guest.wire()
	host, second := start(t, hostHome, game, false), start(t, hostHome, "", false)
	host.ask("name Ann; map yard; model twin; spawnnpc 2; status json", `"npcs":2`)
	for _, table := range []string{"/proc/net/udp", "/proc/net/udp6"} {
		if open, err := os.ReadFile(table); err != nil || strings.Count(string(open), "\n") > 1 {
			t.Errorf("a game for one player has a socket (%v):\n%s", err, open)
		}
	}
	guest.ask("games", "Games found: 0.")

	host.ask("host players 5 password sesame", "guests can join at 192.168.7.1 or 10.7.0.1 or fd07::1")
	host.ask("connect localhost", "your own game")
	second.ask("password sesame; connect localhost; status json", `"players":2,"npcs":2`) // the game was not disturbed
	second.ask("disconnect; host name Second", "guests can join at 192.168.7.1:27481")
	second.ask("status json", `"players":1`)
	list := strings.Join(strings.Fields(guest.ask("games", "Games found: 2.")), " ")
	for _, want := range []string{"192.168.7.1 Ann's game yard 1 of 5", "ms password", "192.168.7.1:27481 Second courtyard 1 of 64"} {
		if !strings.Contains(list, want) {
			t.Errorf("no %q in the list: %s", want, list)
		}
	}
	second.kill()

	guest.ask("name Bo; connect 192.168.7.1", "needs a password")
	guest.ask("password open; reconnect", "not this game's password")
	guest.ask("password sesame; reconnect; showing", "showing yard, 0 textures missing, as twin true")
	host.ask("kick bo for luck", "Bo left")
	guest.ask("", "kicked you out: for luck")
	guest.ask("connect fd07::1", "needs a password") // the password was for one address only
	guest.kill()

	// The next run knows the host, and has its files.
	guest = start(t, guestHome, "", true)
	host.kill()
	if err := os.Remove(filepath.Join(hostHome, "host.key")); err != nil {
		t.Fatal(err)
	}
	waitForAdaptersToGo(t)
	guest.wire()
	host = start(t, hostHome, game, false)
	host.ask("map yard; host password sesame", "guests can join")
	_, trust, _ := strings.Cut(guest.ask("password sesame; connect 192.168.7.1", "has changed"), "type: ")
	if said := guest.ask(strings.TrimSpace(trust)+"; showing", "showing yard"); strings.Contains(said, "downloading") {
		t.Errorf("the cache was not used: %s", said)
	}
	list = strings.Join(strings.Fields(guest.ask("favourite 10.7.0.1; favourite 10.7.0.1:9; addresses", "Addresses: 3.")), " ")
	for _, want := range []string{"favourite 10.7.0.1:9 no answer", "favourite 10.7.0.1:27480 Player's game yard", "recent 192.168.7.1:27480 Player's game yard"} {
		if !strings.Contains(list, want) {
			t.Errorf("no %q in the list: %s", want, list)
		}
	}
	host.ask("unhost", "closed to the network")
	guest.ask("", "the host closed the game to guests")
	guest.ask("games", "Games found: 0.")
	host.ask("status json", `"players":1`)
}

func waitForAdaptersToGo(t *testing.T) {
	for tries := 0; ; tries++ {
		if addrs, _ := net.InterfaceAddrs(); !strings.Contains(fmt.Sprint(addrs), ".1/24") {
			return
		}
		if time.Sleep(50 * time.Millisecond); tries > 1000 {
			t.Fatal("the last guest's network is still there")
		}
	}
}

func TestTheRouterOpensThePortOnlyWhileTheHostWantsThat(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	portmaptest.Wire(t)
	router := &portmaptest.Router{PMP: true, Outside: "203.0.113.5"}
	router.Start(t)
	closed := func() bool {
		asked := router.Asked()
		return asked[len(asked)-1] == "remove 27480"
	}
	host := start(t, t.TempDir(), "", false)
	host.ask("host; status json", `"players":1`)
	if asked := router.Asked(); asked != nil {
		t.Errorf("the router was asked %q", asked)
	}
	for _, end := range []string{"host router off", "unhost", "disconnect"} {
		host.ask("host router on", "friends beyond your network can join at 203.0.113.5:27481")
		host.ask(end+"; echo ended", "ended")
		playUntil(t, "the port to close after "+end, closed)
	}
	host.ask("host router on", "can join at 203.0.113.5")
	host.ask("status json", `"players":1`) // so that nothing is still loading when it ends
	if err := errors.Join(host.input.Close(), host.command.Wait()); err != nil || !closed() {
		t.Errorf("the game ended with %v, after %q", err, router.Asked())
	}
}
