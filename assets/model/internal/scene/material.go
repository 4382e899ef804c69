package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
)

func (r *reader) readMaterial(p *Primitive, source *gltf.Primitive) error {
	p.Material = Material{Colour: mgl32.Vec3{1, 1, 1}}
	if source.Material == nil {
		return nil
	}
	m, err := item(r.doc.Materials, *source.Material, "material")
	if err != nil {
		return err
	}
	p.Material.Name, p.Material.TwoSided = shorten(m.Name), m.DoubleSided
	_, p.Material.Unlit = m.Extensions["KHR_materials_unlit"]
	pbr := m.PBRMetallicRoughness
	if pbr == nil {
		return nil
	}
	c := pbr.BaseColorFactorOrDefault()
	p.Material.Colour = mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}
	if pbr.BaseColorTexture == nil {
		return nil
	}
	if err := r.readUVs(p, source, pbr.BaseColorTexture); err != nil || p.UVs == nil {
		return err
	}
	t, err := item(r.doc.Textures, pbr.BaseColorTexture.Index, "texture")
	if err != nil {
		return err
	}
	p.Material.Texture = r.texture(t)
	p.Material.Masked = p.Material.Texture != nil && m.AlphaMode != gltf.AlphaOpaque
	return nil
}

// readUVs reads the set that a texture uses, and applies its transform.
func (r *reader) readUVs(p *Primitive, source *gltf.Primitive, info *gltf.TextureInfo) error {
	t := &texturetransform.TextureTranform{Scale: texturetransform.DefaultScale}
	switch e := info.Extensions[texturetransform.ExtensionName].(type) {
	case *texturetransform.TextureTranform:
		t = e
	case json.RawMessage:
		return errors.New("its texture transform is malformed")
	}
	set := info.TexCoord
	if t.TexCoord != nil {
		set = *t.TexCoord
	}
	uvs, err := r.attribute(p, source.Attributes, fmt.Sprint("TEXCOORD_", set), 2)
	if uvs == nil || err != nil {
		return err
	}
	const farthest = 1 << 16 // repeats, past which float32 cannot name a texel
	sin, cos := math.Sincos(t.Rotation)
	for i := range p.Count {
		u, v := float64(uvs[2*i])*t.Scale[0], float64(uvs[2*i+1])*t.Scale[1]
		u, v = t.Offset[0]+cos*u+sin*v, t.Offset[1]-sin*u+cos*v
		if !(math.Abs(u) < farthest && math.Abs(v) < farthest) {
			u, v = 0, 0
		}
		p.UVs = append(p.UVs, mgl32.Vec2{float32(u), float32(v)})
	}
	return nil
}

// texture returns nil, with one warning, for a picture that cannot be had.
func (r *reader) texture(t *gltf.Texture) *image.NRGBA {
	source := -1
	if t.Source != nil {
		source = *t.Source
	}
	picture, tried := r.images[source]
	if !tried {
		var err error
		if picture, err = r.readImage(source); err != nil {
			r.warn("a texture is left plain: image %d: %v", source, err)
		}
		r.images[source] = picture
	}
	return picture
}

func (r *reader) readImage(i int) (*image.NRGBA, error) {
	source, err := item(r.doc.Images, i, "PNG or JPEG image")
	if err != nil {
		return nil, err
	}
	var data []byte
	if source.BufferView != nil {
		data, _, err = r.view(*source.BufferView)
	} else {
		data, err = r.fetch(source.URI)
	}
	if err != nil {
		return nil, err
	}
	return r.decodeImage(data)
}

func (r *reader) decodeImage(data []byte) (*image.NRGBA, error) {
	measure, decode := png.DecodeConfig, png.Decode
	if bytes.HasPrefix(data, []byte{0xff, 0xd8}) {
		measure, decode = jpeg.DecodeConfig, jpeg.Decode
	}
	if err := r.spend(len(data)/4, 1); err != nil { // images may all share one large view
		return nil, err
	}
	size, err := measure(bytes.NewReader(data))
	switch {
	case err != nil || size.Width < 1 || size.Height < 1:
		return nil, errors.New("not a PNG or JPEG image")
	case max(size.Width, size.Height) > maxSide:
		return nil, tooMany("pixels on a side", maxSide)
	case r.pixels+size.Width*size.Height > maxPixels:
		return nil, tooMany("pixels in all", maxPixels)
	}
	r.pixels += size.Width * size.Height
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	picture, ok := decoded.(*image.NRGBA)
	if !ok {
		picture = image.NewNRGBA(decoded.Bounds())
		draw.Draw(picture, picture.Rect, decoded, picture.Rect.Min, draw.Src)
	}
	return picture, nil
}
