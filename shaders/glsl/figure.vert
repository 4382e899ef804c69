// Skins and lights one of many instances of a mesh. frame.Retained describes the records.

uniform sampler2D records;

in vec3 position;
in vec3 normal;
in vec2 coordinates;
in vec3 colour;
in vec4 bones;
in vec4 weights;

vec4 field(int offset) {
	int at = firstRecord + gl_InstanceID * recordSize + offset;
	return texelFetch(records, ivec2(at % INSTANCE_ROW, at / INSTANCE_ROW), 0);
}

mat3x4 rows(int offset) {
	return mat3x4(field(offset), field(offset + 1), field(offset + 2));
}

// pull returns a bone times its weight. One that the rig lacks counts as the first.
mat3x4 pull(float bone, float weight) {
	int offset = RECORD_BONES + 3 * int(bone);
	return rows(offset < recordSize ? offset : RECORD_BONES) * weight;
}

vec3 lightOn(vec3 facing) {
	vec3 sum = field(RECORD_AMBIENT).rgb;
	for (int i = 0; i < 4; i++) {
		sum += field(RECORD_LIGHTS + 2 * i + 1).rgb * max(dot(facing, field(RECORD_LIGHTS + 2 * i).xyz), 0.0);
	}
	return sum;
}

void main() {
	mat3x4 skin = pull(bones.x, weights.x) + pull(bones.y, weights.y) + pull(bones.z, weights.z) + pull(bones.w, weights.w);
	mat3x4 toView = rows(RECORD_PLACEMENT);
	place = vec4(vec4(position, 1.0) * skin, 1.0) * toView;
	gl_Position = project(place);
	uv = coordinates;

	vec3 facing = vec4(vec4(normal, 0.0) * skin, 0.0) * toView;
	vec3 light = lightOn(facing * inversesqrt(max(dot(facing, facing), 1e-30)));
	if (has(UNLIT)) {
		light = vec3(field(RECORD_LIGHTS).w);
	}
	// The tint's fourth number is 1 for a figure that is dyed all over.
	vec4 dye = field(RECORD_TINT);
	if (has(TINTED) || dye.w > 0.5) {
		light *= dye.rgb;
	}
	shade = vec4(min(colour * light * (has(TEXTURED) ? NEUTRAL_LIGHT : 1.0), 1.0), 1.0);
	lightUV = vec2(0.0);
	lightArea = vec4(0.0);
	veil = field(RECORD_VEIL);
	level = max(ceil(log2(max(texelsPerMetre / field(RECORD_AMBIENT).w, 1.0)) - 0.5), 0.0);
}
