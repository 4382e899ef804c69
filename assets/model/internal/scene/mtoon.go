package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
)

// vrmMaterial is an entry of VRM 0.x's materialProperties, which go with the
// file's materials by index.
type vrmMaterial struct {
	Shader          string
	FloatProperties struct {
		BlendMode *float64 `json:"_BlendMode"`
		Cutoff    *float64 `json:"_Cutoff"`
		CullMode  *float64 `json:"_CullMode"`
	}
	VectorProperties struct {
		Colour   []float64 `json:"_Color"`
		Emission []float64 `json:"_EmissionColor"`
	}
	TextureProperties struct {
		Main     *int `json:"_MainTex"`
		Emission *int `json:"_EmissionMap"`
	}
}

// applyMToon reads VRM's toon material. It takes light: exporters mark it as unlit
// only for the sake of viewers that do not know it.
func (r *reader) applyMToon(m *materialSource, index int, from *gltf.Material) error {
	if from.Extensions[mtoon] != nil {
		m.Unlit = false
		setShares(m.Emissive[:], from.EmissiveFactor[:])
	}
	if r.vrmMaterials == nil {
		var vrm struct{ MaterialProperties []vrmMaterial }
		if err := extension(r.doc.Extensions, "VRM", &vrm); err != nil {
			return err
		}
		r.vrmMaterials = append([]vrmMaterial{}, vrm.MaterialProperties...)
	}
	if index < len(r.vrmMaterials) && r.vrmMaterials[index].Shader == "VRM/MToon" {
		r.vrmMaterials[index].apply(m)
	}
	return nil
}

func (v *vrmMaterial) apply(m *materialSource) {
	m.Unlit = false
	if c := v.VectorProperties.Colour; len(c) == 4 {
		setShares(m.Colour[:], c)
		m.Colour = linear(m.Colour.Vec3()).Vec4(m.Colour[3])
	}
	if c := v.VectorProperties.Emission; len(c) >= 3 {
		setShares(m.Emissive[:], c)
		m.Emissive = linear(m.Emissive)
	}
	if i := v.TextureProperties.Main; i != nil && m.base == nil {
		m.base = &gltf.TextureInfo{Index: *i}
	}
	if i := v.TextureProperties.Emission; i != nil {
		// MToon moves all its textures as it does the main one.
		m.emissive = &gltf.TextureInfo{Index: *i}
		if m.base != nil {
			m.emissive.TexCoord, m.emissive.Extensions = m.base.TexCoord, m.base.Extensions
		}
	}
	if mode := v.FloatProperties.BlendMode; mode != nil {
		m.Alpha = [...]AlphaMode{Opaque, Mask, Blend}[int(min(max(*mode, 0), 2))]
	}
	if cutoff := v.FloatProperties.Cutoff; cutoff != nil {
		m.Cutoff = float32(min(max(*cutoff, 0), 2))
	}
	if cull := v.FloatProperties.CullMode; cull != nil {
		m.TwoSided = *cull == 0
	}
}

// linear undoes sRGB, in which VRM 0.x has its colours.
func linear(c mgl32.Vec3) mgl32.Vec3 {
	for i, x := range c {
		c[i] = x / 12.92
		if x > 0.04045 {
			c[i] = float32(math.Pow((float64(x)+0.055)/1.055, 2.4))
		}
	}
	return c
}
