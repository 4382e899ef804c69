package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// clip is a sound in one channel, from -1 to 1.
type clip struct {
	samples []float32
	rate    float64
}

// The sample rates that a file may have, in hertz.
const (
	minRate = 1000
	maxRate = 384000
)

// decodeWave reads a WAV file of 8, 16, 24 or 32-bit PCM, mixed down to one
// channel. A file that is cut short plays as far as it goes.
func decodeWave(data []byte) (*clip, error) {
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
	c := &clip{make([]float32, len(body)/(width*channels)), float64(rate)}
	if len(c.samples) == 0 {
		return nil, errors.New("the WAV file has no samples")
	}
	for i := range len(c.samples) * channels {
		value := float32(int(body[i*width])-128) / 128
		if width > 1 {
			value = float32(int16(le.Uint16(body[(i+1)*width-2:]))) / 32768
		}
		c.samples[i/channels] += value / float32(channels)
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
