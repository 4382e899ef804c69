package app

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"footfall/assets/atomicfile"
	"footfall/assets/home"
)

const (
	// watcherVariable names the folder of crash logs, and makes the program a watcher.
	watcherVariable = "FOOTFALL_CRASH_WATCHER"
	crashFolder     = "crashes"
	// unreportedFile, in that folder, has the name of a log that no player has been told of.
	unreportedFile = "unreported.txt"
	maxCrashLog    = 4 << 20
	crashLogsKept  = 20
)

// startWatcher has Go's report of a crash sent to a second process. Nothing
// inside this one could run after a panic on another goroutine, or a fatal
// error. Without a watcher the report still goes to standard error.
func (p *program) startWatcher() {
	folder, err := p.home()
	self, unknown := os.Executable()
	if err != nil || unknown != nil {
		return
	}
	input, report, err := os.Pipe()
	if err != nil {
		return
	}
	watcher := exec.Command(self)
	watcher.Env = append(os.Environ(), watcherVariable+"="+filepath.Join(folder, crashFolder))
	watcher.Stdin, watcher.Stderr = input, os.Stderr
	if p.outputLost {
		withoutConsole(watcher)
	}
	if watcher.Start() == nil {
		_ = debug.SetCrashOutput(report, debug.CrashOptions{}) // which keeps a copy open
	}
	_, _ = input.Close(), report.Close()
}

// watch waits for the program that started it to end, and saves its last words if it had any.
func (p *program) watch(folder string) int {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGHUP)
	return p.saveCrash(folder)
}

func (p *program) saveCrash(folder string) int {
	report, _ := io.ReadAll(io.LimitReader(p.Stdin, maxCrashLog))
	if len(report) == 0 {
		return 0
	}
	_, _ = io.Copy(io.Discard, p.Stdin)
	now := time.Now()
	name := fmt.Sprintf("%s_%d.log", now.Format("2006-01-02_15.04.05"), os.Getpid())
	text := fmt.Appendf(nil, "%s %s/%s\n%s\n\n%s", p.version(), runtime.GOOS, runtime.GOARCH, now.Format(time.RFC3339), report)
	err := atomicfile.Write(filepath.Join(folder, name), text, atomicfile.Private)
	if err != nil {
		folder = os.TempDir()
		name = "footfall_" + name
		err = atomicfile.Write(filepath.Join(folder, name), text, atomicfile.Private)
	} else {
		pruneLogs(folder)
		_ = atomicfile.Write(filepath.Join(folder, unreportedFile), []byte(name), atomicfile.Private) // the log matters more
	}
	if err != nil {
		p.warn("crashed, and cannot save a log: " + err.Error())
		return 1
	}
	p.warn("crashed: the log is in " + filepath.Join(folder, name))
	return 0
}

// unreportedCrash returns a warning of the last crash, once. Where the program was
// started from a desktop, nobody saw what the watcher printed.
func unreportedCrash(folder string) []string {
	note := filepath.Join(folder, unreportedFile)
	name, err := home.ReadText(note)
	if err != nil || os.Remove(note) != nil {
		return nil
	}
	return []string{"Footfall crashed last time: the log is in " + filepath.Join(folder, filepath.Base(name))}
}

// pruneLogs keeps a server that crashes again and again from filling its disk.
func pruneLogs(folder string) {
	logs, _ := os.ReadDir(folder) // by name, and so by time
	logs = slices.DeleteFunc(logs, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".log" })
	for _, old := range logs[:max(len(logs)-crashLogsKept, 0)] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}
