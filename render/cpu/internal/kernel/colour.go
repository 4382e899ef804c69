package kernel

import "footfall/render/internal/frame"

// Fill sets a layer to one colour.
func (b *Batch) Fill(layer Layer, colour uint32) {
	b.fill(&b.blocks[0].layers[layer], colour, func(k *block) *words { return &k.layers[layer] })
}

// fill sets one field of every block. The field is given both ways that the two
// loops need it: as its place in the first block, and as a way to find it.
func (b *Batch) fill(first *words, value uint32, field func(*block) *words) {
	if b.vector {
		fillVector(b, first, value)
		return
	}
	for i := range b.live() {
		*field(&b.blocks[i]) = words{value, value, value, value, value, value, value, value}
	}
}

// PackLight sets the light to the red, green and blue in the three slots.
func (b *Batch) PackLight() {
	if b.vector {
		packLightVector(b)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane := range lanes {
			k.layers[Light][lane] = pack(k.slots[U][lane], k.slots[V][lane], k.slots[T][lane])
		}
	}
}

func pack(r, g, b float32) uint32 {
	channel := func(x float32) uint32 { return uint32(int32(smaller(larger(x+0.5, 0), 255))) }
	return channel(r) | channel(g)<<8 | channel(b)<<16
}

// Lamp is a dynamic light, in units of its own radius.
type Lamp struct {
	// A pixel is at ((x+OffsetX)*PerPixel, (y+OffsetY)*PerPixel, PerUnit) times w.
	OffsetX, OffsetY, PerPixel, PerUnit float32
	Position                            [3]float32
	// Colour is the light at the lamp's centre.
	Colour [3]float32
}

// AddLamp adds a lamp to the light.
func (b *Batch) AddLamp(l *Lamp) {
	if b.vector {
		addLampVector(b, l)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, w := range k.w {
			x := float32((k.x[lane]+l.OffsetX)*l.PerPixel*w) - l.Position[0]
			y := float32((k.y[lane]+l.OffsetY)*l.PerPixel*w) - l.Position[1]
			z := float32(l.PerUnit*w) - l.Position[2]
			share := square(larger(1-(square(x)+square(y)+square(z)), 0))
			added := pack(float32(share*l.Colour[0]), float32(share*l.Colour[1]), float32(share*l.Colour[2]))
			k.layers[Light][lane] = addColours(k.layers[Light][lane], added)
		}
	}
}

// Modulate multiplies the colour by the light, and its alpha by an opacity or, if that
// is zero, by the light's alpha. For all, frame.NeutralLight changes nothing.
func (b *Batch) Modulate(opacity uint32) {
	if b.vector {
		modulateVector(b, opacity<<24)
		return
	}
	for i := range b.live() {
		layers := &b.blocks[i].layers
		for lane := range lanes {
			layers[Colour][lane] = scaleColours(layers[Colour][lane], layers[Light][lane]|opacity<<24, 64, 7)
		}
	}
}

// AddLight adds the light to the colour, leaving its alpha.
func (b *Batch) AddLight() {
	if b.vector {
		addLightVector(b)
		return
	}
	for i := range b.live() {
		layers := &b.blocks[i].layers
		for lane := range lanes {
			layers[Colour][lane] = addColours(layers[Colour][lane], layers[Light][lane]&0xffffff)
		}
	}
}

// Fog moves the colour towards the fog's with distance, leaving its alpha.
func (b *Batch) Fog(density float32, colour uint32) {
	density /= frame.FogSteps
	if b.vector {
		fogVector(b, density, colour&0xffffff)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, c := range k.layers[Colour] {
			seen := frame.Unfogged(density / k.z[lane])
			k.layers[Colour][lane] = frame.Mix(colour&0xffffff|c&0xff000000, c, uint32(float32(seen*256)+0.5))
		}
	}
}

// addColours adds each channel, stopping at 255.
func addColours(a, b uint32) uint32 {
	const even, carry = 0x00ff00ff, 0x01000100
	rb, ga := a&even+b&even, a>>8&even+b>>8&even
	rb, ga = rb|(rb&carry-rb&carry>>8), ga|(ga&carry-ga&carry>>8)
	return rb&even | ga&even<<8
}

// scaleColours returns (a*b + round) >> shift in each channel, stopping at 255.
func scaleColours(a, b, round, shift uint32) uint32 {
	channel := func(a, b uint32) uint32 { return min((a&255*(b&255)+round)>>shift, 255) }
	return channel(a, b) | channel(a>>8, b>>8)<<8 | channel(a>>16, b>>16)<<16 | channel(a>>24, b>>24)<<24
}
