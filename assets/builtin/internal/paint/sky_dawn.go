package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Dawn is seen from a peak: the sun has just risen from a sea of cloud.
func Dawn() SkyBox {
	return SkyBox{
		Name: "dawn_", SunBearing: 334, SunRise: 17, stars: 0.35, aloft: true,
		haze: colour{232, 186, 196}, sunwardHaze: colour{255, 200, 138}, low: colour{128, 146, 206}, zenith: colour{38, 58, 132},
		halo: colour{255, 214, 160}, disc: colour{255, 250, 226}, cloud: colour{160, 150, 200}, litCloud: colour{255, 216, 196},
		distant: colour{96, 100, 160}, ground: colour{196, 178, 208},
	}
}

// wisps lays thin, high cloud over a colour.
func (b SkyBox) wisps(c colour, way mgl64.Vec3) colour {
	far := 100 / (way[2] + 0.1)
	at := spot{way[0]*far*0.3 + 900, way[1]*far + 1500, 4096, 4096}
	return c.mix(b.litCloud.mix(b.sunwardHaze, 0.3), 0.6*ramp(0.1, 0.6, at.clouds(70, 4, 60))*ramp(0.04, 0.2, way[2])*ramp(0.75, 0.3, way[2]))
}

// cloudSea paints what lies about and below the horizon from a peak: far summits, and banks of cloud from the furthest to the nearest.
func (b SkyBox) cloudSea(c, haze colour, way, sun mgl64.Vec3) colour {
	const banks, round = 13, 4096
	bearing := (math.Atan2(way[1], way[0])/(2*math.Pi) + 0.5) * round
	c = b.summits(c, haze, way, bearing, 0)
	for i := range banks {
		near := float64(i+1) / banks
		size, level := 22+170*near, -0.004-0.06*near-0.5*near*near*near
		if i == 4 {
			c = b.summits(c, haze, way, bearing, 1)
		}
		if way[2] > level+size/1500 || i < banks-3 && way[2] < level-0.06-0.5*near*near {
			continue // too high, or hidden by nearer banks
		}
		at := spot{bearing, way[2]*1100 + 2000, round, round}
		heap := at.billows(size, 70+7*i)
		below := level + heap*size/1500 - way[2]
		lit := ramp(size/1100, 0, below)*0.75 + 1.3*(heap-at.moved(0, -size/9).billows(size, 70+7*i))
		glare := math.Pow((1+way.Dot(sun))/2, 5)
		bank := b.cloud.mix(b.litCloud.mix(b.sunwardHaze, glare), ramp(-0.35, 1, lit+0.3*glare)).mix(haze, 0.75*(1-near)*(1-near))
		c = c.mix(bank, ramp(0, 0.002+0.012*near, below))
	}
	return c.mix(b.ground, ramp(-0.2, -0.56, way[2]))
}

// billows is noise from 0 to about 1, in round heaps with creases between them.
func (s spot) billows(size float64, seed int) (sum float64) {
	for i, weight := range [...]float64{0.62, 0.28, 0.13} {
		sum += weight * math.Abs(s.noise(size, seed+i))
		size *= 0.42
	}
	return sum
}

// summits paints the furthest (0) or a nearer (1) range of snowy peaks over a colour.
func (b SkyBox) summits(c, haze colour, way mgl64.Vec3, bearing, near float64) colour {
	const round = 4096
	seed := 90 + int(20*near)
	ridge := func(at float64) float64 {
		outline := spot{at, 0, round, 1}
		return outline.noise(330, seed+9)*0.5 + 0.5 - outline.billows(110+50*near, seed)
	}
	below := ridge(bearing)*(0.075+0.075*near) - 0.005 - 0.06*near - way[2]
	if below < -0.002 {
		return c
	}
	face := spot{bearing, way[2]*700 + 2000, round, round}
	along := bearing + 520*below*face.clouds(26, 3, seed+5)
	toSun := math.Sin(mgl64.DegToRad(b.SunBearing) - math.Atan2(way[1], way[0]))
	lit := ramp(-0.05, 0.09, toSun*(ridge(along-9)-ridge(along+9)))
	stone := b.distant.mix(b.cloud, 0.4*ramp(0, 0.4, face.clouds(7, 2, seed+7))).mix(b.litCloud, 0.8*lit)
	return c.mix(stone.mix(haze, min(0.5-0.3*near+4*below, 0.85)), ramp(-0.002, 0.002, below))
}
