package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// AppendCapsule appends the silhouette of a capsule as seen from an eye: two half
// circles, joined. The strokes are copies of line, but for their ends.
func AppendCapsule(lines []Line, line Line, from, to mgl32.Vec3, radius float32, eye mgl32.Vec3) []Line {
	const steps = 6
	toEye := eye.Sub(from)
	across := toEye.Cross(to.Sub(from).Add(mgl32.Vec3{1e-3, 2e-3, 3e-3}))
	if across.Len() == 0 {
		return lines
	}
	across = across.Normalize().Mul(radius)
	along := across.Cross(toEye.Normalize())
	line.To = from.Add(across)
	for half, centre := range [...]mgl32.Vec3{to, from} {
		for step := range steps + 1 {
			sin, cos := math.Sincos(math.Pi * (float64(half) + float64(step)/steps))
			line.From, line.To = line.To, centre.Add(across.Mul(float32(cos))).Add(along.Mul(float32(sin)))
			lines = append(lines, line)
		}
	}
	return lines
}
