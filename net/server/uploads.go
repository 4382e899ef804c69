package server

import (
	"errors"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

const (
	chunkSize = 32 << 10
	// uploadBacklog is the most that a tick hands to one connection, when nobody
	// need be given way to.
	uploadBacklog = 512 << 10
)

// fileRule starts at 2 Mbit/s, and gives way to a shorter queue than snapshots do,
// down to half a megabit. So a download takes only what play leaves of the host's uplink.
func fileRule() rateRule {
	return rateRule{first: 6250, least: 1600, tolerated: 4 * time.Millisecond}
}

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

// bundle returns the files of the map, its sounds, the catalogue or a character in play. Nothing else can be had.
func (s *Server) bundle(c *client, hash string) (*library.Job[*library.Bundle], error) {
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
	} else if l := s.level; c.view != nil && hash == library.SoundsKey(l.bsp) {
		// They stop for one who is loading a level, and would wait behind them.
		read = func() (*library.Bundle, error) {
			return s.config.Library.LoadSoundscape(l.bsp, l.content.Catalogue).Bundle()
		}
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
	// A queue hurts only guests who are playing. The host's own player is not behind it.
	guestsPlay := slices.ContainsFunc(s.clients, func(c *client) bool { return c.view != nil && !c.isHost() })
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
		limit := uploadBacklog
		if guestsPlay {
			limit = c.pacer.files.allowance(fileRule(), &c.pacer.path)
		}
		sent, err := s.continueTransfer(c, min(share-paid, c.uploadRoom(limit)))
		c.pacer.files.spend(sent, sent > limit*3/4)
		if err != nil {
			c.send(wire.Message{Manifest: &wire.Manifest{Number: c.transfer.Number, Refusal: err.Error()}})
			c.transfer = nil
		}
	}
}

// uploadRoom returns how many bytes the client's link can take in this tick, up
// to a limit. One who is playing gets half of what its snapshots leave of the
// congestion window, so that they are never held back behind a file.
func (c *client) uploadRoom(limit int) int {
	stats := c.conn.Stats()
	if c.view == nil {
		// One more tick's worth may wait, to keep the link busy.
		return min(limit, 2*limit-stats.Backlog)
	}
	const trickle = 100
	spare := (stats.Window - c.view.inFlight()) / 2
	return min(max(int(int64(spare)*int64(move.Tick)/int64(stats.RTT+ackTime)), trickle), limit) - stats.Backlog
}

// continueTransfer returns how many bytes of files it sent.
func (s *Server) continueTransfer(c *client, room int) (sent int, err error) {
	t := c.transfer
	job, err := s.bundle(c, t.Hash)
	if err != nil || !job.Done() || room <= 0 {
		return 0, err
	}
	bundle, err := job.Wait()
	if err != nil {
		return 0, err
	}
	if len(t.Files) == 0 {
		data := wire.Message{Manifest: &wire.Manifest{Number: t.Number, Files: bundle.Files}}.Encode()
		if len(data) > link.MaxMessage {
			return 0, errors.New("it has too many files to list")
		}
		c.conn.SendMessage(data)
		c.uploadDebt = max(len(data)-room, 0)
	}
	for sent < room && len(t.Files) > 0 {
		if t.Files[0] < 0 || t.Files[0] >= len(bundle.Contents) {
			return sent, errors.New("it has no such file")
		}
		rest := bundle.Contents[t.Files[0]][t.offset:]
		size := min(len(rest), room-sent, chunkSize)
		c.send(wire.Message{Chunk: &wire.Chunk{Number: t.Number, Data: rest[:size]}})
		sent, t.offset = sent+size+link.Overhead, t.offset+size
		if size == len(rest) {
			t.Files, t.offset = t.Files[1:], 0
		}
	}
	if len(t.Files) == 0 {
		c.transfer = nil
	}
	return sent, nil
}
