package frame

import "github.com/go-gl/mathgl/mgl32"

// Lightmap is the present light on one face.
type Lightmap struct {
	Width, Height int32
	// Cells has one for each sample, rows first.
	Cells []LightCell
	// Steepest is the most that a channel differs between neighbouring samples.
	Steepest uint8
	// Version counts the changes to Cells, from 1.
	Version uint32
}

// LightCell holds all that filtering needs between a sample and the next ones.
// Its first three words are red, green and blue. The bytes of each, from the
// lowest, are the sample, the one to its right, and the two below those; past the
// lightmap's edge they repeat. Each byte is signed: the level less 128.
type LightCell [4]uint32

// Sample returns the cell's own sample, without alpha.
func (c *LightCell) Sample() uint32 { return Pack(uint8(c[0]), uint8(c[1]), uint8(c[2]), 0) ^ 0x808080 }

// At returns the filtered light, out of 255, at a place in samples.
func (m *Lightmap) At(x, y float32) (light mgl32.Vec3) {
	column, row := min(max(int32(x*128), 0), (m.Width-1)<<7), min(max(int32(y*128), 0), (m.Height-1)<<7)
	cell := &m.Cells[row>>7*m.Width+column>>7]
	for i := range light {
		light[i] = float32(FilterChannel(cell[i], column&127, row&127))
	}
	return light
}

// FilterChannel mixes one channel of a LightCell, by shares in 128ths.
func FilterChannel(channel uint32, across, down int32) uint32 {
	upper := int32(int8(channel))*(128-across) + int32(int8(channel>>8))*across
	lower := int32(int8(channel>>16))*(128-across) + int32(int8(channel>>24))*across
	return uint32((upper*(128-down)+lower*down)>>14 + 128)
}

// Set replaces the samples, given as packed colours by rows.
func (m *Lightmap) Set(samples []uint32) {
	width := int(m.Width)
	for row := 0; row < len(m.Cells); row += width {
		upper, lower := samples[row:][:width], samples[min(row+width, len(m.Cells)-width):][:width]
		for x := range upper {
			next := min(x+1, width-1)
			const even, signs = 0x00ff00ff, 0x80808080
			// Two swaps turn four colours into four channels.
			upperRB, upperG := upper[x]&even|upper[next]&even<<8, upper[x]>>8&255|upper[next]&0xff00
			lowerRB, lowerG := lower[x]&even|lower[next]&even<<8, lower[x]>>8&255|lower[next]&0xff00
			m.Cells[row+x] = LightCell{upperRB&0xffff | lowerRB<<16 ^ signs, upperG | lowerG<<16 ^ signs, upperRB>>16 | lowerRB&^0xffff ^ signs}
		}
	}
	m.Steepest = 0
	for i := range m.Cells {
		for _, channel := range m.Cells[i][:3] {
			own, right, below := int(int8(channel)), int(int8(channel>>8)), int(int8(channel>>16))
			m.Steepest = max(m.Steepest, uint8(max(own-right, right-own, own-below, below-own)))
		}
	}
	m.Version++
}
