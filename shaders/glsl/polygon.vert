// The map's faces, and polygons that the front end has placed in the view itself.

in vec3 position;
in vec2 coordinates;
in vec4 light;
in vec2 lightCoordinates;
in vec4 area;
// These say where the corner moves when the face grows by one unit all round.
in vec3 outward;
in vec2 outwardCoordinates;

// A coat is drawn where its depth equals that of its base, which has another program.
invariant gl_Position;

void main() {
	place = vec4(position, 1.0) * placement;
	float growth = has(GROWN) ? seam * length(place) : 0.0;
	place += vec4(outward * growth, 0.0) * placement;
	gl_Position = project(place);
	uv = mat2(mapping) * (coordinates + outwardCoordinates * growth) + shift;
	vec3 own = has(CURVED_LIGHT) ? pow(light.rgb, vec3(lightExponent)) : light.rgb;
	shade = tint * vec4(has(VERTEX_LIGHT) ? own : vec3(1.0), has(VERTEX_ALPHA) ? light.a : 1.0);
	lightUV = lightCoordinates;
	lightArea = area;
	level = -1.0;
	veil = vec4(0.0);
}
