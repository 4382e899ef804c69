package app

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestThePlayerIsToldOfACrashAtTheNextStartOnly(t *testing.T) {
	folder := t.TempDir()
	watcher := &program{Options: Options{Stdin: strings.NewReader("panic: oh"), Stderr: io.Discard}}
	watcher.saveCrash(folder)
	warnings := unreportedCrash(folder)
	if len(warnings) != 1 || unreportedCrash(folder) != nil {
		t.Fatalf("the warnings were %q", warnings)
	}
	_, path, _ := strings.Cut(warnings[0], "the log is in ")
	if text, err := os.ReadFile(path); !strings.Contains(string(text), "panic: oh") {
		t.Errorf("%s holds %q: %v", path, text, err)
	}
}
