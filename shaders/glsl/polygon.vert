// The map's faces, and polygons that the front end has placed in the view itself.

in vec3 position;
in vec2 coordinates;
in vec4 light;
in vec4 area;
// These say where the corner moves when the face grows by one unit all round.
in vec3 outward;
in vec2 outwardCoordinates;

// A coat is drawn where its depth equals that of its base, which has another program.
invariant gl_Position;

void main() {
	place = vec4(position, 1.0) * placement;
	float growth = seam * length(place);
	place += vec4(outward * growth, 0.0) * placement;
	gl_Position = project(place);
	uv = coordinates + outwardCoordinates * growth + shift;
	shade = has(CURVED_LIGHT) ? vec4(pow(light.rgb, vec3(lightExponent)), light.a) : light;
	lightArea = area;
	level = -1.0;
	veil = vec4(0.0);
}
