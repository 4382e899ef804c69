//go:build !linux

package blit

import "image"

// Screen is never opened on this system.
type Screen struct{}

// Open always fails here.
func Open(string) (*Screen, error) { return nil, ErrUnavailable }

// Next always fails here.
func (*Screen) Next(image.Point) (*image.RGBA, error) { return nil, ErrUnavailable }

// Show always fails here.
func (*Screen) Show() error { return ErrUnavailable }

// Close does nothing.
func (*Screen) Close() {}
