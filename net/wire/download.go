package wire

import (
	"encoding/binary"

	"footfall/assets/library"
)

// Fetch asks for a map or a character that is in play. It calls off any Fetch
// before it.
type Fetch struct {
	// Number comes back in each answer.
	Number uint32 `json:"number"`
	// Hash is the Asset's, or a library.SoundsKey.
	Hash string `json:"hash"`
	// Files are places in its Manifest. Their contents come one
	// after another, in Chunks. With none, the Manifest comes.
	Files []int `json:"files,omitempty"`
}

// Manifest lists the files of a map or a character, or says why a Fetch is refused.
type Manifest struct {
	Number  uint32         `json:"number"`
	Files   []library.File `json:"files,omitempty"`
	Refusal string         `json:"refusal,omitempty"`
}

// Chunk is the next part of what a Fetch asked for. It travels as a zero, which
// no JSON starts with, then its number and its data.
type Chunk struct {
	Number uint32
	Data   []byte
}

const chunkHeader = 5

func (c *Chunk) encode() []byte {
	return append(binary.LittleEndian.AppendUint32(make([]byte, 1, chunkHeader+len(c.Data)), c.Number), c.Data...)
}

func decodeChunk(data []byte) (*Chunk, bool) {
	if len(data) < chunkHeader || data[0] != 0 {
		return nil, false
	}
	return &Chunk{binary.LittleEndian.Uint32(data[1:]), data[chunkHeader:]}, true
}
