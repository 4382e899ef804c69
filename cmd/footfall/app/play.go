package app

import "errors"

type playCommand struct{}

// Run opens the game's window.
func (playCommand) Run(*program) error { return errors.New("the window is not built yet") }
