// Dist builds the program for each GOOS/GOARCH that it is given, and packs each
// with the manual and the licence notices. Run it from the module's root.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const program = "./cmd/footfall"

func main() {
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if err := run(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(out string, platforms []string) error {
	if len(platforms) == 0 {
		return errors.New("name some platforms, such as linux/amd64")
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, name := range platforms {
		system, processor, _ := strings.Cut(name, "/")
		file, archive, err := platform{system, processor}.pack()
		if err == nil {
			err = os.WriteFile(filepath.Join(out, file), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Printf("%s  %.1f MB\n", filepath.Join(out, file), float64(len(archive))/1e6)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), file)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

type platform struct{ system, processor string }

// tool runs the go command for the platform, and returns its output.
func (p platform) tool(args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+p.system, "GOARCH="+p.processor, "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	return command.Output()
}

// pack returns an archive and its name.
func (p platform) pack() (name string, archive []byte, err error) {
	built, err := p.build()
	if err != nil {
		return "", nil, err
	}
	notices, err := p.notices()
	if err != nil {
		return "", nil, err
	}
	files, err := manual()
	if err != nil {
		return "", nil, err
	}
	files = append(files, built, entry{"THIRD-PARTY-NOTICES.txt", notices, 0o644})
	folder := "footfall-" + strings.Replace(p.system, "darwin", "macos", 1) + "-" + p.processor
	if p.system == "windows" {
		archive, err = zipped(folder, files)
		return folder + ".zip", archive, err
	}
	archive, err = tarred(folder, files)
	return folder + ".tar.gz", archive, err
}

func (p platform) build() (entry, error) {
	scratch, err := os.MkdirTemp("", "footfall-dist")
	if err != nil {
		return entry{}, err
	}
	built := entry{name: "footfall", mode: 0o755}
	if p.system == "windows" {
		built.name += ".exe"
	}
	path := filepath.Join(scratch, built.name)
	// A copy of the source without its history has no commit, and still builds.
	commit, _ := exec.Command("git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*").Output()
	link := "-ldflags=-s -w -X main.commit=" + strings.TrimSpace(string(commit))
	// Fused multiplies and adds would make a game differ from amd64's in the last bit.
	unfused := "-gcflags="
	if p.processor != "amd64" {
		unfused += "all=-d=fmahash=qn"
	}
	if _, err = p.tool("build", "-buildvcs=false", "-trimpath", link, unfused, "-o", path, program); err == nil {
		built.data, err = os.ReadFile(path)
	}
	return built, errors.Join(err, os.RemoveAll(scratch))
}

// manual returns the project's own texts.
func manual() (files []entry, err error) {
	for _, pattern := range []string{"README*", "LICEN[CS]E*", "docs/*.md"} {
		names, _ := filepath.Glob(pattern) // the patterns are sound
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, entry{filepath.ToSlash(name), data, 0o644})
		}
	}
	return files, nil
}
