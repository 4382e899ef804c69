package app

import (
	"fmt"
	"os"
	"path/filepath"

	"footfall/client"
)

type playCommand struct{}

// Run opens the game's window.
func (playCommand) Run(p *program) error {
	home, err := p.home()
	if err != nil {
		return err
	}
	return client.Run(client.Options{
		Library: p.library, Classes: p.Classes, Home: home, Listen: p.Listen, Renderer: p.Renderer, Quality: p.Quality,
		Width: p.Size.width, Height: p.Size.height, Files: p.files, Commands: p.commands, Output: p.Stdout, Version: p.version(),
	})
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
