package keys

import (
	"crypto/ed25519"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func fixture(t *testing.T) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestFilesOfVersion1StillWork(t *testing.T) {
	folder := fixture(t)
	if key, err := Host(folder); err != nil || key.Seed()[31] != 31 {
		t.Errorf("got %x: %v", key, err)
	}
	if err := Check(folder, "den.local:27480", strings.Repeat("a", 64)); err != nil {
		t.Error(err)
	}
}

func TestCopiesThatStartTogetherAgreeOnOneKey(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	var (
		made    [8]ed25519.PrivateKey
		running sync.WaitGroup
	)
	for i := range made {
		running.Go(func() { made[i], _ = Host(folder) })
	}
	running.Wait()
	kept, err := Host(folder)
	for _, key := range made {
		if err != nil || !kept.Equal(key) {
			t.Fatalf("the keys differ: %v", err)
		}
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAChangedKeyIsRefusedUntilItIsAccepted(t *testing.T) {
	folder, a, b := fixture(t), strings.Repeat("a", 64), strings.Repeat("b", 64)
	if err := Check(folder, "other:1", b); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if changed, ok := errors.AsType[*ChangedError](Check(folder, "other:1", a)); !ok || *changed != (ChangedError{"other:1", a}) {
			t.Fatalf("got %v", changed)
		}
	}
	if Remember(folder, "other:1", a) != nil || Check(folder, "other:1", a) != nil || Check(folder, "other:1", b) == nil || Check(folder, "den.local:27480", b) == nil {
		t.Error("accepting a key must replace that one, and no other")
	}
	if Remember(folder, "x\nden.local:27480", b) == nil || Remember(folder, "x", "short") == nil {
		t.Error("a bad address or key was remembered")
	}
}

func TestAFileThatIsNotUnderstoodIsLeftAlone(t *testing.T) {
	folder, newer := t.TempDir(), "version 2\nsomething else\n"
	for _, name := range []string{keyFile, knownFile} {
		_ = os.WriteFile(filepath.Join(folder, name), []byte(newer), 0o600)
	}
	_, noKey := Host(folder)
	for name, err := range map[string]error{keyFile: noKey, knownFile: Check(folder, "a:1", strings.Repeat("a", 64))} {
		if text, _ := os.ReadFile(filepath.Join(folder, name)); err == nil || !strings.Contains(err.Error(), name) || string(text) != newer {
			t.Errorf("%s gave %v, and now holds %q", name, err, text)
		}
	}
	if err := Check(filepath.Join(folder, keyFile, "cannot be made"), "a:1", strings.Repeat("a", 64)); !errors.Is(err, ErrNotSaved) {
		t.Errorf("a home that cannot be written gave %v", err)
	}
}
