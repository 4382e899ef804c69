package shell

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"footfall/assets/atomicfile"
	"footfall/assets/builtin"
	"footfall/assets/home"
	"footfall/assets/library/librarytest"
	"footfall/client/internal/settings"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/sim/entities"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// settle starts a copy of the game that keeps its settings in a home folder. It
// has the map "large" if it is given a game folder.
func settle(t *testing.T, home, game, script string) (*copyOfGame, *settings.Store) {
	t.Helper()
	lib, err := librarytest.New()
	if noError(t, err); game != "" {
		noError(t, lib.Files().Add(game))
	}
	c := &copyOfGame{Shell: New(Options{Library: lib, Classes: entities.All(), Listen: "127.0.0.1:0", Home: home})}
	c.OnLine = func(line string, _ LineKind) { c.lines = append(c.lines, line) }
	store := settings.NewStore(home)
	for _, problem := range store.Load(c.Console) {
		t.Error(problem)
	}
	c.Console.Changed = func(v console.Variable) {
		if v.Saved {
			store.Save(v.Name, v.Get())
		}
	}
	t.Cleanup(func() { c.Close(); store.Flush() })
	noError(t, c.Start(console.Split(script)))
	return c, store
}

// largeGame returns a game folder with a map that guests have to download.
func largeGame(t *testing.T) string {
	t.Helper()
	data, err := fs.ReadFile(builtin.FS(), builtin.MapFile)
	noError(t, err)
	folder := t.TempDir()
	noError(t, atomicfile.Write(filepath.Join(folder, "maps", "large.bsp"), append(data, rand.Text()...), atomicfile.Private))
	return folder
}

func (c *copyOfGame) playing() bool {
	return c.Session() != nil && c.Session().Phase() == session.Playing
}

func (c *copyOfGame) halfDownloaded() bool {
	if c.Session() == nil {
		return false
	}
	_, progress := c.Session().Progress()
	return strings.HasPrefix(progress.Stage, "downloading") && progress.Done > 0.01
}

// TestAsAnotherProcess is no test, but a copy of the game for others to kill.
func TestAsAnotherProcess(t *testing.T) {
	script := os.Getenv("FOOTFALL_SCRIPT")
	if script == "" {
		t.Skip("only other tests run this")
	}
	c, store := settle(t, os.Getenv("FOOTFALL_HOME"), os.Getenv("FOOTFALL_GAME"), script)
	for i := 0; script == "save"; i++ {
		noError(t, c.Console.Set("name", fmt.Sprint("Player ", i)))
		store.Flush()
		noError(t, store.Err())
		fmt.Println("saved")
	}
	playUntil(t, "the end", func() bool {
		switch {
		case c.host != nil && c.playing():
			fmt.Println("hosting", c.address())
		case c.playing():
			fmt.Println("playing")
		case c.halfDownloaded():
			fmt.Println("downloading")
		}
		return false
	}, c)
}

// victim is a copy of the game that can be killed.
type victim struct {
	*exec.Cmd
	lines chan string
}

func spawn(t *testing.T, home, game, script string) *victim {
	t.Helper()
	p := &victim{exec.Command(os.Args[0], "-test.run=^TestAsAnotherProcess$"), make(chan string, 100)}
	p.Env, p.Stderr = append(os.Environ(), "FOOTFALL_HOME="+home, "FOOTFALL_GAME="+game, "FOOTFALL_SCRIPT="+script), os.Stderr
	output, err := p.StdoutPipe()
	noError(t, err)
	noError(t, p.Start())
	t.Cleanup(p.kill)
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			select {
			case p.lines <- lines.Text():
			default:
			}
		}
	}()
	return p
}

func (p *victim) kill() { _, _ = p.Process.Kill(), p.Wait() }

// await plays on until the process prints a word, and returns the rest of that line.
func (p *victim) await(t *testing.T, word string, copies ...*copyOfGame) (rest string) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	playUntil(t, word, func() (found bool) {
		for !found && len(p.lines) > 0 {
			rest, found = strings.CutPrefix(<-p.lines, word)
		}
		if time.Now().After(deadline) {
			t.Fatal("the other process never said " + word)
		}
		return found
	}, copies...)
	return strings.TrimSpace(rest)
}

// together runs subtests at once, however few cores there are: they mostly sleep.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	done := make(chan bool)
	for name, test := range tests {
		go func() { done <- t.Run(name, test) }()
	}
	for range tests {
		<-done
	}
}

