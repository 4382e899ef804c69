//go:build !windows && !darwin

package app

import "os/exec"

// outputIsLost is false, since these desktops keep what a program prints in their log.
func outputIsLost() bool { return false }

func alert(string) {}

func withoutConsole(*exec.Cmd) {}
