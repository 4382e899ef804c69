package paint

import "math"

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed)*0xc2b2ae3d + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

func wrap(i, n int) int { return (i%n + n) % n }

// split returns the whole part of x, and what is left.
func split(x float64) (int, float64) {
	whole := math.Floor(x)
	return int(whole), x - whole
}

// offCentre returns how far x is from the middle of its period.
func offCentre(x, period float64) float64 {
	_, part := split(x / period)
	return (part - 0.5) * period
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// ramp goes smoothly from 0 at from to 1 at to, which may be the lesser.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// spot is a place in a picture that tiles, in texels from its top left.
type spot struct{ x, y, width, height float64 }

// streaks is smooth noise from -1 to 1, with features of about so many texels
// each way. It tiles as the picture does.
func (s spot) streaks(wide, high float64, seed int) float64 {
	columns, rows := max(1, int(s.width/wide)), max(1, int(s.height/high))
	x, u := split(s.x / s.width * float64(columns))
	y, v := split(s.y / s.height * float64(rows))
	x0, x1, y0, y1 := wrap(x, columns), wrap(x+1, columns), wrap(y, rows), wrap(y+1, rows)
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	return 2*lerp(lerp(chance(x0, y0, seed), chance(x1, y0, seed), u), lerp(chance(x0, y1, seed), chance(x1, y1, seed), u), v) - 1
}

func (s spot) noise(size float64, seed int) float64 { return s.streaks(size, size, seed) }

// clouds adds finer and fainter octaves to noise.
func (s spot) clouds(size float64, octaves, seed int) (sum float64) {
	weight := 0.6
	for i := range octaves {
		sum += weight * s.noise(size, seed+i)
		s, size, weight = s.moved(size*0.37, size*0.21), size*0.47, weight*0.58
	}
	return sum
}

func (s spot) moved(x, y float64) spot {
	s.x, s.y = s.x+x, s.y+y
	return s
}

// warped moves the spot at random by up to some texels, so that straight lines wander.
func (s spot) warped(size, by float64, seed int) spot {
	return s.moved(by*s.noise(size, seed), by*s.noise(size, seed+1))
}

// piece is one stone, tile or leaf of a pattern, as seen from a spot on it.
type piece struct {
	id int
	// edge is the distance to its outline, and x and y are from its middle.
	edge, x, y float64
}

// trait returns the piece's nth random number, from 0 to 1.
func (p piece) trait(n int) float64 { return chance(p.id, n, 77) }

// coursed lays so many blocks in each of so many rows. Their joints stray by a share of their length.
func (s spot) coursed(count, rows int, stray float64) piece {
	length, height := s.width/float64(count), s.height/float64(rows)
	row, v := split(s.y / height)
	row = wrap(row, rows)
	x := s.x/length + 0.5*float64(row%2)
	joint := func(i int) float64 { return float64(i) + stray*(2*chance(wrap(i, count), row, 5)-1) }
	i, _ := split(x)
	if x < joint(i) {
		i--
	} else if x >= joint(i+1) {
		i++
	}
	p := piece{id: row*count + wrap(i, count), x: (x - (joint(i)+joint(i+1))/2) * length, y: (v - 0.5) * height}
	p.edge = inset(p.x, p.y, (joint(i+1)-joint(i))*length/2, height/2, height/12)
	return p
}

// squared lays square tiles.
func (s spot) squared(size float64) piece {
	x, _ := split(s.x / size)
	y, _ := split(s.y / size)
	p := piece{id: wrap(x, int(s.width/size)) + 256*wrap(y, int(s.height/size)), x: offCentre(s.x, size), y: offCentre(s.y, size)}
	p.edge = inset(p.x, p.y, size/2, size/2, size/16)
	return p
}

// scattered returns the nearest of some random points, about size apart.
func (s spot) scattered(size float64, seed int) (p piece) {
	columns, rows := int(s.width/size), int(s.height/size)
	x, u := split(s.x / size)
	y, v := split(s.y / size)
	first, second := 9.0, 9.0
	for k := range 9 {
		i, j := wrap(x+k%3-1, columns), wrap(y+k/3-1, rows)
		dx, dy := u-float64(k%3-1)-chance(i, j, seed), v-float64(k/3-1)-chance(i, j, seed+1)
		if d := dx*dx + dy*dy; d < first {
			first, second, p = d, first, piece{id: i + j*columns + seed<<16, x: dx * size, y: dy * size}
		} else {
			second = min(second, d)
		}
	}
	p.edge = (math.Sqrt(second) - math.Sqrt(first)) * size / 2
	return p
}

// inset returns how far a point is inside a rectangle with rounded corners about the origin.
func inset(x, y, halfWidth, halfHeight, corner float64) float64 {
	x, y = math.Abs(x)-halfWidth+corner, math.Abs(y)-halfHeight+corner
	return corner - math.Hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0)
}

// star returns how far a point is inside an eight-pointed star: two squares that reach so far.
func star(x, y, reach float64) float64 {
	x, y = math.Abs(x), math.Abs(y)
	return reach - min(max(x, y), (x+y)/math.Sqrt2)
}
