// Package mapc compiles .map sources into maps in Quake II's format. The same
// source, textures and options give the same bytes on any number of cores.
package mapc

import (
	"context"
	"io/fs"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/mapc/internal/texture"
)

// Options adjusts a compile. The zero value gives the best result.
type Options struct {
	// Fast gives rougher light. Everything else is the same.
	Fast bool
	// Files is searched for textures, WADs and palettes. It may be nil.
	Files *assets.Path
	// Progress, unless nil, is called on the caller's goroutine as each stage
	// advances: at most once for each hundredth, and last with done equal to total.
	Progress func(stage string, done, total int)
}

// Result is a compiled map.
type Result struct {
	// BSP is the map's file.
	BSP []byte
	// Warnings each name the source, and the line where there is one. They
	// include the leak.
	Warnings []string
	// Leak is nil unless the map is open to the void. It then still plays, but
	// keeps its outside and has no PVS.
	Leak  *Leak
	Stats Stats

	textures []texture.File
}

// Leak is a way from an entity to the void.
type Leak struct {
	// Class and Line identify the entity in the source.
	Class string
	Line  int
	// Path leads from the entity, through the hole, to the outside.
	Path []mgl32.Vec3
}

// Stats describes a compiled map.
type Stats struct {
	Format   string `json:"format"`
	Profile  string `json:"profile"`
	Entities int    `json:"entities"`
	Brushes  int    `json:"brushes"`
	Faces    int    `json:"faces"`
	Leaves   int    `json:"leaves"`
	Clusters int    `json:"clusters"`
	Portals  int    `json:"portals"`
	// Visible is the share of all clusters that the average one may see, 0 to 1.
	Visible float64 `json:"visible"`
	Lights  int     `json:"lights"`
	Bytes   int     `json:"bytes"`
}

// Textures returns the pictures that the map needs, laid out as in a game
// folder, for the search path that it is loaded with.
func (r *Result) Textures() fs.FS {
	folder := fstest.MapFS{}
	for _, file := range r.textures {
		if file.Data != nil {
			folder[file.Name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return folder
}

// Compile compiles a source's text, which messages call name. It reads nothing
// but Options.Files, and writes nothing.
func Compile(ctx context.Context, name string, text []byte, options Options) (*Result, error) {
	return compile(ctx, name, text, options, texture.Search{Paths: []*assets.Path{options.Files}})
}

// CompileFile compiles the source in a file, and writes nothing. Textures are
// sought beside it and in its game folder before Options.Files.
func CompileFile(ctx context.Context, source string, options Options) (*Result, error) {
	return compileFile(ctx, source, options, nil)
}

// Build compiles the source in a file and writes the map to out. The textures
// go in the game folder, which is the one above a folder called maps, or else
// out's own; a picture there that Build did not write is never replaced. A leak
// is written beside out, as a .pts file. No file is ever left half written.
func Build(ctx context.Context, source, out string, options Options) (*Result, error) {
	to, err := newDestination(source, out)
	if err != nil {
		return nil, err
	}
	result, err := compileFile(ctx, source, options, to.files)
	if err != nil {
		return nil, err
	}
	if err := to.save(result); err != nil {
		return nil, err
	}
	return result, nil
}
