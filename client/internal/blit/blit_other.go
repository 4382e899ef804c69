//go:build !linux

package blit

import "image"

// Screen is never opened on this system.
type Screen struct{}

// Open always fails here.
func Open(string) (*Screen, error) { return nil, ErrUnavailable }

// Show always fails here.
func (*Screen) Show(*image.RGBA) error { return ErrUnavailable }

// Close does nothing.
func (*Screen) Close() {}
