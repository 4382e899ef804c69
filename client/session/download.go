package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/net/wire"
)

// stallTime is how long a download may go without a byte.
const stallTime = 30 * time.Second

// downloads is the host as a library.Supplier. The frame loop sends its requests
// and brings it the answers; the goroutine of a load waits for them.
type downloads struct {
	wake chan struct{}
	// progress is nil between downloads.
	progress atomic.Pointer[bsp.Progress]

	mu sync.Mutex
	// request is the newest, and unsent is set until it has left.
	request wire.Fetch
	unsent  bool
	// The answer is files, or else data with expected bytes to follow, or else refusal.
	files    []library.File
	data     bytes.Buffer
	expected int64
	refusal  error
	closed   bool
}

func newDownloads() *downloads { return &downloads{wake: make(chan struct{}, 1)} }

// change makes a change that a load may be waiting for.
func (d *downloads) change(apply func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	apply()
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// await calls take, under the lock, until that has something.
func (d *downloads) await(take func() bool) error {
	for stalled := time.After(stallTime); ; {
		d.mu.Lock()
		taken, refusal, closed := take(), d.refusal, d.closed
		d.mu.Unlock()
		switch {
		case closed:
			return errors.New("the connection ended")
		case taken:
			return nil
		case refusal != nil:
			return refusal
		}
		select {
		case <-d.wake:
		case <-stalled:
			return errors.New("the host stopped sending it")
		}
	}
}

func (d *downloads) ask(hash string, files []int, size int64) {
	d.change(func() {
		d.request, d.unsent = wire.Fetch{Number: d.request.Number + 1, Hash: hash, Files: files}, true
		d.files, d.data, d.expected, d.refusal = nil, bytes.Buffer{}, size, nil
	})
}

func (d *downloads) List(hash string) (files []library.File, err error) {
	d.ask(hash, nil, 0)
	err = d.await(func() bool {
		files = d.files
		return files != nil
	})
	return files, err
}

func (d *downloads) Open(hash string, files []int, size int64) (io.Reader, error) {
	d.ask(hash, files, size)
	return d, nil
}

func (d *downloads) Read(buffer []byte) (n int, err error) {
	err = d.await(func() bool {
		n, _ = d.data.Read(buffer)
		return n > 0
	})
	return n, err
}

// take keeps no more than was asked for.
func (d *downloads) take(m *wire.Message) {
	d.change(func() {
		switch list, chunk := m.Manifest, m.Chunk; {
		case chunk != nil && chunk.Number == d.request.Number && int64(len(chunk.Data)) <= d.expected:
			d.data.Write(chunk.Data)
			d.expected -= int64(len(chunk.Data))
		case list == nil || list.Number != d.request.Number:
		case list.Files != nil:
			d.files = list.Files
		default:
			d.refusal = errors.New(list.Refusal)
			d.progress.Store(nil)
		}
	})
}

// serveDownloads passes on what a load has asked of the host.
func (s *Session) serveDownloads() {
	d := s.downloads
	d.mu.Lock()
	request, unsent, size := d.request, d.unsent, d.expected
	d.unsent = false
	d.mu.Unlock()
	if !unsent {
		return
	}
	s.send(wire.Message{Fetch: &request})
	if size > 0 {
		s.config.Print(fmt.Sprintf("downloading %.1f MB from the host", float64(size)/1e6))
	}
}

func (d *downloads) report(p bsp.Progress) {
	if p.Done < 1 {
		d.progress.Store(&p)
	} else {
		d.progress.Store(nil)
	}
}

func (d *downloads) close() { d.change(func() { d.closed = true }) }
