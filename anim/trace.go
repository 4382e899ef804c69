package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/surface"
)

// SetSurfaces gives a Rig the triangles that shots meet, at each level of detail
// from the finest. It is the last step of building one, before it is shared.
func (r *Rig) SetSurfaces(levels []*surface.Surface) { r.surfaces = levels }

// Levels returns how many levels of detail the Rig has triangles for.
func (r *Rig) Levels() int { return len(r.surfaces) }

// Hit is where a ray met a body.
type Hit struct {
	Distance float32
	// Part is PartNone for a miss, and Distance is then the ray's reach.
	Part Part
	// Triangle is the one that was met, as it is posed. It is zero for a capsule.
	Triangle [3]mgl32.Vec3
	// Material is the name of the triangle's, in lower case.
	Material string
}

// Trace returns where a ray first meets the skinned
// triangles of a level of detail. A level that the Rig lacks stands for its capsules.
func (p *Pose) Trace(ray surface.Ray, level int) Hit {
	if level < 0 || level >= p.rig.Levels() {
		distance, part := p.Ray(ray.From, ray.Direction, ray.Reach)
		return Hit{Distance: distance, Part: part}
	}
	hit, ok := p.tracer.Trace(p.rig.surfaces[level], p.Skin(), ray)
	if !ok {
		return Hit{Distance: ray.Reach}
	}
	return Hit{hit.Distance, p.rig.partAt(&hit), hit.Posed(p.Skin()), hit.Material}
}

// AppendSamples appends a few points on the skin of each material that is wanted.
func (p *Pose) AppendSamples(points []mgl32.Vec3, wanted func(material string) bool) []mgl32.Vec3 {
	if p.rig.Levels() == 0 {
		return points
	}
	return p.rig.surfaces[0].AppendSamples(points, p.Skin(), wanted)
}

// partAt returns the part whose bones weigh most at a point of the skin.
func (r *Rig) partAt(hit *surface.Hit) Part {
	var weights [PartRightLeg + 1]float32
	heaviest := PartChest
	for i, v := range hit.Corners {
		for k, weight := range v.Weights {
			if weight > 0 {
				part := r.Part(int(v.Bones[k]))
				weights[part] += weight * hit.Shares[i]
				if weights[part] > weights[heaviest] {
					heaviest = part
				}
			}
		}
	}
	return heaviest
}
