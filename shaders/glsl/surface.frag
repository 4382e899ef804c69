// Textures, lights and fogs triangles. ALPHA_TEST is defined only where it is needed,
// since a shader that may discard stops the card from testing depth early.

uniform sampler2D lightmap;

vec2 ripple(vec2 at) {
	vec2 wave = 2.0 * fract(at.yx + warpPhase) - 1.0;
	return at + 4.0 * WARP_DEPTH * wave * (1.0 - abs(wave));
}

vec3 lampLight() {
	vec3 sum = vec3(0.0);
	for (int i = 0; (lamps >> i) != 0; i++) {
		vec3 apart = (place - lampPlaces[i].xyz) / lampPlaces[i].w;
		float share = max(1.0 - dot(apart, apart), 0.0);
		sum += lampColours[i].rgb * (share * share * float((lamps >> i) & 1));
	}
	return sum * NEUTRAL_LIGHT;
}

void main() {
	// These are linear on the screen, so they give the slope at this very pixel.
	vec3 linear = vec3(uv, 1.0) / place.z, perX = dFdx(linear) * place.z, perY = dFdy(linear) * place.z;
	vec2 across = perX.xy - uv * perX.z, down = perY.xy - uv * perY.z;
	vec2 at = has(WARP) ? ripple(uv) : uv;
	vec4 colour = shade;
	if (has(LIGHTMAPPED)) {
		colour.rgb = textureLod(lightmap, clamp(lightUV, lightArea.xy, lightArea.zw), 0.0).rgb;
	}
	if (has(TEXTURED)) {
		colour.rgb = clamp(colour.rgb + lampLight(), 0.0, 1.0) / NEUTRAL_LIGHT;
		colour *= lookUp(surface, at, across, down, level);
	}
	if (has(GLOWING)) {
		colour.rgb += lookUp(layer, at, across, down, level).rgb;
	}
	float thickness = fogDensity * place.z, alpha = clamp(colour.a, 0.0, 1.0);
	colour.rgb = mix(min(colour.rgb, 1.0), veil.rgb, veil.a);
	colour.rgb = mix(fogColour, colour.rgb, exp(-thickness * thickness));

#ifdef ALPHA_TEST
	float ramp = max(fwidth(alpha), 1e-4);
	if (has(COVERAGE)) {
		// The mask's edge is one pixel wide, and is smoothed like a triangle's.
		alpha = clamp((alpha - alphaRange.x) / ramp + 0.5, 0.0, 1.0);
	} else if (alpha < alphaRange.x || alpha > alphaRange.y) {
		discard;
	}
#endif
	fragment = vec4(has(PREMULTIPLY) ? colour.rgb * alpha : colour.rgb, alpha);
}
