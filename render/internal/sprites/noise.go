package sprites

// chance returns a number from 0 to 1 that depends on nothing but its arguments.
func chance(x, y int32, seed int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// noise wanders smoothly from 0 to 1, about once in a unit.
func noise(x, y float32, seed int) float32 {
	column, across := split(x)
	row, up := split(y)
	across, up = across*across*(3-2*across), up*up*(3-2*up)
	return mix(
		mix(chance(column, row, seed), chance(column+1, row, seed), across),
		mix(chance(column, row+1, seed), chance(column+1, row+1, seed), across), up)
}

// rough is noise with two finer layers on it.
func rough(x, y float32, seed int) float32 {
	return 0.57*noise(x, y, seed) + 0.29*noise(1.7*x+1.2*y, 1.7*y-1.2*x, seed+1) + 0.14*noise(4.3*x, 4.3*y, seed+2)
}

// spokes divides a turn into count sectors, each with a spoke somewhere in it. It returns
// how far a bearing is from the nearest, in sectors, and a number from 0 to 1 for that spoke.
func spokes(turn float32, count int32, seed int) (apart, share float32) {
	sector, within := split(turn * float32(count))
	apart = 2
	for step := int32(-1); step <= 1; step++ {
		spoke := (sector + step + count) % count
		if d := length(float32(step)+0.2+0.6*chance(spoke, 0, seed)-within, 0); d < apart {
			apart, share = d, chance(spoke, 1, seed)
		}
	}
	return apart, share
}

// cells scatters a point in each unit square, repeating every period of them. It returns
// the offset to a place from the nearest point, and the square of the distance to the next.
func cells(x, y float32, period int32, seed int) (dx, dy, second float32) {
	column, across := split(x)
	row, up := split(y)
	nearest, second := float32(9), float32(9)
	var columns, rows [3]int32
	for i := range int32(3) {
		columns[i], rows[i] = (column+i-1+64*period)%period, (row+i-1+64*period)%period
	}
	for j := range rows {
		for i := range columns {
			// One number places a point both ways.
			place := chance(columns[i], rows[j], seed)
			other := place*256 - float32(int32(place*256))
			u, v := across-float32(i-1)-place, up-float32(j-1)-other
			if d := u*u + v*v; d < nearest {
				dx, dy, nearest, second = u, v, d, nearest
			} else if d < second {
				second = d
			}
		}
	}
	return dx, dy, second
}
