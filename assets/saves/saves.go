// Package saves is the files of saved games. docs/saving.md is their manual.
//
// After a line of magic with the version comes a gzip stream, whose checksum finds
// any damage. It holds the Header as a line of JSON, and then the game's state,
// which is the server's affair.
package saves

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"footfall/assets/atomicfile"
)

const (
	magic   = "Footfall save "
	version = 1
	// extension is that of a save, and pictureExtension that of the picture beside it.
	extension        = ".save"
	pictureExtension = ".jpg"
)

// Limits on what is read, once unpacked, and on a name's characters.
const (
	maxHeader = 64 << 10
	maxState  = 128 << 20
	maxName   = 60
)

// Occasion says why a game was saved.
type Occasion string

// The occasions.
const (
	// Asked is for the command save.
	Asked Occasion = "asked"
	// Arrived is for reaching a map through an exit, and Started for starting one afresh.
	Arrived Occasion = "arrived"
	Started Occasion = "started"
)

// Header is what can be known of a save without loading it.
type Header struct {
	Occasion Occasion  `json:"occasion"`
	Made     time.Time `json:"made"`
	// Map is the map's name, and File where it is if not on the search path.
	Map     string `json:"map"`
	File    string `json:"file,omitempty"`
	MapHash string `json:"map_hash"`
	// Tick is the server's, and Played the time on the map's own clock.
	Tick   int64         `json:"tick"`
	Played time.Duration `json:"played"`
	// Characters are the models that were in play, by their numbers.
	Characters []Character `json:"characters"`
	// Example is the example script that was running, if any.
	Example string `json:"example,omitempty"`
	// Mode is the game's own mode that was being played, if any.
	Mode string `json:"mode,omitempty"`
}

// Character names a model. The zero Character is a number that was not in use.
type Character struct {
	Name string `json:"name,omitempty"`
	Hash string `json:"hash,omitempty"`
}

// Folder is where saves are kept.
type Folder string

// In returns the Folder of a user's home.
func In(home string) Folder { return Folder(filepath.Join(home, "saves")) }

// Clean returns a name as it is stored: in lower case, so that it means the same on
// every system. It refuses one that could be taken for a path.
func Clean(name string) (string, error) {
	name = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), extension)
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_", r)
	}
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, odd) || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%.70q is no name for a save: use up to %d letters, digits, spaces, hyphens and underscores", name, maxName)
	}
	return name, nil
}

func (f Folder) path(name, extension string) (string, error) {
	name, err := Clean(name)
	return filepath.Join(string(f), name+extension), err
}

// Write stores a save whole, or leaves any earlier one of its name as it was.
func (f Folder) Write(name string, h Header, state []byte) error {
	path, err := f.path(name, extension)
	if err != nil {
		return err
	}
	if len(state) > maxState {
		return fmt.Errorf("the game is over the limit of %d MB for a save", maxState>>20)
	}
	var data bytes.Buffer
	fmt.Fprintf(&data, "%s%d\n", magic, version)
	packer := gzip.NewWriter(&data)
	err = json.NewEncoder(packer).Encode(h)
	_, _ = packer.Write(state) // memory takes all that it is given
	if err = cmp.Or(err, packer.Close()); err != nil {
		return err
	}
	if err := atomicfile.Write(path, data.Bytes(), atomicfile.Private); err != nil {
		return err
	}
	_ = os.Remove(strings.TrimSuffix(path, extension) + pictureExtension) // the last one's, if it had one
	return nil
}

// Read returns a save, or the reason why it cannot be had whole.
func (f Folder) Read(name string) (Header, []byte, error) {
	file, err := f.open(name)
	if err != nil {
		return Header{}, nil, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	return decode(file)
}

func (f Folder) open(name string) (*os.File, error) {
	path, err := f.path(name, extension)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such save: saves lists them")
	}
	return file, err
}

var errDamaged = errors.New("it is damaged")

func decode(file io.Reader) (Header, []byte, error) {
	h, rest, err := decodeHeader(file)
	if err != nil {
		return h, nil, err
	}
	state, err := io.ReadAll(io.LimitReader(rest, maxState+1))
	switch {
	case err != nil:
		return h, nil, fmt.Errorf("%w: %w", errDamaged, err)
	case len(state) > maxState:
		return h, nil, fmt.Errorf("it is over the limit of %d MB", maxState>>20)
	}
	return h, state, nil
}

func decodeHeader(file io.Reader) (h Header, rest io.Reader, err error) {
	in := bufio.NewReader(file)
	line, _ := in.ReadSlice('\n') // any fault shows in the line
	digits, isSave := strings.CutPrefix(string(line), magic)
	switch n, _ := strconv.Atoi(strings.TrimSpace(digits)); {
	case !isSave || n < 1:
		return h, nil, errors.New("it is not a Footfall save")
	case n > version:
		return h, nil, fmt.Errorf("it is of version %d, and this Footfall loads up to version %d", n, version)
	}
	unpacker, err := gzip.NewReader(in)
	if err != nil {
		return h, nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	unpacked := bufio.NewReaderSize(unpacker, maxHeader)
	line, err = unpacked.ReadSlice('\n')
	if err = cmp.Or(err, json.Unmarshal(line, &h)); err != nil {
		return h, nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return h, unpacked, nil
}
