// Package keys is how hosts are known without certificates: a host keeps one
// key, and a guest remembers the key of each address on first use.
package keys

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/atomicfile"
	"footfall/assets/home"
	"footfall/assets/textfile"
)

// The files in the home folder. Each is text, whose first record is its version.
const (
	keyFile   = "host.key"
	knownFile = "known_hosts.txt"

	version     = "version 1"
	keyHeader   = "// This machine's identity as a Footfall host. Keep it, and keep it secret.\n" + version + "\n"
	knownHeader = "// The key of each host that you have joined. Delete a line to forget that host.\n" + version + "\n"
)

// read returns the records of a file that follow its version.
func read(path string) ([][]string, error) {
	text, err := home.ReadText(path)
	records := home.Records(text)
	if err != nil || len(records) == 0 {
		return nil, err
	}
	if strings.Join(records[0], " ") != version {
		return nil, fmt.Errorf("%s does not begin with %q: it is damaged, or from a newer Footfall", path, version)
	}
	return records[1:], nil
}

// Host returns the key in a home folder, and makes one the first time. A file
// that cannot be read is left as it is.
func Host(folder string) (ed25519.PrivateKey, error) {
	path := filepath.Join(folder, keyFile)
	records, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		seed := make([]byte, ed25519.SeedSize)
		_, _ = rand.Read(seed) // the system's source does not fail
		if err = atomicfile.Create(path, fmt.Appendf(nil, "%sed25519 %x\n", keyHeader, seed), atomicfile.Private); err == nil {
			records, err = read(path) // another copy of the game may have been first
		}
	}
	if err != nil {
		return nil, fmt.Errorf("no host key is kept, so guests who come back will be warned: %w", err)
	}
	for _, words := range records {
		if seed, _ := hex.DecodeString(words[len(words)-1]); words[0] == "ed25519" && len(seed) == ed25519.SeedSize {
			return ed25519.NewKeyFromSeed(seed), nil
		}
	}
	return nil, fmt.Errorf("%s holds no key, so guests who come back will be warned: restore it, or delete it for a new one", path)
}

// ChangedError is the error of a host whose key is not the one remembered.
type ChangedError struct{ Address, offered string }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("the key of %s has changed, so it may be an impostor, and nothing was sent to it; if its owner expects that, type: %s",
		e.Address, strings.Join(e.Command(), " "))
}

// Command returns the console command that accepts the new key and joins again.
func (e *ChangedError) Command() []string { return []string{"trust", e.Address, e.offered} }

// ErrNotSaved marks the error of a first visit that could not be remembered.
// It need not stop a join.
var ErrNotSaved = errors.New("the host's key cannot be remembered")

// Check compares the key that a host offered with the one remembered for its
// address, or remembers it if there is none. Keys are named by their SHA-256, in
// hexadecimal.
func Check(folder, address, offered string) error {
	path := filepath.Join(folder, knownFile)
	records, err := read(path)
	if err != nil && exists(path) {
		return fmt.Errorf("the host's key cannot be checked: %w", err)
	}
	for _, words := range slices.Backward(records) {
		if known := strings.ToLower(words[len(words)-1]); words[0] == address && known != offered {
			return &ChangedError{address, offered}
		} else if words[0] == address {
			return nil
		}
	}
	return Remember(folder, address, offered)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Remember makes a key the one that an address is known by.
func Remember(folder, address, key string) error {
	if sum, _ := hex.DecodeString(key); len(sum) != sha256.Size || len(home.Records(address+" "+key)) != 1 || len(strings.Fields(address)) != 1 {
		return fmt.Errorf("%q and %q are not an address and a key", address, key)
	}
	err := home.Rewrite(filepath.Join(folder, knownFile), func(text string) string {
		if len(home.Records(text)) == 0 {
			text = knownHeader
		}
		lines := slices.DeleteFunc(textfile.Lines(text), func(line string) bool {
			return strings.HasPrefix(line, address+" ")
		})
		return strings.Join(append(lines, address+" "+key), "\n") + "\n"
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	return nil
}
