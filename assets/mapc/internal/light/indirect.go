package light

import (
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
)

// gather replaces every face's indirect light by what arrives from the sky and
// from the faces as they are now lit.
func (b *baker) gather(stage string, probes []probe, rays int) error {
	directions, found := spiral(probeSets*rays), make([]rgb, len(probes))
	err := b.eachProbe(stage, len(probes), func(t *tracer, i int) {
		found[i] = b.collect(t, &probes[i], directions).Scale(1 / float64(rays))
	})
	if err != nil {
		return err
	}
	return b.job.Each("", len(b.lit), func(i int) {
		f := b.lit[i]
		var sum rgb
		count := 0.0
		for j, number := range f.probes {
			if number >= 0 {
				f.indirect.set(j, probes[number].blurred(found))
				sum, count = sum.Add(f.indirect.get(j)), count+1
			}
		}
		for j, number := range f.probes {
			if number < 0 { // buried
				f.indirect.set(j, sum.Scale(1/max(count, 1)))
			}
		}
	})
}

// collect sums the light along a probe's share of the directions.
func (b *baker) collect(t *tracer, p *probe, directions []geom.Vec) (sum rgb) {
	about, flat := newFrame(p.normal), b.scene.Planes.All[p.plane].Normal
	for i := p.set(); i < len(directions); i += probeSets {
		dir := about.turn(directions[i])
		if under := dir.Dot(flat); under < 0 { // a smoothed normal leans into its own face
			dir = dir.Along(flat, -2*under)
		}
		sum = sum.Add(b.look(t, p.at, dir))
	}
	return sum
}

// look returns the light that comes back along a ray.
func (b *baker) look(t *tracer, from, dir geom.Vec) rgb {
	h := t.cast(from, dir, far)
	light := b.leaving(t, h, from, dir)
	if light == (rgb{}) {
		return light
	}
	return light.Scale(t.clearness(from, dir, h.distance))
}

// leaving returns the light that sets out from where a ray ended.
func (b *baker) leaving(t *tracer, h hit, from, dir geom.Vec) rgb {
	if h.body == nil {
		return b.skyLight(dir)
	}
	if h.fork < 0 || b.bounces == 0 && !h.body.skins[h.fork].sky {
		return rgb{}
	}
	p := from.Along(dir, h.distance)
	switch f := t.faceAt(h, p, dir); {
	case f == nil:
	case f.Material.Flags&scene.Sky != 0:
		return b.skyLight(dir).Add(b.emission(f))
	case f.direct != nil && b.bounces > 0:
		p = p.Sub(f.origin)
		light := f.direct[0].nearest(p).Add(f.indirect.nearest(p))
		// A lamp almost on a wall makes a spot so bright that the few rays which find it would show.
		return light.Mul(f.albedo).Scale(hottest / max(light.Max(), hottest))
	}
	return rgb{}
}

// hottest is the most light that a face passes on.
const hottest = 384

func (b *baker) skyLight(dir geom.Vec) rgb {
	if dir.Z < 0 {
		return b.ground
	}
	return b.sky
}
