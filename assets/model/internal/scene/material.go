package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
)

// Material is as much of a glTF material as is drawn. Its colours are linear.
type Material struct {
	Name                     string
	Colour                   mgl32.Vec4
	Emissive                 mgl32.Vec3
	Texture, EmissiveTexture *image.NRGBA
	Wrap                     [2]Wrap
	Alpha                    AlphaMode
	// Cutoff is the least alpha that a Mask shows.
	Cutoff                     float32
	TwoSided, Unlit, Pixelated bool
}

// AlphaMode is what a material's alpha does.
type AlphaMode = gltf.AlphaMode

// The alpha modes.
const (
	Opaque = gltf.AlphaOpaque
	Mask   = gltf.AlphaMask
	Blend  = gltf.AlphaBlend
)

// TexelCutoff returns the least alpha that a texel of a Mask needs, given the base colour's.
func (m *Material) TexelCutoff() float32 { return m.Cutoff / max(m.Colour[3], 1.0/255) }

// Colour returns a vertex's linear colour, with the material's base colour.
func (p *Primitive) Colour(vertex uint32) mgl32.Vec4 {
	c := p.Material.Colour
	for i := 0; i < len(c) && p.Colours != nil; i++ {
		c[i] *= p.Colours[vertex][i]
	}
	return c
}

// materialSource is a material whose textures are yet to be read.
type materialSource struct {
	Material
	base, emissive *gltf.TextureInfo
}

func (r *reader) readMaterial(p *Primitive, source *gltf.Primitive) error {
	p.Material = Material{Colour: mgl32.Vec4{1, 1, 1, 1}}
	if source.Material == nil {
		return nil
	}
	m, known := r.materials[*source.Material]
	if !known {
		from, err := item(r.doc.Materials, *source.Material, "material")
		if err != nil {
			return err
		}
		m = coreMaterial(from)
		if err := cmp.Or(m.extend(from), r.applyMToon(m, *source.Material, from)); err != nil {
			return fmt.Errorf("material %d: %w", *source.Material, err)
		}
		r.materials[*source.Material] = m
	}
	p.Material = m.Material
	return r.readTextures(p, source, m)
}

func coreMaterial(from *gltf.Material) *materialSource {
	m := &materialSource{emissive: from.EmissiveTexture, Material: Material{
		Name: shorten(from.Name), Colour: mgl32.Vec4{1, 1, 1, 1}, TwoSided: from.DoubleSided,
		Alpha: from.AlphaMode, Cutoff: float32(min(max(from.AlphaCutoffOrDefault(), 0), 2)),
	}}
	setShares(m.Emissive[:], from.EmissiveFactor[:])
	if pbr := from.PBRMetallicRoughness; pbr != nil {
		colour := pbr.BaseColorFactorOrDefault()
		setShares(m.Colour[:], colour[:])
		m.base = pbr.BaseColorTexture
	}
	return m
}

// setShares copies as many numbers as both lists have, keeping each from 0 to 1.
func setShares(to []float32, from []float64) {
	for i := range min(len(to), len(from)) {
		to[i] = float32(min(max(from[i], 0), 1))
	}
}

// extend applies the material's Khronos extensions.
func (m *materialSource) extend(from *gltf.Material) error {
	var specular struct {
		DiffuseFactor  []float64
		DiffuseTexture *gltf.TextureInfo
	}
	var glass struct{ TransmissionFactor float64 }
	glow := struct{ EmissiveStrength float64 }{1}
	err := cmp.Or(
		extension(from.Extensions, specularGlossiness, &specular),
		extension(from.Extensions, transmission, &glass),
		extension(from.Extensions, emissiveStrength, &glow))
	if from.Extensions[specularGlossiness] != nil {
		m.Colour, m.base = mgl32.Vec4{1, 1, 1, 1}, specular.DiffuseTexture
		setShares(m.Colour[:], specular.DiffuseFactor)
	}
	// Without reflections, wholly clear glass would not show at all.
	const clearest = 0.7
	if glass.TransmissionFactor > 0 {
		m.Alpha, m.Colour[3] = Blend, m.Colour[3]*float32(1-clearest*min(glass.TransmissionFactor, 1))
	}
	const strongest = 1e4 // turns the darkest texel white
	m.Emissive = m.Emissive.Mul(float32(min(max(glow.EmissiveStrength, 0), strongest)))
	m.Unlit = from.Extensions[unlit] != nil
	if m.Unlit {
		m.Emissive = mgl32.Vec3{}
	}
	return err
}

// extension decodes one of an object's extensions, if it has it.
func extension[T any](all gltf.Extensions, name string, into *T) error {
	if raw, ok := all[name].(json.RawMessage); ok && json.Unmarshal(raw, into) != nil {
		return fmt.Errorf("its %s is malformed", name)
	}
	return nil
}

// readTextures reads a material's pictures, and the one set of UVs that they share.
func (r *reader) readTextures(p *Primitive, source *gltf.Primitive, m *materialSource) (err error) {
	if m.base != nil {
		if p.UVs, err = r.readUVs(p, source, m.base); err != nil {
			return err
		}
		if p.UVs != nil {
			if p.Material.Texture, err = r.texture(m.base.Index, &p.Material); err != nil {
				return err
			}
		}
	}
	if m.emissive == nil || m.Emissive == (mgl32.Vec3{}) {
		return nil
	}
	uvs, err := r.readUVs(p, source, m.emissive)
	switch {
	case uvs == nil:
	case p.Material.Texture == nil:
		p.UVs = uvs
		p.Material.EmissiveTexture, err = r.texture(m.emissive.Index, &p.Material)
	case slices.Equal(uvs, p.UVs):
		p.Material.EmissiveTexture, err = r.texture(m.emissive.Index, new(Material))
	default:
		r.warn("%q does not glow: give its emissive texture the UVs of its base colour", m.Name)
	}
	if p.Material.EmissiveTexture == nil {
		p.Material.Emissive = mgl32.Vec3{} // or all of it would glow
	}
	return err
}
