package editor

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// UserFolder returns where TrenchBroom keeps a user's files on this system.
func UserFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		folder, err := os.UserConfigDir()
		return filepath.Join(folder, "TrenchBroom"), err
	}
	folder, err := os.UserHomeDir()
	return filepath.Join(folder, ".TrenchBroom"), err
}

// Outcome says what Install did.
type Outcome struct {
	Folder  string `json:"folder"`
	Written int    `json:"written"`
	// Kept names the files that were left alone, because they hold the user's work.
	Kept []string `json:"kept"`
}

// receipt records what was installed, so that a later install can tell its own
// files from those that the user has made or changed.
type receipt struct {
	Version int               `json:"version"`
	Hashes  map[string]string `json:"sha256"`
}

const (
	receiptName    = "installed.json"
	receiptVersion = 1
)

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Install writes a game configuration under TrenchBroom's user folder. Without
// force it replaces only what an earlier Install wrote, and nobody has changed.
func Install(userFolder string, files map[string][]byte, force bool) (Outcome, error) {
	outcome := Outcome{Folder: filepath.Join(userFolder, "games", "Footfall"), Kept: []string{}}
	receiptFile := filepath.Join(outcome.Folder, receiptName)
	var earlier receipt
	// Without a receipt that can be read, every file counts as the user's.
	if text, err := os.ReadFile(receiptFile); err != nil || json.Unmarshal(text, &earlier) != nil || earlier.Version != receiptVersion {
		earlier = receipt{}
	}
	now := receipt{Version: receiptVersion, Hashes: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := filepath.Join(outcome.Folder, filepath.FromSlash(name))
		switch old, err := os.ReadFile(file); {
		case err == nil && bytes.Equal(old, files[name]):
		case force || errors.Is(err, fs.ErrNotExist) || err == nil && hash(old) == earlier.Hashes[name]:
			if err := write(file, files[name]); err != nil {
				return outcome, err
			}
			outcome.Written++
		default:
			outcome.Kept = append(outcome.Kept, name)
			continue
		}
		now.Hashes[name] = hash(files[name])
	}
	text, err := json.MarshalIndent(now, "", "  ")
	if err != nil {
		return outcome, err
	}
	return outcome, write(receiptFile, text)
}

func write(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o666)
}
