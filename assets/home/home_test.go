package home

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestCopiesThatShareAHomeLoseNoChange(t *testing.T) {
	const variable, copies, changes = "FOOTFALL_TEST_SHARED_FILE", 3, 15
	if path := os.Getenv(variable); path != "" {
		for range changes {
			if err := Rewrite(path, func(text string) string { return text + "x" }); err != nil {
				t.Fatal(err)
			}
		}
		return
	}
	path := filepath.Join(t.TempDir(), "settings.cfg")
	var running []*exec.Cmd
	for range copies {
		other := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		other.Env = append(os.Environ(), variable+"="+path)
		if err := other.Start(); err != nil {
			t.Fatal(err)
		}
		running = append(running, other)
	}
	for _, other := range running {
		if err := other.Wait(); err != nil {
			t.Error(err)
		}
	}
	if text, err := ReadText(path); len(text) != copies*changes {
		t.Errorf("%d of %d changes were kept (%v)", len(text), copies*changes, err)
	}
}

func TestAFileThatIsNotTextIsNamedAndKept(t *testing.T) {
	const saved = "name Zo\xeb\n"
	path := filepath.Join(t.TempDir(), "settings.cfg")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	_, unread := ReadText(path)
	for _, err := range []error{unread, Rewrite(path, func(string) string { return "" })} {
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("got %v", err)
		}
	}
	if data, _ := os.ReadFile(path); string(data) != saved {
		t.Errorf("the file now holds %q", data)
	}
}
