package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Night has a high moon among stars.
func Night() SkyBox {
	return SkyBox{
		Name: "night_", SunBearing: 180, SunRise: 64, stars: 1, sunken: true,
		haze: colour{52, 72, 110}, sunwardHaze: colour{66, 92, 132}, low: colour{24, 40, 80}, zenith: colour{9, 15, 40},
		halo: colour{50, 74, 122}, disc: colour{232, 240, 255}, cloud: colour{24, 34, 62}, litCloud: colour{70, 90, 130},
	}
}

// starred puts stars on a colour. They lie in a lattice of cubes, one to a cube, so that no side of the box has more.
func (b SkyBox) starred(c colour, way mgl64.Vec3) colour {
	const cubes = 70
	x, u := split(way[0] * cubes)
	y, v := split(way[1] * cubes)
	z, w := split(way[2] * cubes)
	size := math.Pow(chance(x, y, z), 14)
	core := ramp(0.18+0.2*size, 0.05, mgl64.Vec3{u - 0.5, v - 0.5, w - 0.5}.Len())
	return c.mix(colour{235, 238, 255}, b.stars*core*ramp(0, 0.5, size)*ramp(0.1, 0.5, way[2]))
}
