// Package kit holds what the built-in maps are made of: pieces of building,
// fittings that need entities too, and the way from a design to a compiled map.
// X is east and Y north.
package kit

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"strings"
	"testing/fstest"

	"footfall/assets"
	"footfall/assets/atomicfile"
	"footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
	"footfall/assets/mapc"
)

// Site is a map while it is being built.
type Site struct{ mason.Map }

// Sun sets the map's sky box, and returns the worldspawn with a sun that shines from where the sky shows it.
func (s *Site) Sun(sky paint.SkyBox, brightness float64, colour string) *mason.Entity {
	return s.World.Text("sky", sky.Name).
		Number("_sunlight", brightness).Text("_sunlight_color", colour).Number("_sunlight_penumbra", 0.25).
		Text("_sunlight_mangle", fmt.Sprint(sky.SunBearing-180, -sky.SunRise, 0))
}

// Plan is one built-in map.
type Plan struct {
	// Name is the map's for the map command, and Title the one that menus show.
	Name, Title string
	Build       func(*Site)
	// CompiledOnly keeps the text of a large map out of the program. A draft still has it.
	CompiledOnly bool
}

func (d Plan) file(extension string) string { return "maps/" + d.Name + extension }

// Source returns the map's text.
func (d Plan) Source() ([]byte, error) {
	var s Site
	s.World.Text("message", d.Title).Text("_profile", "footfall")
	d.Build(&s)
	sizes := paint.Sizes()
	return s.Source(func(texture string) image.Point { return sizes[texture] }), nil
}

// Generate returns the map's text and the compiled map, which is compressed, by their names in the game folder.
func (d Plan) Generate() (map[string][]byte, error) {
	pictures, err := paint.Generate()
	if err != nil {
		return nil, err
	}
	folder := fstest.MapFS{}
	for name, data := range pictures {
		folder[name] = &fstest.MapFile{Data: data}
	}
	files, err := d.compile(folder, false)
	if err != nil {
		return nil, err
	}
	stored := map[string][]byte{}
	if !d.CompiledOnly {
		stored[d.file(".map")] = files[d.file(".map")]
	}
	stored[d.file(".bsp.gz")], err = compress(files[d.file(".bsp")])
	return stored, err
}

func compress(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

// Draft compiles the map with rough light and the textures of one game folder, and writes it into another.
func (d Plan) Draft(folder string, textures fs.FS) error {
	files, err := d.compile(textures, true)
	for name, data := range files {
		err = errors.Join(err, atomicfile.Write(filepath.Join(folder, name), data, atomicfile.Public))
	}
	return err
}

// compile takes any warning as an error.
func (d Plan) compile(textures fs.FS, fast bool) (map[string][]byte, error) {
	source, err := d.Source()
	if err != nil {
		return nil, err
	}
	files := assets.NewPath()
	files.AddFS("textures", textures)
	result, err := mapc.Compile(context.Background(), d.file(".map"), source, mapc.Options{Fast: fast, Files: files})
	if err != nil {
		return nil, err
	}
	if len(result.Warnings) > 0 {
		return nil, errors.New(strings.Join(result.Warnings, "; "))
	}
	return map[string][]byte{d.file(".map"): source, d.file(".bsp"): result.BSP}, nil
}
