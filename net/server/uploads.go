package server

import (
	"errors"
	"time"

	"footfall/assets/library"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

const (
	chunkSize = 32 << 10
	// uploadBacklog is the most that waits in the connection of a guest who is
	// loading. It keeps a fast link busy from one tick to the next.
	uploadBacklog = 1 << 20
)

// uploads holds the files that guests have asked for, read once for them all.
type uploads struct {
	bundles map[string]*library.Job[*library.Bundle] // by the hash of the map or character
	// level is the one that bundles were read in.
	level *level
}

// transfer is a Fetch that is being answered.
type transfer struct {
	wire.Fetch
	// offset is how much of the first of Files has gone.
	offset int
}

func (s *Server) fetch(c *client, request wire.Fetch) { c.transfer = &transfer{Fetch: request} }

// bundle returns the files of the map or a character in play. Nothing else can be had.
func (s *Server) bundle(hash string) (*library.Job[*library.Bundle], error) {
	u := &s.uploads
	if s.settings.uploadRate == 0 {
		return nil, errors.New("the host allows no downloads")
	}
	var read func() (*library.Bundle, error)
	if i := s.models.index(hash); i >= 0 {
		m := s.models.list[i].Model
		read = func() (*library.Bundle, error) { return library.BundleModel(m) }
	} else if s.level != nil && hash == library.MapHash(s.level.bsp) {
		m := s.level.bsp
		read = func() (*library.Bundle, error) { return library.BundleMap(m) }
	} else if s.level != nil && hash == s.level.content.Hash {
		read = s.level.content.Bundle
	} else {
		return nil, errors.New("the host is not playing it")
	}
	if u.bundles[hash] == nil {
		u.bundles[hash] = library.Start(read)
	}
	return u.bundles[hash], nil
}

// upload shares this tick's bytes evenly among the guests who are downloading.
func (s *Server) upload() {
	if u := &s.uploads; u.bundles == nil || u.level != s.level {
		*u = uploads{map[string]*library.Job[*library.Bundle]{}, s.level}
	}
	waiting := 0
	for _, c := range s.clients {
		if c.transfer != nil {
			waiting++
		}
	}
	for _, c := range s.clients {
		if c.transfer == nil {
			continue
		}
		share := max(s.settings.uploadRate*1000/int(time.Second/move.Tick)/waiting, 1)
		paid := min(share, c.uploadDebt)
		c.uploadDebt -= paid
		if err := s.continueTransfer(c, min(share-paid, c.uploadRoom())); err != nil {
			c.send(wire.Message{Manifest: &wire.Manifest{Number: c.transfer.Number, Refusal: err.Error()}})
			c.transfer = nil
		}
	}
}

// uploadRoom returns how many bytes the client's link can take in this tick.
// One who is playing gets half of what its snapshots leave of the congestion
// window, so that they are never held back behind a file.
func (c *client) uploadRoom() int {
	stats := c.conn.Stats()
	if c.view == nil {
		return uploadBacklog - stats.Backlog
	}
	const trickle = 100
	spare := (stats.Window - c.view.inFlight()) / 2
	return max(int(int64(spare)*int64(move.Tick)/int64(stats.RTT+ackTime)), trickle) - stats.Backlog
}

func (s *Server) continueTransfer(c *client, room int) error {
	t := c.transfer
	job, err := s.bundle(t.Hash)
	if err != nil || !job.Done() || room <= 0 {
		return err
	}
	bundle, err := job.Wait()
	if err != nil {
		return err
	}
	if len(t.Files) == 0 {
		data := wire.Message{Manifest: &wire.Manifest{Number: t.Number, Files: bundle.Files}}.Encode()
		if len(data) > link.MaxMessage {
			return errors.New("it has too many files to list")
		}
		c.conn.SendMessage(data)
		c.uploadDebt = max(len(data)-room, 0)
	}
	for room > 0 && len(t.Files) > 0 {
		if t.Files[0] < 0 || t.Files[0] >= len(bundle.Contents) {
			return errors.New("it has no such file")
		}
		rest := bundle.Contents[t.Files[0]][t.offset:]
		size := min(len(rest), room, chunkSize)
		c.send(wire.Message{Chunk: &wire.Chunk{Number: t.Number, Data: rest[:size]}})
		if room, t.offset = room-size-link.Overhead, t.offset+size; size == len(rest) {
			t.Files, t.offset = t.Files[1:], 0
		}
	}
	if len(t.Files) == 0 {
		c.transfer = nil
	}
	return nil
}
