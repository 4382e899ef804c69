package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"
)

var errTooLong = errors.New("the map's sounds are too long in all")

// decode reads a WAV, Ogg Vorbis or MP3 file of at most so many samples. It is mixed down
// to one channel unless stereo is set.
func decode(data []byte, most int, stereo bool) (c *clip, err error) {
	// The libraries index by what the file says.
	defer func() {
		if cause := recover(); cause != nil {
			c, err = nil, fmt.Errorf("the file is damaged: %v", cause)
		}
	}()
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		c, err = decodeWave(data, stereo)
	case bytes.HasPrefix(data, []byte("OggS")):
		c, err = decodeVorbis(data, most, stereo)
	default:
		c, err = decodeMP3(data, most, stereo)
	}
	switch {
	case err != nil:
		return nil, err
	case c.size() > most:
		return nil, errTooLong
	case len(c.samples) == 0 || c.rate < minRate || c.rate > maxRate:
		return nil, errors.New("the file has no sound in it")
	}
	return c, nil
}

func decodeVorbis(data []byte, most int, stereo bool) (*clip, error) {
	if err := checkVorbis(data); err != nil {
		return nil, fmt.Errorf("not Ogg Vorbis: %w", err)
	}
	r, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("not Ogg Vorbis: %w", err)
	}
	c, channels := &clip{rate: float64(r.SampleRate())}, r.Channels()
	block := make([]float32, 4096*channels)
	// A file that is cut short plays as far as it goes.
	for n := 1; n > 0 && err == nil && c.size() <= most; {
		n, err = r.Read(block)
		for i := 0; i+channels <= n; i += channels {
			c.add(block[i:i+channels], stereo)
		}
	}
	return c, nil
}

func decodeMP3(data []byte, most int, stereo bool) (*clip, error) {
	// Without Seek, it does not go through the whole file first.
	r, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return nil, fmt.Errorf("not WAV, Ogg Vorbis or MP3: %w", err)
	}
	// It always gives two channels of 16 bits.
	c, block := &clip{rate: float64(r.SampleRate())}, make([]byte, 4*4096)
	for err == nil && c.size() <= most {
		var n int
		n, err = io.ReadFull(r, block)
		for i := 0; i+4 <= n; i += 4 {
			left, right := int16(binary.LittleEndian.Uint16(block[i:])), int16(binary.LittleEndian.Uint16(block[i+2:]))
			c.add([]float32{float32(left) / 32768, float32(right) / 32768}, stereo)
		}
	}
	return c, nil
}