func TestLosingTheOtherSide(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for connections to time out")
	}
	const slowly = "sv_uploadrate 100; map large"
	together(t, map[string]func(*testing.T){
		"the host is killed in a game":      func(t *testing.T) { killHost(t, "map courtyard", (*copyOfGame).playing) },
		"the host is killed in a download":  func(t *testing.T) { killHost(t, slowly, (*copyOfGame).halfDownloaded) },
		"the guest is killed in a game":     func(t *testing.T) { killGuest(t, "map courtyard", "playing") },
		"the guest is killed in a download": func(t *testing.T) { killGuest(t, slowly, "downloading") },
		"the link is cut":                   cutLink,
	})
}

func killHost(t *testing.T, script string, when func(*copyOfGame) bool) {
	game, home := largeGame(t), t.TempDir()
	host := spawn(t, t.TempDir(), game, script)
	guest, _ := settle(t, home, "", "connect "+host.await(t, "hosting"))
	playUntil(t, "the moment", func() bool { return when(guest) }, guest)
	host.kill()
	playUntil(t, "the guest to notice", func() bool { return guest.Left != nil }, guest)
	if !strings.Contains(guest.Left.Error(), "nothing was heard") {
		t.Errorf("the guest left with %v", guest.Left)
	}
	again, _ := settle(t, t.TempDir(), game, "map large")
	checkVisit(t, again, home)
}

// checkVisit checks that a guest with a home can get into a host's map.
func checkVisit(t *testing.T, host *copyOfGame, home string) {
	t.Helper()
	playUntil(t, "the host's map", host.playing, host)
	guest, _ := settle(t, home, "", "connect "+host.address())
	playUntil(t, "the guest to play", guest.playing, host, guest)
}

func killGuest(t *testing.T, script, when string) {
	home := t.TempDir()
	host, _ := settle(t, t.TempDir(), largeGame(t), script)
	playUntil(t, "the host's map", host.playing, host)
	guest := spawn(t, home, "", "name Bo; connect "+host.address())
	guest.await(t, when, host)
	guest.kill()
	host.chores.Script("sv_uploadrate 10000")
	playUntil(t, "the host to notice", func() bool { return host.said("Bo left") }, host)
	host.chores.Script("status json")
	playUntil(t, "the place to be free", func() bool { return host.said(`"players":1`) }, host)
	checkVisit(t, host, home)
}

func cutLink(t *testing.T) {
	host, _ := settle(t, t.TempDir(), "", "")
	playUntil(t, "the host's map", host.playing, host)
	guest, _ := settle(t, t.TempDir(), "", "name Bo; connect "+host.address()+"; net_loss 1; wait 3; net_loss 0; say back")
	playUntil(t, "the guest to recover", func() bool { return guest.said("Bo: back") }, host, guest)
	guest.controls.Forward = 1
	playUntil(t, "the host to see the guest run", func() bool {
		for _, p := range host.Session().Proxies() {
			if p.State.Handle == guest.Session().Player().Handle {
				return p.State.Anim.Speed > 3
			}
		}
		return false
	}, host, guest)
	if host.said("Bo left") || guest.Left != nil {
		t.Errorf("three seconds ended the visit: %v", guest.Left)
	}

	guest.chores.Script("net_loss 1")
	playUntil(t, "both to give up", func() bool { return guest.Left != nil && host.said("Bo left") }, host, guest)
	if !strings.Contains(guest.Left.Error(), "nothing was heard") {
		t.Errorf("the guest left with %v", guest.Left)
	}
	guest.chores.Script("net_loss 0; reconnect")
	playUntil(t, "the guest to come back", guest.playing, host, guest)
}

func TestKillingTwoCopiesAsTheySaveLeavesWholeSettings(t *testing.T) {
	folder := t.TempDir()
	path, notes := filepath.Join(folder, settings.File), strings.Repeat("// A note of the user's, to make saving slow.\n", 2000)
	noError(t, atomicfile.Write(path, []byte(notes+"cl_bob 0\n"), atomicfile.Private))
	whole := func() {
		text, err := home.ReadText(path)
		if noError(t, err); !strings.Contains(text, notes) || !strings.Contains(text, "cl_bob 0\n") || strings.Count(text, "name \"Player ") != 1 {
			t.Fatalf("the file has %d bytes, ending %q", len(text), text[max(len(text)-80, 0):])
		}
	}
	for range 3 {
		copies := []*victim{spawn(t, folder, "", "save"), spawn(t, folder, "", "save")}
		for range 5 {
			copies[0].await(t, "saved")
			copies[1].await(t, "saved")
			whole()
		}
		for _, p := range copies {
			p.kill()
			whole()
		}
	}
}

