package app

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"footfall/client"
	"footfall/net/console"
)

type playCommand struct{}

// Run opens the game's window.
func (playCommand) Run(p *program) error {
	home, err := p.home()
	if err != nil {
		return err
	}
	warnings := unreportedCrash(filepath.Join(home, crashFolder))
	if why := os.Getenv(fallbackVariable); why != "" {
		p.Renderer, warnings = "cpu", append(warnings, "drawing on the CPU, because "+why)
	}
	err = client.Run(client.Options{Warnings: warnings,
		Library: p.library, Classes: p.Classes, Home: home, Listen: p.Listen, Renderer: p.Renderer, Quality: p.Quality,
		Width: p.Size.width, Height: p.Size.height, Files: p.files, Commands: p.commands, Output: p.Stdout, Version: p.version(),
	})
	if errors.Is(err, client.ErrRenderer) && p.LogCrashes && p.Renderer != "cpu" {
		return p.restartOnCPU(err)
	}
	return err
}

// fallbackVariable says why the program has started itself again, to draw on the CPU.
const fallbackVariable = "FOOTFALL_FALLBACK"

// restartOnCPU takes a new process, since one can open a window only once.
func (p *program) restartOnCPU(why error) error {
	const longest = 200 // a driver may quote the whole shader
	self, err := os.Executable()
	if err != nil {
		return why
	}
	environment := append(os.Environ(), fallbackVariable+"="+console.Shorten(why.Error(), longest))
	_ = syscall.Exec(self, os.Args, environment) // which returns only where it fails, as it does on Windows
	again := exec.Command(self, os.Args[1:]...)
	again.Env, again.Stdout, again.Stderr = environment, os.Stdout, os.Stderr
	if p.outputLost {
		withoutConsole(again)
	}
	return again.Run()
}

// home returns the folder of the user's own files, which need not exist yet.
func (p *program) home() (string, error) {
	if p.Home != "" {
		return p.Home, nil
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep settings (%w): name a folder with --home", err)
	}
	return filepath.Join(folder, "footfall"), nil
}
