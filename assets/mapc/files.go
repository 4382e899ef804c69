package mapc

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"footfall/assets"
	"footfall/assets/atomicfile"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/texture"
)

// compileFile compiles a source on the disk. Last, which may be nil, is
// searched after everything else.
func compileFile(ctx context.Context, file string, options Options, last *assets.Path) (*Result, error) {
	text, err := readSource(file)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	near := assets.NewPath()
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if isMapsFolder(above) {
			_ = near.Add(filepath.Dir(above)) // a damaged archive there only hides textures, which get their own warnings
			break
		}
	}
	near.AddFS(dir, os.DirFS(dir))
	return compile(ctx, file, text, options, texture.Search{Paths: []*assets.Path{near, options.Files, last}, Dir: dir})
}

func isMapsFolder(dir string) bool { return strings.EqualFold(filepath.Base(dir), "maps") }

// readSource reads no more than shows that a file is too large.
func readSource(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, source.MaxBytes+1))
	return text, cmp.Or(err, file.Close())
}

// destination is where a compiled map goes.
type destination struct {
	out, game string
	// files holds the game folder.
	files *assets.Path
}

// newDestination refuses, before any time is spent, an output that is a source or a folder.
func newDestination(source, out string) (*destination, error) {
	written, err := os.Stat(out)
	read, _ := os.Stat(source)
	switch {
	case err == nil && !written.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file; name the .bsp to write", out)
	case err == nil && os.SameFile(read, written), strings.EqualFold(filepath.Ext(out), ".map"):
		return nil, fmt.Errorf("%s would replace a source; name the .bsp to write", out)
	}
	game, err := filepath.Abs(filepath.Dir(out))
	if err != nil {
		return nil, err
	}
	if isMapsFolder(game) {
		game = filepath.Dir(game)
	}
	d := &destination{out: out, game: game, files: assets.NewPath()}
	d.files.AddFS(game, os.DirFS(game))
	return d, nil
}

// save writes the map last, so that whoever watches it finds the rest in place.
func (d *destination) save(r *Result) error {
	for _, file := range r.textures {
		if err := d.saveTexture(file); err != nil {
			return err
		}
	}
	if err := d.savePoints(r.Leak); err != nil {
		return err
	}
	return atomicfile.Write(d.out, r.BSP, atomicfile.Public)
}

// saveTexture brings one file up to date, unless it is somebody's own work.
func (d *destination) saveTexture(file texture.File) error {
	name := filepath.Join(d.game, filepath.FromSlash(file.Name))
	old, _ := os.ReadFile(name) // what exists but cannot be read counts as somebody's own
	switch {
	case bytes.Equal(old, file.Data), exists(name) && !texture.Generated(old):
		return nil
	case file.Data == nil || file.Owned(d.files):
		return remove(name)
	}
	return atomicfile.Write(name, file.Data, atomicfile.Public)
}

func remove(name string) error {
	if !exists(name) {
		return nil
	}
	return os.Remove(name)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// savePoints writes a leak as editors read it, or removes the last one's file.
func (d *destination) savePoints(leak *Leak) error {
	name := strings.TrimSuffix(d.out, filepath.Ext(d.out)) + ".pts"
	if leak == nil {
		return remove(name)
	}
	var text []byte
	for _, p := range leak.Path {
		text = fmt.Appendf(text, "%.2f %.2f %.2f\n", p[0], p[1], p[2])
	}
	return atomicfile.Write(name, text, atomicfile.Public)
}
