package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing/fstest"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/model"
)

// Supplier has maps and characters by their hashes: it is a host, or a demo.
// Nothing that it says is trusted. Its methods may block, and are called by one
// goroutine at a time.
type Supplier interface {
	List(hash string) ([]File, error)
	// Open returns some of the listed files, one after another: size bytes in all.
	Open(hash string, files []int, size int64) (io.Reader, error)
}

// Fetcher gets from a Supplier what a Library lacks. With no Supplier it gets nothing.
type Fetcher struct {
	Library  *Library
	Supplier Supplier
	// Cache is a folder to keep files in for another time, or "".
	Cache string
	// Report, if set, is told how a download is going, from another goroutine.
	Report func(bsp.Progress)

	mu sync.Mutex // held from the start of a download until it has been decoded
	// waiting counts the downloads that want mu, and that a player waits for.
	waiting   atomic.Int32
	castBytes int64
	// castMemory is what the characters that were fetched take once decoded.
	castMemory int
}

// maxCastMemory stops a Supplier from filling memory with small files of huge textures.
const maxCastMemory = 512 << 20

// takeLink locks mu, and has a download of sounds give way.
func (f *Fetcher) takeLink() {
	f.waiting.Add(1)
	f.mu.Lock()
	f.waiting.Add(-1)
}

// Map returns a map that a host named, and fetches it if it is missing or lacks textures.
func (f *Fetcher) Map(name, hash string, report func(bsp.Progress)) *Job[*bsp.Map] {
	found := f.Library.findMap(name, hash, report)
	if f.Supplier == nil || found.Done() && found.err == nil && len(found.value.Summary.MissingTextures) == 0 {
		return found
	}
	return Start(func() (*bsp.Map, error) {
		local, err := found.Wait()
		if !errors.Is(err, errMissing) && (err != nil || len(local.Summary.MissingTextures) == 0) {
			return local, err
		}
		m, err := f.fetchMap(hash, local)
		if err != nil && local == nil {
			return nil, fmt.Errorf("cannot get the map %.40q: %w", name, err)
		}
		if m != nil {
			m.Fetched = true
		}
		m = cmp.Or(m, local)
		f.Library.rememberMap(m)
		return m, nil
	})
}

// fetchMap returns nil where it could not improve on a local copy.
func (f *Fetcher) fetchMap(hash string, local *bsp.Map) (*bsp.Map, error) {
	f.takeLink()
	defer f.mu.Unlock()
	files, _, err := f.list(hash, maxMapBytes)
	switch {
	case err != nil, local != nil && len(files) <= len(local.Sources):
		return nil, err
	case files[0].Hash != hash:
		return nil, errors.New("another map was offered in its place")
	}
	folder, err := f.gather(hash, files, f.report)
	if err != nil {
		return nil, err
	}
	return bsp.Decode(files[0].Name, folder[files[0].Name].Data, searchPath(files, folder))
}

// searchPath holds only a map's files, with its collections in the host's order.
func searchPath(files []File, folder fstest.MapFS) *assets.Path {
	alone, rest := assets.NewPath(), maps.Clone(folder)
	for _, file := range slices.Backward(files) {
		if bsp.IsCollection(file.Name) {
			alone.AddFS("download", fstest.MapFS{file.Name: folder[file.Name]})
			delete(rest, file.Name)
		}
	}
	alone.AddFS("download", rest)
	return alone
}

// Model is FindModel, but fetches a character that is missing.
func (f *Fetcher) Model(name, hash string) *Job[*model.Model] {
	found := f.Library.FindModel(name, hash)
	if f.Supplier == nil || found.Done() && found.err == nil {
		return found
	}
	return Start(func() (*model.Model, error) {
		m, err := found.Wait()
		if err == nil {
			return m, nil
		}
		if m, err = f.fetchModel(hash); err != nil {
			return nil, fmt.Errorf("cannot get the character %.40q: %w", name, err)
		}
		return f.Library.keep(m, nil)
	})
}

