package paint

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// SkyBox is a time of day over the citadel's hills.
type SkyBox struct {
	// Name starts the names of its six pictures.
	Name string
	// The sun, or the moon, stands so many degrees anticlockwise from +X and above the horizon.
	SunBearing, SunRise float64

	// haze is at the horizon, away from the sun and under it.
	haze, sunwardHaze colour
	low, zenith       colour
	halo, disc        colour
	cloud, litCloud   colour
	// The hills are distant in the furthest range, and woods and fields in the nearest.
	distant, woods, fields, ground colour
	// stars is how brightly they show, from 0 to 1.
	stars float64
	// aloft puts the eye above the clouds, which then take the place of the hills.
	aloft bool
	// sunken is for a sky that is only seen from below, and so needs no land.
	sunken bool
}

func skyBoxes() []SkyBox {
	return []SkyBox{
		Dusk(),
		Noon(),
		Afternoon(),
		Night(),
		Dawn(),
	}
}

// Afternoon has a low, warm sun in a blue sky.
func Afternoon() SkyBox {
	return SkyBox{
		Name: "courtyard_", SunBearing: 212, SunRise: 27,
		haze: colour{226, 214, 204}, sunwardHaze: colour{255, 222, 168}, low: colour{138, 182, 218}, zenith: colour{56, 112, 188},
		halo: colour{255, 236, 196}, disc: colour{255, 252, 236}, cloud: colour{196, 190, 206}, litCloud: colour{255, 243, 224},
		distant: colour{112, 128, 172}, woods: colour{74, 96, 72}, fields: colour{160, 142, 84}, ground: colour{132, 128, 96},
	}
}

// skySide is one view of the sky box.
type skySide struct {
	suffix       string
	ahead, right mgl64.Vec3
	size         int
}

func skySides() []skySide {
	const fine, coarse = 512, 64
	return []skySide{
		{"rt", mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, -1, 0}, fine},
		{"lf", mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{0, 1, 0}, fine},
		{"bk", mgl64.Vec3{0, 1, 0}, mgl64.Vec3{1, 0, 0}, fine},
		{"ft", mgl64.Vec3{0, -1, 0}, mgl64.Vec3{-1, 0, 0}, fine},
		{"up", mgl64.Vec3{0, 0, 1}, mgl64.Vec3{0, -1, 0}, fine},
		{"dn", mgl64.Vec3{0, 0, -1}, mgl64.Vec3{0, -1, 0}, coarse},
	}
}

func (b SkyBox) render(s skySide) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, s.size, s.size))
	down := s.ahead.Cross(s.right)
	sun := mgl64.SphericalToCartesian(1, mgl64.DegToRad(90-b.SunRise), mgl64.DegToRad(b.SunBearing))
	for i := range s.size * s.size {
		x, y := i%s.size, i/s.size
		u, v := float64(2*x+1)/float64(s.size)-1, float64(2*y+1)/float64(s.size)-1
		picture.SetNRGBA(x, y, b.view(s.ahead.Add(s.right.Mul(u)).Add(down.Mul(v)).Normalize(), sun).opaque())
	}
	return picture
}

// view returns the colour that is seen in a direction.
func (b SkyBox) view(way, sun mgl64.Vec3) colour {
	sunward := (1 + way.Dot(sun)) / 2
	haze := b.haze.mix(b.sunwardHaze, sunward*sunward)
	c := haze.mix(b.low, 1-math.Exp(-7*max(way[2], 0))).mix(b.zenith, ramp(0.08, 0.95, way[2]))
	c = c.mix(b.halo, 0.75*math.Pow(sunward, 22))
	if b.stars > 0 {
		c = b.starred(c, way)
	}
	switch {
	case way[2] <= 0:
	case b.aloft:
		c = b.wisps(c, way)
	default:
		c = b.clouded(c, way, sun)
	}
	c = c.mix(b.disc, max(ramp(0.9996, 0.9998, sunward), math.Pow(sunward, 420)))
	if way[2] > 0.25 || b.sunken {
		return c
	}
	if b.aloft {
		return b.cloudSea(c, haze, way, sun)
	}
	return b.hills(c, haze, way)
}

// clouded lays a sheet of fair-weather cloud over a colour, lit on the side towards the sun.
func (b SkyBox) clouded(c colour, way, sun mgl64.Vec3) colour {
	far := 100 / (way[2] + 0.16)
	at := spot{way[0]*far*0.75 + 330, way[1]*far + 830, 4096, 4096}
	thick := at.clouds(85, 6, 40)
	cover := ramp(0.13, 0.42, thick) * ramp(0.03, 0.2, way[2])
	if cover == 0 {
		return c
	}
	lit := ramp(-0.16, 0.14, thick-at.moved(9*sun[0]-6*way[0], 9*sun[1]-6*way[1]).clouds(85, 5, 40))
	return c.mix(b.cloud.mix(b.litCloud, lit), 0.92*cover)
}

// hills paints ranges over a colour, from the furthest and palest to the nearest.
func (b SkyBox) hills(c, haze colour, way mgl64.Vec3) colour {
	const ranges, round = 6, 4096
	bearing := (math.Atan2(way[1], way[0])/(2*math.Pi) + 0.5) * round
	for i := range ranges {
		near := float64(i) / (ranges - 1)
		outline := spot{bearing, 0, round, 1}
		crest := 0.115 - 0.11*near - 0.2*near*near + 0.085*outline.clouds(300+140*near, 6, 50+10*i)
		crest += 0.004 * near * outline.noise(3, i) // trees
		below := crest - way[2]
		if below < -0.002 {
			continue
		}
		slope := spot{bearing + 400*below, way[2] * 1500, round, round}.clouds(30+40*near, 4, 20*i)
		land := b.distant.mix(b.woods.mix(b.fields, ramp(-0.15, 0.35, slope)), ramp(0.1, 1, near))
		mist := lerp(0.52, 0.1, near) + 0.3*ramp(0, 0.11+0.2*near, below)*(1-0.8*near)
		c = c.mix(land.times(1+0.12*slope).mix(haze, mist), ramp(-0.002, 0.002, below))
	}
	return c.mix(b.ground, ramp(-0.45, -0.68, way[2]))
}
