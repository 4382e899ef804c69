package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footfall/assets/atomicfile"
)

const (
	// maxCacheBytes is the most that downloads take on the disk.
	maxCacheBytes = 1 << 30
	// blockSize is about what a file takes besides its content.
	blockSize = 4096
)

// cache is one flat folder of files that are named by their hashes. It only
// saves time, so a full or read-only disk is no error.
type cache struct {
	folder string
	limit  int64
}

// openCache returns the cache in a folder, or for "" one that keeps nothing. Each
// version of its layout has a folder of its own there.
func openCache(folder string) cache {
	if folder != "" {
		folder = filepath.Join(folder, "v1")
	}
	return cache{folder, maxCacheBytes}
}

// get returns a file that is whole, and notes that it was wanted.
func (c cache) get(file File) ([]byte, bool) {
	path := filepath.Join(c.folder, file.Hash)
	if info, err := os.Lstat(path); c.folder == "" || err != nil || !info.Mode().IsRegular() || info.Size() != file.Size {
		return nil, false
	}
	data, err := os.ReadFile(path)
	if err != nil || digest(data) != file.Hash {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return data, true
}

func (c cache) put(file File, data []byte) {
	if c.folder != "" {
		_ = atomicfile.Write(filepath.Join(c.folder, file.Hash), data, atomicfile.Private)
	}
}

// makeRoom removes the files that were wanted longest ago, among them any draft
// that a crash left behind.
func (c cache) makeRoom(needed int64) {
	entries, _ := os.ReadDir(c.folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		hash, _, _ := strings.Cut(entry.Name(), ".")
		if info, err := entry.Info(); err == nil && isDigest(hash) {
			files, needed = append(files, info), needed+info.Size()+blockSize
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range files {
		if needed > c.limit && os.Remove(filepath.Join(c.folder, info.Name())) == nil {
			needed -= info.Size() + blockSize
		}
	}
}
