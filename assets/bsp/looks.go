package bsp

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// applyEntities takes from the entity text whatever changes how the map looks.
// A brush entity's look goes into its materials, so that drawing need not know
// how each game words it.
func (l *loader) applyEntities() {
	l.Fog = parseFog(l.world())
	l.keyLight = parseSun(l.world())
	type variant struct {
		material int32
		look     look
	}
	variants, done := map[variant]int32{}, map[int]bool{}
	for _, e := range l.Entities[1:] {
		model, isBrush := e.Model()
		if !isBrush || model < 1 || model >= len(l.Models) || done[model] {
			continue
		}
		done[model] = true
		look, ok := parseLook(e)
		if !ok {
			continue
		}
		faces := section(l, l.Faces, l.Models[model].Faces, "faces")
		for i := range faces {
			v := variant{faces[i].Material, look}
			if _, ok := variants[v]; !ok {
				variants[v] = int32(len(l.Materials))
				l.Materials = append(l.Materials, look.apply(l.Materials[v.material]))
			}
			faces[i].Material, faces[i].Fog = variants[v], 0
			if look.unlit {
				l.lightEvenly(&faces[i], NeutralLight)
			}
		}
	}
	l.within(len(l.Materials), maxMaterials, "materials")
}

// look is how an entity changes its materials.
type look struct {
	blend Blend
	alpha float32
	unlit bool
	// flat, unless it is transparent, replaces the texture.
	flat color.NRGBA
}

// parseLook reads GoldSrc's render modes, and the alpha key of the others.
func parseLook(e Dict) (look, bool) {
	const colour, texture, glow, solid, additive = 1, 2, 3, 4, 5
	amount := mgl32.Clamp(number(e.Get("renderamt"), 0)/255, 0, 1)
	switch number(e.Get("rendermode"), 0) {
	case colour:
		rgb := append(Numbers(e.Get("rendercolor")), 0, 0, 0)
		channel := func(i int) uint8 { return uint8(min(max(rgb[i], 0), 255)) }
		return look{BlendAlpha, amount, true, color.NRGBA{channel(0), channel(1), channel(2), 255}}, true
	case texture:
		return look{blend: BlendAlpha, alpha: amount, unlit: true}, true
	case glow, additive:
		return look{blend: BlendAdd, alpha: amount, unlit: true}, true
	case solid: // masked textures already are; no amount hides the entity
		return look{blend: BlendAlpha}, amount == 0
	}
	alpha := number(e.Get("alpha"), 0)
	return look{blend: BlendAlpha, alpha: alpha}, alpha > 0 && alpha < 1
}

func (k look) apply(m Material) Material {
	if k.flat.A != 0 {
		const side = 16
		plain := image.NewNRGBA(image.Rect(0, 0, side, side))
		draw.Draw(plain, plain.Rect, image.NewUniform(k.flat), image.Point{}, draw.Src)
		m.Frames, m.Alternate, m.Shader = []*Texture{{Name: m.Name, Image: plain}}, nil, nil
	}
	switch {
	case k.alpha == 0:
		m.Flags |= SurfaceNoDraw
	case k.alpha < 1 || k.blend == BlendAdd:
		m.Blend, m.Alpha, m.Shader = k.blend, k.alpha, nil
	}
	return m
}

// parseFog reads "density", "density r g b" with anything after it, "r g b" or
// "start end r g b", and the separate keys that some mods use. Densities there
// count per 64 units.
func parseFog(world Dict) Fog {
	density, colour := number(world.Get("fog_density"), 0), mgl32.Vec3{0.3, 0.3, 0.3}
	copy(colour[:], numbers(world.first("fog_colour", "fog_color")))
	switch v := numbers(world.first("fog", "_fog")); len(v) {
	case 0:
	case 1, 2:
		density = v[0]
	case 3:
		colour = mgl32.Vec3(v)
	case 5:
		if start, end := v[0], v[1]; end > max(start, 2) { // half hidden half way between them
			density, colour = 64*0.83*2/(max(start, 0)+end), mgl32.Vec3(v[2:])
			break
		}
		fallthrough
	default:
		density, colour = v[0], mgl32.Vec3(v[1:])
	}
	if density <= 0 {
		return Fog{}
	}
	scale := float32(1)
	if max(colour[0], colour[1], colour[2]) > 2 {
		scale = 255
	}
	for i, c := range colour {
		colour[i] = mgl32.Clamp(c/scale, 0, 1)
	}
	return Fog{Density: min(density, 64) / 64, Colour: colour}
}

// parseSun returns the way to the sun. The keys give the yaw and the upward pitch
// along which it shines.
func parseSun(world Dict) mgl32.Vec3 {
	angles := numbers(world.first("_sunlight_mangle", "_sun_mangle", "_sun_angle"))
	if len(angles) < 2 {
		return overhead()
	}
	sinYaw, cosYaw := math.Sincos(float64(mgl32.DegToRad(angles[0])))
	sinPitch, cosPitch := math.Sincos(float64(mgl32.DegToRad(angles[1])))
	return mgl32.Vec3{float32(-cosYaw * cosPitch), float32(-sinYaw * cosPitch), float32(-sinPitch)}
}
