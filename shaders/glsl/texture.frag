// This file goes before each fragment shader.

uniform sampler2D surface;
// layer is the surface's glow, or the near clouds.
uniform sampler2D layer;

out vec4 fragment;

// lookUp reads an image at a place that moves by across and down from pixel to pixel.
vec4 lookUp(sampler2D image, vec2 at, vec2 across, vec2 down, float fixedLevel) {
	vec2 size = vec2(textureSize(image, 0));
	if (has(ANISOTROPIC)) {
		if (has(SQUARE_TEXELS)) {
			// The card mixes texels, so go to the middle of one unless the pixel is on its edge.
			vec2 edge = floor(at * size + 0.5);
			vec2 pixel = clamp((abs(across) + abs(down)) * size, 1e-5, 1.0);
			at = (edge + clamp((at * size - edge) / pixel, -0.5, 0.5)) / size;
		}
		return textureGrad(image, at, across, down);
	}
	// Cards estimate the level in their own ways. This is the other back ends'.
	vec2 x = across * size, y = down * size;
	float nearest = floor(log2(max(max(dot(x, x), dot(y, y)), 1.0)) / 2.0 + 0.5);
	return textureLod(image, at, fixedLevel < 0.0 ? nearest : fixedLevel);
}
