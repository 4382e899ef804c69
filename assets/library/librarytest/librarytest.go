// Package librarytest makes Libraries for tests.
package librarytest

import (
	"sync"

	"footfall/assets/library"
)

//nolint:gochecknoglobals // Tests have no other way to share the characters that have been built.
var plain = sync.OnceValues(func() (*library.Library, error) { return library.New() })

// New is library.New, but a character is built once for all the tests in a process.
func New(games ...string) (*library.Library, error) {
	l, err := plain()
	if err != nil {
		return nil, err
	}
	return l.With(games...)
}
