// This file goes before each of the others, and after constants that render/gl defines.
// The view's axes point right, down and ahead. The structs in render/gl/blocks.go must
// match these blocks.

layout(std140) uniform Frame {
	// axes takes the view to the map.
	mat3 axes;
	// haze is the fog's colour, and how much of the sky it hides.
	vec4 haze;
	// lampPlaces holds each lamp's place in the view, and its radius.
	vec4 lampPlaces[MAX_LAMPS];
	vec4 lampColours[MAX_LAMPS];
	// zoom takes X and Y over Z to the screen, from -1 to 1.
	vec2 zoom;
	// cloudShift is how far the far and near clouds have drifted.
	vec2 cloudShift;
	float warpPhase;
	float fogDensity;
	float lightExponent;
	// seam is how far a face is grown, for each unit of distance.
	float seam;
};

layout(std140) uniform Draw {
	// A position times placement is in the view.
	mat3x4 placement;
	vec3 fogColour;
	// texelsPerMetre is that of a figure's texture.
	float texelsPerMetre;
	// tint multiplies a polygon's shade.
	vec4 tint;
	// A polygon's U and V multiply the two halves of mapping, and then shift is added.
	vec4 mapping;
	vec2 shift;
	// Depth, from -1 to 1, is depthRange.x less depthRange.y over the distance.
	vec2 depthRange;
	// alphaRange is the least and most alpha that is drawn.
	vec2 alphaRange;
	int flags;
	// lamps has a bit for each that reaches the triangles.
	int lamps;
	// These say where a figure's records are, in vectors.
	int firstRecord;
	int recordSize;
};

bool has(int flag) {
	return (flags & flag) != 0;
}

vec4 project(vec3 place) {
	return vec4(place.xy * zoom, depthRange.x * place.z - depthRange.y, place.z);
}

VARYING vec3 place;
VARYING vec2 uv;
// shade is the light, where 1 is white, and then opacity.
VARYING vec4 shade;
VARYING vec2 lightUV;
// lightArea is the corners of the lightmap on its page. A pixel's centre may be far outside
// them, where a face at a slant covers only some of its samples.
flat VARYING vec4 lightArea;
// level is the mip level to use, or less than 0 to choose one for each pixel.
flat VARYING float level;
// veil is the colour of the fog volume before a figure, and how much it hides.
flat VARYING vec4 veil;
