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
	"golang.org/x/image/webp"
)

// Wrap is how a texture goes on past its edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

var errKTX2 = errors.New("its KTX2 textures (KHR_texture_basisu) are not read: " +
	"install KTX-Software and convert it with `npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb`")

// readUVs reads the set that a texture uses, and applies its transform. It
// returns nil if there is no such set.
func (r *reader) readUVs(p *Primitive, source *gltf.Primitive, info *gltf.TextureInfo) ([]mgl32.Vec2, error) {
	t := &texturetransform.TextureTranform{Scale: texturetransform.DefaultScale}
	switch e := info.Extensions[texturetransform.ExtensionName].(type) {
	case *texturetransform.TextureTranform:
		t = e
	case json.RawMessage:
		return nil, errors.New("its texture transform is malformed")
	}
	set := info.TexCoord
	if t.TexCoord != nil {
		set = *t.TexCoord
	}
	given, err := r.attribute(p, source.Attributes, fmt.Sprint("TEXCOORD_", set), 2)
	if given == nil || err != nil {
		return nil, err
	}
	const farthest = 1 << 16 // repeats, past which float32 cannot name a texel
	sin, cos := math.Sincos(t.Rotation)
	uvs := make([]mgl32.Vec2, p.Count)
	for i := range uvs {
		u, v := float64(given[2*i])*t.Scale[0], float64(given[2*i+1])*t.Scale[1]
		u, v = t.Offset[0]+cos*u+sin*v, t.Offset[1]-sin*u+cos*v
		if math.Abs(u) < farthest && math.Abs(v) < farthest {
			uvs[i] = mgl32.Vec2{float32(u), float32(v)}
		}
	}
	return uvs, nil
}

// texture returns a texture's picture, and gives the material its sampler. A
// picture that cannot be had is nil, with one warning.
func (r *reader) texture(index int, m *Material) (*image.NRGBA, error) {
	t, err := item(r.doc.Textures, index, "texture")
	if err != nil {
		return nil, err
	}
	if t.Sampler != nil {
		sampler, err := item(r.doc.Samplers, *t.Sampler, "sampler")
		if err != nil {
			return nil, err
		}
		m.Wrap, m.Pixelated = [2]Wrap{wrapOf(sampler.WrapS), wrapOf(sampler.WrapT)}, sampler.MagFilter == gltf.MagNearest
	}
	from := struct{ Source *int }{t.Source}
	if t.Source == nil {
		err = extension(t.Extensions, webP, &from)
	}
	if from.Source == nil {
		r.warn("a texture is left plain: texture %d has no PNG, JPEG or WebP image", index)
		return nil, err
	}
	picture, tried := r.images[*from.Source]
	if !tried {
		if picture, err = r.readImage(*from.Source); err != nil {
			r.warn("a texture is left plain: image %d: %v", *from.Source, err)
		}
		r.images[*from.Source] = picture
	}
	return picture, nil
}

func wrapOf(mode gltf.WrappingMode) Wrap {
	switch mode {
	case gltf.WrapClampToEdge:
		return Clamp
	case gltf.WrapMirroredRepeat:
		return Mirror
	}
	return Repeat
}

func (r *reader) readImage(i int) (*image.NRGBA, error) {
	source, err := item(r.doc.Images, i, "image")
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
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xd8}):
		measure, decode = jpeg.DecodeConfig, jpeg.Decode
	case bytes.HasPrefix(data, []byte("RIFF")):
		measure, decode = webp.DecodeConfig, decodeWebP
	case bytes.HasPrefix(data, []byte("\xabKTX 20")):
		return nil, errKTX2
	}
	if err := r.spend(len(data)/4, 1); err != nil { // images may all share one large view
		return nil, err
	}
	size, err := measure(bytes.NewReader(data))
	switch {
	case err != nil || size.Width < 1 || size.Height < 1:
		return nil, errors.New("not a PNG, JPEG or WebP image")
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
