// Draws clouds and sky boxes.

// inBox returns the place of a direction in six squares: +X, +Y and +Z above -X, -Y and -Z.
vec2 inBox(vec3 d) {
	vec3 size = abs(d);
	vec3 face = vec3(-d.y / d.x, -d.z / size.x, 1.0);
	float axis = d.x;
	if (size.z > max(size.x, size.y)) {
		face = vec3(-d.y / size.z, d.x / d.z, 5.0);
		axis = d.z;
	} else if (size.y > size.x) {
		face = vec3(d.x / d.y, -d.z / size.y, 3.0);
		axis = d.y;
	}
	float limit = 1.0 - 2.0 / float(textureSize(surface, 0).y);
	return (vec2(face.z, 2.0 - sign(axis)) + clamp(face.xy, -limit, limit)) / vec2(6.0, 4.0);
}

vec3 clouds(vec3 direction) {
	vec2 at = normalize(direction * vec3(1.0, 1.0, DOME_SQUASH)).xy * DOME_REPEATS;
	vec2 across = dFdx(at), down = dFdy(at);
	vec3 colour = lookUp(surface, at + cloudShift.x, across, down, 0.0).rgb;
	if (has(OVERLAID)) {
		vec4 nearer = lookUp(layer, at + cloudShift.y, across, down, 0.0);
		colour = mix(colour, nearer.rgb, nearer.a);
	}
	return colour;
}

void main() {
	vec3 direction = axes * place;
	vec3 colour = has(SKY_BOX) ? textureLod(surface, inBox(direction), 0.0).rgb : clouds(direction);
	fragment = vec4(mix(colour, haze.rgb, haze.a), 1.0);
}
