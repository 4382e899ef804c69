package atomicfile

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestAReaderSeesOnlyWholeFiles(t *testing.T) {
	const size = 200_000
	path := filepath.Join(t.TempDir(), "new", "file")
	var writers sync.WaitGroup
	for letter := range byte(8) {
		writers.Go(func() {
			if err := Write(path, bytes.Repeat([]byte{letter}, size), Private); err != nil && runtime.GOOS != "windows" {
				t.Error(err)
			}
			if data, err := os.ReadFile(path); err == nil && (len(data) != size || bytes.Count(data, data[:1]) != size) {
				t.Errorf("read a mixed file of %d bytes", len(data))
			}
		})
	}
	writers.Wait()
	entries, _ := os.ReadDir(filepath.Dir(path))
	if info, err := os.Stat(path); len(entries) != 1 || err != nil || runtime.GOOS != "windows" && info.Mode() != Private {
		t.Errorf("the folder holds %v, and the file is %v (%v)", entries, info, err)
	}
}

func TestCreateKeepsWhatIsThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	for _, text := range []string{"first", "second"} {
		if err := Create(path, []byte(text), Private); err != nil {
			t.Fatal(err)
		}
	}
	if data, _ := os.ReadFile(path); string(data) != "first" {
		t.Errorf("the file holds %q", data)
	}
}

func TestAFailureNamesTheFileAndLeavesNoDraft(t *testing.T) {
	folder := t.TempDir()
	taken := filepath.Join(folder, "taken")
	if err := Write(filepath.Join(taken, "inside"), nil, Public); err != nil {
		t.Fatal(err)
	}
	err := Write(taken, []byte("text"), Public)
	if entries, _ := os.ReadDir(folder); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+taken+": ") || len(entries) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, entries)
	}
}
