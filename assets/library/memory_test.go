package library

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"footfall/assets/builtin"
)

// oneBundle supplies the same files, whatever is asked for.
type oneBundle struct{ *Bundle }

func (b oneBundle) List(string) ([]File, error) { return b.Files, nil }

func (b oneBundle) Open(string, []int, int64) (io.Reader, error) {
	return bytes.NewReader(bytes.Join(b.Contents, nil)), nil
}

func TestFetchedCharactersAreLimitedByTheirMemory(t *testing.T) {
	lib, err := New()
	if err != nil {
		t.Fatal(err)
	}
	m, err := lib.LoadModel(builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	bundle, _ := BundleModel(m)
	f := &Fetcher{Library: lib, Supplier: oneBundle{bundle}, castMemory: maxCastMemory - 1000}
	if _, err := f.fetchModel(ModelHash(m)); err != nil {
		t.Errorf("the last that fits: %v", err)
	}
	if _, err := f.fetchModel(ModelHash(m)); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("the next: %v", err)
	}
}
