package sound

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// clip is a sound, from -1 to 1.
type clip struct {
	// samples holds the mean of the channels. sides, unless it is nil, holds how much more
	// than that the left has, and how much less the right.
	samples, sides []float32
	rate           float64
}

// add takes one frame of any number of channels. Only a pair keeps its sides, if they are wanted.
func (c *clip) add(frame []float32, stereo bool) {
	var mean float32
	for _, sample := range frame {
		mean += sample / float32(len(frame))
	}
	side := frame[0] - mean
	if sane := mgl32.Abs(mean) < 8 && mgl32.Abs(side) < 8; !sane { // nor is NaN
		mean, side = 0, 0
	}
	c.samples = append(c.samples, mean)
	if stereo && len(frame) == 2 {
		c.sides = append(c.sides, side)
	}
}

func (c *clip) size() int { return len(c.samples) + len(c.sides) }

// The sample rates that a file may have, in hertz.
const (
	minRate = 1000
	maxRate = 384000
)

// decodeWave reads a WAV file of 8, 16, 24 or 32-bit PCM. A file that is cut
// short plays as far as it goes.
func decodeWave(data []byte, stereo bool) (*clip, error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, errors.New("not a WAV file")
	}
	format, body := chunk(data[12:], "fmt "), chunk(data[12:], "data")
	if len(format) < 16 {
		return nil, errors.New("the WAV file has no format chunk")
	}
	le := binary.LittleEndian
	const pcm, extensible = 1, 0xfffe
	kind, channels, rate, bits := le.Uint16(format), int(le.Uint16(format[2:])), le.Uint32(format[4:]), int(le.Uint16(format[14:]))
	if kind == extensible && len(format) >= 26 {
		kind = le.Uint16(format[24:])
	}
	if kind != pcm || bits%8 != 0 || bits < 8 || bits > 32 || channels == 0 || rate < minRate || rate > maxRate {
		return nil, fmt.Errorf("format %d with %d channels of %d bits at %d Hz is not plain PCM", kind, channels, bits, rate)
	}
	width := bits / 8
	frames := len(body) / (width * channels)
	if frames == 0 {
		return nil, errors.New("the WAV file has no samples")
	}
	c, frame := &clip{samples: make([]float32, 0, frames), rate: float64(rate)}, make([]float32, channels)
	for range frames {
		for i := range frame {
			frame[i] = float32(int(body[0])-128) / 128
			if width > 1 {
				frame[i] = float32(int16(le.Uint16(body[width-2:]))) / 32768
			}
			body = body[width:]
		}
		c.add(frame, stereo)
	}
	return c, nil
}

func chunk(data []byte, name string) []byte {
	for len(data) >= 8 {
		size := int(min(uint64(binary.LittleEndian.Uint32(data[4:])), uint64(len(data)-8)))
		if string(data[:4]) == name {
			return data[8 : 8+size]
		}
		data = data[min(8+size+size%2, len(data)):]
	}
	return nil
}
