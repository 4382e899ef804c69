// Package assettest finds the corpus of real maps and characters that tests
// read in place from a folder named shared beside the checkout.
package assettest

import (
	"os"
	"path/filepath"
	"testing"
)

// Corpus returns the path of a file or folder in the corpus, given its
// slash-separated name there. Without the corpus the test is skipped.
func Corpus(tb testing.TB, name string) string {
	tb.Helper()
	root := filepath.Join(ModuleRoot(tb), "..", "shared", "corpus")
	if _, err := os.Stat(root); err != nil {
		Unavailable(tb, "the corpus of real maps and characters is not at "+root)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Unavailable skips a test that lacks something it needs. With CI=true it
// fails instead, so that a broken runner cannot pass by skipping.
func Unavailable(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			tb.Fatal("no go.mod above the test's folder")
		}
		dir = filepath.Dir(dir)
	}
}
