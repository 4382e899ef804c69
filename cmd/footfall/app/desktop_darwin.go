package app

import (
	"os"
	"os/exec"
)

// outputIsLost reports whether the Finder or the Dock started the program, which
// they do through launchd, with standard error thrown away.
func outputIsLost() bool {
	stderr, _ := os.Stderr.Stat()
	null, _ := os.Stat(os.DevNull)
	return os.Getppid() == 1 && os.SameFile(stderr, null)
}

// alert shows a message in a window, and waits for the user to close it. The text
// is an argument, and so never a part of the script.
func alert(text string) {
	_ = exec.Command("/usr/bin/osascript", "-e", "on run argv", "-e", `display alert "Footfall" message (item 1 of argv) as critical`,
		"-e", "end run", "--", text).Run() // there is nowhere left to report a failure
}

func withoutConsole(*exec.Cmd) {}
