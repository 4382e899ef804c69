// Package demo is the format of recorded games. A demo holds what was drawn, not
// what was received, so it shows just what its recorder saw and can begin at any
// moment. It carries its maps, characters and catalogues, so it plays anywhere.
//
// After the line of magic come records: a byte for the kind, a length as an
// unsigned varint, and that many bytes. A reader skips kinds that it does not
// know, and stops before a record that is cut short.
package demo

import (
	"time"

	"footfall/assets/library"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	magic = "Footfall demo "
	// version changes only when older programs could no longer play the file.
	version = 2
)

// The kinds of record.
const (
	// kindSchema is a wire.Welcome, in JSON. It comes first.
	kindSchema = 'W'
	// kindAsset is an asset in JSON. A kindFile follows for each of its files, deflated.
	kindAsset = 'A'
	kindFile  = 'D'
	// kindKey is a Setting in JSON. The frames after it build on none before it.
	kindKey = 'K'
	// kindNotice is a wire.Notice in JSON, which belongs to the next frame.
	kindNotice = 'N'
	// kindFrame is a frameHeader, and then a snapshot whose tick counts frames.
	kindFrame = 'F'
)

const (
	// keyPeriod is the most time between keys, and so the most that a seek decodes.
	keyPeriod = 3 * time.Second
	// longestFrame is the most time between two frames.
	longestFrame = time.Second

	// Limits on what a stranger's demo can make a reader hold.
	maxSnapshot = maxRecord - 1<<10 // room for every entity, whole
	maxRecord   = 1 << 20
	maxKeys     = 1 << 20
	maxAssets   = 4096
	maxEvents   = 1024
	maxNotices  = 1024
)

// frameHeader is stored little-endian.
type frameHeader struct {
	// Elapsed is since the frame before, and World on the world's clock. Both
	// count microseconds.
	Elapsed    uint32
	World      int64
	Yaw, Pitch float32
	Eye        float32
}

type asset struct {
	Hash  string         `json:"hash"`
	Files []library.File `json:"files"`
}

// Setting is everything that changes seldom.
type Setting struct {
	Level   wire.Level      `json:"level"`
	Models  []wire.Asset    `json:"models"`
	Scenery wire.Scenery    `json:"scenery"`
	Scores  wire.Scores     `json:"scores"`
	Overlay []shared.Widget `json:"overlay,omitempty"`
}

// Moment is a frame, less its entities.
type Moment struct {
	// At is the time in the demo, and World that on the world's clock.
	At, World time.Duration
	// Yaw and Pitch are the view's, and Eye is its height above the player's feet.
	Yaw, Pitch, Eye float32
	Own             wire.Own
	// Events and Notices are those since the frame before.
	Events  []shared.Event
	Notices []wire.Notice
}

// Frame is one picture, as it is read.
type Frame struct {
	Moment
	// Setting is nil where it is the same as in the frame before.
	Setting *Setting
	// Samples are the entities in slot order. None rides on another, and each
	// brush entity's trajectory stands still.
	Samples []wire.Sample
}
