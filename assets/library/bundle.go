package library

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/model"
)

// Limits on a map or a character that travels in a download or a demo.
const (
	MaxFiles     = 1500
	maxMapBytes  = 512 << 20
	maxCastBytes = 256 << 20 // all the characters from one Supplier
	maxFileName  = 255
)

// File describes one file of a map or a character.
type File struct {
	// Name is the file's on the search path, or within a character's folder.
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Hash is the SHA-256 of its content, in hexadecimal.
	Hash string `json:"hash"`
}

// Bundle is everything that a map or a character was made from, its own file first.
type Bundle struct {
	Files    []File
	Contents [][]byte
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func isDigest(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

func (b *Bundle) add(name string, data []byte) {
	b.Files, b.Contents = append(b.Files, File{name, int64(len(data)), digest(data)}), append(b.Contents, data)
}

// BundleMap reads a map's files again. It is slow enough to be run as a Job. Only
// the map's own file must be as it was: a texture that has been saved since goes
// as it is now, and one that has gone is left out.
func BundleMap(m *bsp.Map) (*Bundle, error) {
	b, stem := &Bundle{}, strings.TrimSuffix(m.Sources[0].Name, ".bsp")
	for i, source := range m.Sources {
		data, err := m.ReadSource(source.Name)
		if i == 0 && (err != nil || sha256.Sum256(data) != source.Hash) {
			return nil, fmt.Errorf("%s has changed or gone since the map was loaded", source.Name)
		}
		if err != nil {
			continue
		}
		// A map that came from outside the search path takes its usual place.
		name := source.Name
		if extension := strings.TrimPrefix(name, stem); extension == ".bsp" || extension == ".lit" || extension == ".ent" {
			name = "maps/" + m.Name + extension
		}
		b.add(name, data)
	}
	_, err := measure(b.Files, maxMapBytes)
	return b, err
}

// BundleModel returns a character's files. It is slow enough to be run as a Job.
func BundleModel(m *model.Model) (*Bundle, error) {
	// The files go in folders named after the model where it needs them: to keep its
	// name, and for each step by which a picture lies above it.
	depth := 0
	if len(m.Files) > 0 && model.NameOf(m.Files[0]) != m.Name {
		depth = 1
	}
	for _, name := range m.Files {
		depth = max(depth, strings.Count("/"+name, "/.."))
	}
	b, folder := &Bundle{}, strings.Repeat(m.Name+"/", depth)
	for _, name := range m.Files {
		b.add(path.Join(folder, name), m.Content(name))
	}
	_, err := measure(b.Files, maxCastBytes)
	return b, err
}

// measure checks a list of files, which may be a stranger's, and adds up their sizes.
func measure(files []File, limit int64) (total int64, err error) {
	if len(files) == 0 || len(files) > MaxFiles {
		return 0, fmt.Errorf("it has %d files, and from 1 to %d can be sent", len(files), MaxFiles)
	}
	named := map[string]string{}
	for _, f := range files {
		goodName := fs.ValidPath(f.Name) && f.Name != "." && len(f.Name) <= maxFileName && cmp.Or(named[f.Name], f.Hash) == f.Hash
		named[f.Name] = f.Hash
		if !goodName || !isDigest(f.Hash) || f.Size < 0 {
			return 0, fmt.Errorf("its file %.60q has a bad name, size or hash", f.Name)
		}
		if f.Size > limit-total {
			return 0, fmt.Errorf("it is over the limit of %d MB", limit>>20)
		}
		total += f.Size
	}
	return total, nil
}
