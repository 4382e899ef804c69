package bsp

import (
	"encoding/binary"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"footfall/assets"
	"footfall/assets/profile"
)

// loader is the state of one load. Its first error sticks, and after it the
// helpers hand out zero values, so that a reader need not check each step.
type loader struct {
	*Map
	// stem is the map's name on the search path, without the extension.
	stem   string
	lumps  [][]byte
	bspx   map[string][]byte
	images *imageStore
	// mips is nil unless the map's format has its textures in a table and in WADs.
	mips   *mipTextures
	budget int
	// depth is that of the deepest tree, once the trees have been checked.
	depth int
	err   error

	mu     sync.Mutex // guards report, Warnings and Summary.MissingTextures
	report func(Progress)
}

func decode(name string, data []byte, files *assets.Path, report func(Progress)) (*Map, error) {
	f, err := identify(data)
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(name, ".bsp")
	l := &loader{
		Map:  &Map{Name: path.Base(stem), Format: f.name, files: files.Clone()},
		stem: stem, report: report,
		budget: min(baseBudget+budgetPerByte*len(data), maxBudget),
	}
	l.images = newImageStore(l.files, l.warn)
	l.Profile, _ = profile.Named(f.profile)
	l.progress("entities", 0)
	for _, step := range []func(){
		func() { l.split(data, f) },
		l.readEntities,
		func() { f.read(l) },
		l.validate,
		l.readOrnaments,
		l.applyEntities,
	} {
		step()
		if l.err != nil {
			return nil, l.err
		}
	}
	l.finish(newSource(name, data))
	return l.Map, nil
}

// finish builds what queries need, and reports what the map lacks.
func (l *loader) finish(own Source) {
	l.progress("light", 0.95)
	l.floors = newFloorIndex(l.Map)
	l.Sources = append([]Source{own}, l.images.sources()...)
	s := &l.Summary
	s.Submodels, s.Entities = len(l.Models)-1, len(l.Entities)
	s.Vis, s.LightGrid = len(l.vis.offsets) > 0, len(l.grid.cells) > 0
	s.Lightmaps = slices.ContainsFunc(l.Faces, func(f Face) bool { return len(f.Lightmap.Layers) > 0 })
	if !s.Lightmaps && !s.LightGrid {
		l.warn("the map has no light, so it is drawn evenly bright; run a light compiler on it")
	}
	if !s.Vis {
		l.warn("the map has no visibility data, so all of it is drawn at once; run vis on it if it is slow")
	}
	if _, ok := l.spawnEntity(); !ok {
		l.warn("the map has no spawn point, so players start on open floor; add an info_player_start")
	}
	l.progress("done", 1)
}

func (l *loader) world() Dict { return l.Entities[0] }

func (l *loader) fail(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

// damaged fails the load for a fault in the file.
func (l *loader) damaged(format string, args ...any) {
	if l.err == nil {
		l.fail("the map is damaged (%s); download or compile it again", fmt.Sprintf(format, args...))
	}
}

// within fails the load where count is over a limit.
func (l *loader) within(count, limit int, what string) bool {
	if count > limit {
		l.fail("%d %s is over the limit of %d", count, what, limit)
	}
	return l.err == nil
}

// spend takes from the budget, and reports whether the load may go on.
func (l *loader) spend(cost int) bool {
	l.budget -= cost
	if l.budget < 0 {
		l.fail("the map unpacks to more geometry than the limit for a file of its size")
	}
	return l.err == nil
}

func (l *loader) warn(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	const most = 32
	if text := printable(fmt.Sprintf(format, args...)); len(l.Warnings) < most && !slices.Contains(l.Warnings, text) {
		l.Warnings = append(l.Warnings, text)
	}
}

func (l *loader) progress(stage string, done float64) {
	if l.report != nil {
		l.report(Progress{stage, done})
	}
}

// makeMaterials fills Materials on every core: decoding images is most of a long load.
func (l *loader) makeMaterials(count int, build func(i int) Material) {
	if !l.within(count, maxMaterials, "materials") {
		return
	}
	l.Materials = make([]Material, count)
	var next atomic.Int64
	var workers sync.WaitGroup
	done := 0
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				l.Materials[i] = build(i)
				l.mu.Lock()
				done++
				l.progress("textures", 0.05+0.65*float64(done)/float64(count))
				l.mu.Unlock()
			}
		})
	}
	workers.Wait()
	l.progress("geometry", 0.75)
}

// records decodes a lump that is an array of T.
func records[T any](l *loader, lump int, what string) []T {
	data := l.lumps[lump]
	size := binary.Size(new(T))
	if len(data)%size != 0 {
		l.damaged("its %s do not fill their lump", what)
	}
	if !l.within(len(data)/size, maxRecords, what) {
		return nil
	}
	return take[T](&data, len(data)/size)
}

// take decodes count values from the front of data, or returns nil if they are not all there.
func take[T any](data *[]byte, count int) []T {
	if count < 0 || count > len(*data)/binary.Size(new(T)) {
		return nil
	}
	list := make([]T, count)
	n, _ := binary.Decode(*data, binary.LittleEndian, list) // there is enough, as just checked
	*data = (*data)[n:]
	return list
}

// convert maps one kind of record to another.
func convert[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, v := range list {
		out[i] = f(v)
	}
	return out
}

// index is the width of a record's fields, which the larger variant of a format doubles.
type index interface{ uint16 | uint32 }

// element returns list[i], failing the load if there is none.
func element[T any, I index | int32](l *loader, list []T, i I, what string) (v T) {
	if i < 0 || int(i) >= len(list) {
		l.damaged("it has no %s %d", what, i)
		return v
	}
	return list[i]
}

// section returns the part of list that a span covers, failing the load if it sticks out.
func section[T any](l *loader, list []T, s Span, what string) []T {
	if s.Count == 0 {
		return nil
	}
	if s.First < 0 || s.Count < 0 || int(s.First)+int(s.Count) > len(list) {
		l.damaged("it has no %s %d to %d", what, s.First, int(s.First)+int(s.Count))
		return nil
	}
	return list[s.First:s.End()]
}

// printable makes text from a file safe to show in one line of a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}
