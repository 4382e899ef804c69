package server_test

import (
	"io/fs"
	"sync"
	"testing"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/net/server"
)

// readCounter is the built-in files, and counts how often one is read.
type readCounter struct {
	fs.FS
	name  string
	mu    sync.Mutex
	reads int
}

func (c *readCounter) ReadFile(name string) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if name == c.name {
		c.reads++
	}
	return fs.ReadFile(c.FS, name)
}

func TestTheFirstMapIsReadOnceAndOnlyForTheFirstCommand(t *testing.T) {
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	files := &readCounter{FS: builtin.FS(), name: "maps/kilns.bsp"}
	lib.Files().AddFS("test", files)
	r := &rig{T: t, Server: server.New(server.Config{Library: lib, FirstMap: "kilns", Fail: func(err error) { t.Fatal(err) }})}
	defer r.Close()
	for want := 1; want <= 2; want++ {
		before := r.World()
		r.Operator().Script("map kilns")
		for r.run(1); r.World() == before; r.run(1) {
			time.Sleep(time.Millisecond)
		}
		if files.reads != want {
			t.Errorf("after %d commands, the map was read %d times", want, files.reads)
		}
	}
}