func TestTwoCopiesHostAndDownloadWithOneHome(t *testing.T) {
	folder := t.TempDir()
	host, _ := settle(t, folder, largeGame(t), "map large")
	playUntil(t, "the host's map", host.playing, host)
	first, _ := settle(t, folder, "", "connect "+host.address()+"; record; wait 0.2; stop; echo done")
	second, _ := settle(t, folder, "", "connect "+host.address()+"; record; wait 0.2; stop; echo done")
	playUntil(t, "both to record", func() bool { return first.said("done") && second.said("done") }, host, first, second)
	demos, _ := os.ReadDir(filepath.Join(folder, "demos"))
	downloads, _ := os.ReadDir(filepath.Join(folder, "downloads", "v1"))
	if len(demos) != 2 || len(downloads) != 1 {
		t.Errorf("the home holds %v and %v, after %q and %q", demos, downloads, first.lines, second.lines)
	}
}

// ownDisk returns a small file system that only this test can see. To get one it
// runs the test again in a namespace, and then returns "" to the first run.
func ownDisk(t *testing.T) string {
	t.Helper()
	if folder := os.Getenv("FOOTFALL_DISK"); folder != "" {
		if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=256k"); err != nil {
			t.Skip(err)
		}
		return folder
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "FOOTFALL_DISK="+t.TempDir())
	again.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	if os.Getuid() != 0 {
		again.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	output, err := again.CombinedOutput()
	if again.ProcessState == nil || strings.Contains(string(output), "--- SKIP") {
		t.Skipf("cannot mount a file system here: %v %s", err, output)
	}
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return ""
}

func TestAFullDisk(t *testing.T) {
	if folder := ownDisk(t); folder != "" {
		playWithoutSaving(t, folder, "no space left", func() {
			if os.WriteFile(filepath.Join(folder, "ballast"), make([]byte, 1<<20), 0o600) == nil {
				t.Fatal("the disk did not fill")
			}
		})
	}
}

func TestAReadOnlyHome(t *testing.T) {
	if folder := ownDisk(t); folder != "" {
		playWithoutSaving(t, folder, "read-only", func() { noError(t, syscall.Mount("", folder, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, "")) })
	}
}

// playWithoutSaving hosts, downloads, records and bans in a home that spoil has
// made unwritable. Each failure must be told, and the saved files stay as they were.
func playWithoutSaving(t *testing.T, folder, cause string, spoil func()) {
	saved := map[string]string{settings.File: "name Ann\n", "bans.txt": "version 1\n192.0.2.1\n"}
	for name, text := range saved {
		noError(t, atomicfile.Write(filepath.Join(folder, name), []byte(text), atomicfile.Private))
	}
	spoil()
	host, _ := settle(t, folder, largeGame(t), "map large; ban 192.0.2.2; echo done")
	playUntil(t, "the ban", func() bool { return host.said("done") }, host)
	guest, store := settle(t, folder, "", "connect "+host.address()+"; name Bo; record; wait 0.5; stop; echo done")
	playUntil(t, "the demo", func() bool { return guest.said("done") }, host, guest)
	store.Flush()
	if err := store.Err(); err == nil || !strings.Contains(err.Error(), cause) || !host.said(cause) || !guest.said(cause) || !guest.playing() {
		t.Errorf("saving ended with %v; the host was told %q, and the guest %q", err, host.lines, guest.lines)
	}
	for name, want := range saved {
		if text, err := home.ReadText(filepath.Join(folder, name)); text != want {
			t.Errorf("%s now holds %q: %v", name, text, err)
		}
	}
}

func TestAGuestStaysInAGameWhoseCharacterItCannotGet(t *testing.T) {
	game := t.TempDir()
	data, err := fs.ReadFile(builtin.FS(), "models/footfall.glb")
	noError(t, err)
	noError(t, atomicfile.Write(filepath.Join(game, "models", "other.glb"), bytes.Replace(data, []byte(`"head"`), []byte(`"Head"`), 1), atomicfile.Private))
	host, _ := settle(t, t.TempDir(), game, "sv_uploadrate 0; model other; echo done")
	playUntil(t, "the character", func() bool { return host.said("done") }, host)
	guest, _ := settle(t, t.TempDir(), "", "connect "+host.address())
	playUntil(t, "the guest to play", guest.playing, host, guest)
	if quit, err := guest.Quit(); quit || !guest.said("stand-in") {
		t.Errorf("the guest quit with %v, after %q", err, guest.lines)
	}
}
