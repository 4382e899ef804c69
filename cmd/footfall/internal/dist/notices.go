package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dependency is a package, as go list describes it.
type dependency struct {
	ImportPath, Dir string
	Module          *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// notices returns the licence texts of all that is linked into the program. A
// module without one is an error.
func (p platform) notices() ([]byte, error) {
	root, err := p.tool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	list, err := p.tool("list", "-deps", "-json=ImportPath,Dir,Module", program)
	if err != nil {
		return nil, err
	}
	files := map[string]string{} // by title
	addLicences(files, "The Go language", strings.TrimSpace(string(root)), ".")
	for packages := json.NewDecoder(bytes.NewReader(list)); packages.More(); {
		var d dependency
		if err := packages.Decode(&d); err != nil {
			return nil, err
		}
		if err := d.addLicences(files); err != nil {
			return nil, err
		}
	}
	out := []byte("Footfall includes the work of others, under these terms.\n")
	for _, title := range slices.Sorted(maps.Keys(files)) {
		text, err := os.ReadFile(files[title])
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "\n%s\n%s\n%[1]s\n\n%[3]s", strings.Repeat("=", 78), title, text)
	}
	return out, nil
}

// addLicences looks in the package's folder and each above it, since a module
// may hold code from elsewhere.
func (d dependency) addLicences(files map[string]string) error {
	m := d.Module
	if m == nil || m.Main {
		return nil
	}
	title, found := m.Path+" "+m.Version, 0
	for folder := path.Join(".", strings.TrimPrefix(d.ImportPath, m.Path)); ; folder = path.Dir(folder) {
		found += addLicences(files, title, m.Dir, folder)
		if folder == "." {
			break
		}
	}
	// The Go fonts have terms of their own, beside their sources.
	if strings.Contains(d.ImportPath, "/font/gofont/") {
		files[title+": the Go fonts"] = filepath.Join(d.Dir, "..", "ttfs", "README")
	}
	if found == 0 {
		return fmt.Errorf("no licence was found for %s", d.ImportPath)
	}
	return nil
}

func addLicences(files map[string]string, title, root, folder string) (found int) {
	isLicence := regexp.MustCompile(`(?i)^(un)?(licen[cs]e|copying|notice|patents)`)
	entries, _ := os.ReadDir(filepath.Join(root, folder)) // one that cannot be read has none
	for _, e := range entries {
		if !e.IsDir() && isLicence.MatchString(e.Name()) && path.Ext(e.Name()) != ".go" {
			files[title+": "+path.Join(folder, e.Name())] = filepath.Join(root, folder, e.Name())
			found++
		}
	}
	return found
}
