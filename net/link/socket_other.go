//go:build !linux && !darwin && !windows

package link

func prepareSocket(uintptr) {}
