package saves

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDamageAnywhereIsRefused(t *testing.T) {
	folder, state := In(t.TempDir()), []byte("the state of the game")
	if err := folder.Write("My Game", Header{Map: "hall", Tick: 7}, state); err != nil {
		t.Fatal(err)
	}
	if h, got, err := folder.Read("my game"); err != nil || h.Tick != 7 || !bytes.Equal(got, state) {
		t.Fatalf("%+v, %q, %v", h, got, err)
	}
	whole, err := os.ReadFile(filepath.Join(string(folder), "my game.save"))
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		if _, _, err := decode(bytes.NewReader(whole[:i])); err == nil {
			t.Errorf("its first %d bytes load", i)
		}
		spoilt := slices.Clone(whole)
		spoilt[i] ^= 0x10
		// A few bytes of gzip's own header mean nothing.
		if h, got, err := decode(bytes.NewReader(spoilt)); err == nil && (h.Map != "hall" || h.Tick != 7 || !bytes.Equal(got, state)) {
			t.Errorf("with byte %d changed it loads as %+v, %q", i, h, got)
		}
	}
	if _, _, err := decode(strings.NewReader(magic + "2\n")); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer save gave %v", err)
	}
}

func TestANameIsNeverAPath(t *testing.T) {
	for _, name := range []string{"", "..", "../x", "/etc/x", `a\b`, "c:x", "a\x1b[2J", strings.Repeat("x", maxName+1)} {
		if err := In(t.TempDir()).Write(name, Header{}, nil); err == nil {
			t.Errorf("%q was written", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, `{"map":"hall"}`+"\nstate")
	if err := packer.Close(); err != nil {
		f.Fatal(err)
	}
	f.Add(append([]byte(magic+"1\n"), packed.Bytes()...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, state, err := decode(bytes.NewReader(data)); err != nil && state != nil {
			t.Error("a save that was refused gave its state")
		}
	})
}
