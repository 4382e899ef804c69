package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model"
	"footfall/render/internal/frame"
)

// textureKey is as much of a model's material as its frame.Texture depends on.
type textureKey struct {
	base, emissive *image.NRGBA
	glow           mgl32.Vec3
	wrap           [2]model.Wrap
	keepAlpha      bool
	// cutoff is the alpha that is to become a half, or 0.
	cutoff uint8
}

func textureKeyOf(m *model.Material) textureKey {
	key := textureKey{base: m.Texture, emissive: m.EmissiveTexture, glow: m.Emissive, wrap: m.Wrap, keepAlpha: m.Masked || m.Blended}
	if m.Masked {
		key.cutoff = m.Cutoff
	}
	return key
}

// texture returns nil for a material that is solid, plain and does not glow. Back
// ends know one cutoff and no emissive colour, so the texels take those in.
func (k textureKey) texture() *frame.Texture {
	glows := k.glow != mgl32.Vec3{}
	if k.base == nil && !glows && !k.keepAlpha {
		return nil
	}
	base := pictureOrWhite(k.base, k.keepAlpha)
	if k.cutoff != 0 {
		moveCutoff(base, uint32(k.cutoff))
	}
	var glow *frame.Texture
	if glows {
		emitted := pictureOrWhite(k.emissive, false)
		for i, c := range emitted.Texels {
			red, green, blue, _ := frame.Unpack(c)
			emitted.Texels[i] = packColour(mgl32.Vec3{red * k.glow[0], green * k.glow[1], blue * k.glow[2]}.Mul(1.0/255)) | 0xff000000
		}
		width, height := min(max(base.Width, emitted.Width), frame.MaxTextureSize), min(max(base.Height, emitted.Height), frame.MaxTextureSize)
		base, glow = base.Resize(width, height), frame.NewTexture(emitted.Resize(width, height))
	}
	t := frame.NewTexture(base)
	t.Glow = glow
	for i, wrap := range k.wrap {
		t.Wrap[i] = [...]frame.Wrap{model.Repeat: frame.Repeat, model.Clamp: frame.Clamp, model.Mirror: frame.Mirror}[min(wrap, model.Mirror)]
	}
	return t
}

func pictureOrWhite(img *image.NRGBA, keepAlpha bool) frame.Picture {
	if img == nil {
		return frame.Picture{Width: 1, Height: 1, Texels: []uint32{0xffffffff}}
	}
	return frame.NewPicture(img, keepAlpha)
}

// moveCutoff stretches alpha on either side of a cutoff, so that it comes to be a half.
func moveCutoff(p frame.Picture, cutoff uint32) {
	var moved [256]uint32
	for alpha := range uint32(len(moved)) {
		if alpha < cutoff {
			moved[alpha] = alpha * 128 / cutoff
		} else {
			moved[alpha] = 255 - (255-alpha)*127/max(255-cutoff, 1)
		}
	}
	for i, c := range p.Texels {
		p.Texels[i] = c&0xffffff | moved[c>>24]<<24
	}
}
