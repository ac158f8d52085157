uniform sampler2DArrayShadow shadows;

vec4 inShadowMap(int i, vec3 p, vec3 normal) {
	vec3 at = (shadowMatrix[i] * vec4(p + normal * shadowTexel[i] * 1.8, 1.0)).xyz;
	return vec4(at.xy, float(i), min(at.z, 1.0));
}

bool covered(vec4 tap) { return tap.z < screen.w && max(abs(tap.x - 0.5), abs(tap.y - 0.5)) < 0.497; }

float sunlight(vec3 p, vec3 normal) {
	vec4 tap = inShadowMap(0, p, normal);
	if (!covered(tap)) tap = inShadowMap(1, p, normal);
	if (!covered(tap)) return 1.0;
	// Each tap blends four texels already.
	float sum = 0.0;
	for (int x = 0; x < SHADOW_TAPS; x++) {
		for (int y = 0; y < SHADOW_TAPS; y++) {
			vec2 offset = (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) * shadowTexel.w;
			sum += texture(shadows, tap + vec4(offset, 0.0, 0.0));
		}
	}
	return sum / float(SHADOW_TAPS * SHADOW_TAPS);
}
