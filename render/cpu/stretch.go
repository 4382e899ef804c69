package cpu

import "encoding/binary"

// stretch fills those of the caller's rows whose nearest is one of the band's.
func (p *painter) stretch(top, rows int) {
	from, to := p.list, p.size
	pitch, step, last := 4*to.X, uint(from.Width<<16/to.X), -1
	for y := top * to.Y / from.Height; y < to.Y; y++ {
		switch row, source := p.pixels[y*pitch:][:pitch], (2*y+1)*from.Height/(2*to.Y)-top; {
		case source >= rows:
			return
		case source < 0:
		case source == last:
			copy(row, p.pixels[(y-1)*pitch:])
		default:
			stretchRow(row, p.unstretched[4*source*from.Width:], step)
			last = source
		}
	}
}

// stretchRow takes the pixels of a row a step apart, in 65,536ths.
func stretchRow(to, from []byte, step uint) {
	pixel := func(at uint) uint32 { return binary.LittleEndian.Uint32(from[at>>16*4 : at>>16*4+4 : at>>16*4+4]) }
	at := step / 2
	for ; len(to) >= 16; to, at = to[16:], at+4*step {
		binary.LittleEndian.PutUint32(to, pixel(at))
		binary.LittleEndian.PutUint32(to[4:], pixel(at+step))
		binary.LittleEndian.PutUint32(to[8:], pixel(at+2*step))
		binary.LittleEndian.PutUint32(to[12:], pixel(at+3*step))
	}
	for ; len(to) >= 4; to, at = to[4:], at+step {
		binary.LittleEndian.PutUint32(to, pixel(at))
	}
}