func (f *Fetcher) fetchModel(hash string) (*model.Model, error) {
	f.takeLink()
	defer f.mu.Unlock()
	if f.castMemory >= maxCastMemory {
		return nil, fmt.Errorf("the characters before it take over the limit of %d MB of memory", maxCastMemory>>20)
	}
	files, size, err := f.list(hash, maxCastBytes-f.castBytes)
	if err != nil {
		return nil, err
	}
	f.castBytes += size
	folder, err := f.gather(hash, files, f.report)
	if err != nil {
		return nil, err
	}
	m, err := model.Load(model.FS(folder), files[0].Name)
	if err != nil {
		return nil, err
	}
	f.castMemory += footprint(m)
	if ModelHash(m) != hash {
		return nil, errors.New("another character was offered in its place")
	}
	return m, nil
}

// footprint is about how many bytes a model's meshes and textures take.
func footprint(m *model.Model) (bytes int) {
	const vertexSize, indexSize = 60, 4
	counted := map[*image.NRGBA]bool{nil: true}
	for _, level := range m.Levels {
		for _, mesh := range level.Meshes {
			bytes += vertexSize*len(mesh.Vertices) + indexSize*len(mesh.Indices)
			for _, texture := range [...]*image.NRGBA{mesh.Material.Texture, mesh.Material.EmissiveTexture} {
				if !counted[texture] {
					counted[texture] = true
					bytes += len(texture.Pix)
				}
			}
		}
	}
	return bytes
}

func (f *Fetcher) list(hash string, limit int64) (files []File, size int64, err error) {
	if files, err = f.Supplier.List(hash); err == nil {
		size, err = measure(files, limit)
	}
	return files, size, err
}

// gather returns files in a folder that exists only in memory, so that their
// names never reach the disk. It downloads those that are nowhere here, and
// tells progress of each part, which may end that with an error.
func (f *Fetcher) gather(hash string, files []File, progress func(done, total int64) error) (fstest.MapFS, error) {
	folder, kept := fstest.MapFS{}, openCache(f.Cache)
	var wanted []int
	meter := &meter{progress: progress}
	for i, file := range files {
		data, ok := kept.get(file)
		if !ok {
			data, _ = f.Library.files.ReadFile(file.Name)
		}
		if ok || int64(len(data)) == file.Size && digest(data) == file.Hash {
			folder[file.Name] = &fstest.MapFile{Data: data}
		} else {
			wanted, meter.total = append(wanted, i), meter.total+file.Size
		}
	}
	if len(wanted) == 0 {
		return folder, nil
	}
	stream, err := f.Supplier.Open(hash, wanted, meter.total)
	if err != nil {
		return nil, err
	}
	kept.makeRoom(meter.total + int64(len(wanted))*blockSize)
	for _, i := range wanted {
		var content bytes.Buffer // which grows with what comes, and not with what was promised
		if _, err := io.CopyN(io.MultiWriter(&content, meter), stream, files[i].Size); err != nil {
			return nil, err
		}
		if digest(content.Bytes()) != files[i].Hash {
			return nil, fmt.Errorf("%.60q came damaged", files[i].Name)
		}
		folder[files[i].Name] = &fstest.MapFile{Data: content.Bytes()}
		kept.put(files[i], content.Bytes())
	}
	return folder, nil
}

// meter counts the bytes that are written to it.
type meter struct {
	progress    func(done, total int64) error
	done, total int64
}

func (m *meter) Write(data []byte) (int, error) {
	m.done += int64(len(data))
	return len(data), m.progress(m.done, m.total)
}

func (f *Fetcher) report(done, total int64) error {
	if f.Report != nil {
		f.Report(bsp.Progress{Stage: fmt.Sprintf("downloading %.1f of %.1f MB", float64(done)/1e6, float64(total)/1e6), Done: float64(done) / float64(total)})
	}
	return nil
}
