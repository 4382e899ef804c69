// Package backends holds the tests that draw the same scenes with all three back ends,
// in a window.
package backends
