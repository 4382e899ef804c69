package gpu

import (
	"math"

	"footfall/render/internal/frame"
)

// uniforms holds the shaders' variables, which the Kage sources describe. The
// maps that Ebitengine takes point into the arrays, so setting one allocates nothing.
type uniforms struct {
	depth, surface, sky map[string]any

	pass, smooth, textured, lightmapped, masked, glowRow, box [1]float32
	depthCurve, warp, wrap, dome, cloudShift                  [2]float32
	coat, straight                                            [1]float32
	alphaRange                                                [2]float32
	screen                                                    [3]float32
	fog, haze, overlay, veil                                  [4]float32
	levels                                                    [4 * frame.Levels]float32
	lampPlaces, lampColours                                   [4 * frame.MaxLamps]float32
}

func newUniforms() *uniforms {
	scale := 1 / math.Log2(frame.MaxZ/frame.MinZ)
	u := &uniforms{
		depthCurve: [2]float32{float32(scale), float32(-scale * math.Log2(frame.MinZ))},
		dome:       [2]float32{frame.DomeSquash, frame.DomeRepeats},
	}
	u.depth = map[string]any{"Pass": u.pass[:], "DepthCurve": u.depthCurve[:]}
	u.surface = map[string]any{
		"Pass": u.pass[:], "DepthCurve": u.depthCurve[:], "Levels": u.levels[:], "Smooth": u.smooth[:],
		"Textured": u.textured[:], "Lightmapped": u.lightmapped[:], "Masked": u.masked[:], "GlowRow": u.glowRow[:],
		"Warp": u.warp[:], "Fog": u.fog[:], "Screen": u.screen[:],
		"Wrap": u.wrap[:], "Coat": u.coat[:], "Straight": u.straight[:], "AlphaRange": u.alphaRange[:],
		"Veil": u.veil[:], "LampPlaces": u.lampPlaces[:], "LampColours": u.lampColours[:],
	}
	u.sky = map[string]any{
		"DepthCurve": u.depthCurve[:], "Levels": u.levels[:], "Smooth": u.smooth[:],
		"Box": u.box[:], "Dome": u.dome[:], "CloudShift": u.cloudShift[:], "Overlay": u.overlay[:], "Haze": u.haze[:],
	}
	return u
}

func (u *uniforms) setFrame(l *frame.List) {
	u.screen, u.cloudShift = [3]float32{float32(l.Width) / 2, float32(l.Height) / 2, l.Focal}, l.CloudShift
	for i, lamp := range l.Lamps {
		copy(u.lampPlaces[4*i:], lamp.Position[:])
		copy(u.lampColours[4*i:], lamp.Colour[:])
		u.lampPlaces[4*i+3] = lamp.Radius
	}
}

func (u *uniforms) setBatch(b *batch, l *frame.List) {
	u.smooth[0], u.textured[0], u.lightmapped[0] = flag(b.smooth), flag(b.texture != nil), flag(b.page != nil)
	u.masked[0], u.box[0] = flag(b.blend == frame.Masked), flag(b.shading == frame.ShadeSkyBox)
	_, _, byFactors := b.blend.Factors()
	least, most := b.test.Range(b.blend)
	u.wrap = [2]float32{float32(b.wrap[0]), float32(b.wrap[1])}
	u.coat[0], u.straight[0] = flag(b.coat), flag(byFactors)
	u.alphaRange = [2]float32{(float32(least) - 0.5) / 255, (float32(most) + 0.5) / 255}
	u.warp = [2]float32{flag(b.warp) * frame.WarpDepth, l.WarpPhase}
	red, green, blue, _ := frame.Unpack(l.FogColour(b.blend))
	u.fog = [4]float32{red / 255, green / 255, blue / 255, l.Fog.Density * flag(!b.fogged)}
	red, green, blue, hidden := frame.Unpack(b.veil)
	u.veil = [4]float32{red / 255, green / 255, blue / 255, hidden / 255}
	u.haze = [4]float32{u.fog[0], u.fog[1], u.fog[2], float32(l.Fog.Haze) / 255}
	u.glowRow[0], u.overlay = 0, [4]float32{}
	if b.texture != nil {
		u.levels, u.glowRow[0] = b.texture.levels, b.texture.glowRow
	}
	if b.overlay != nil {
		u.overlay = [4]float32(b.overlay.levels[:4])
	}
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
