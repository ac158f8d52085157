// Draws one face of the environment, as a surface of some roughness reflects it.
in vec2 corner;
out vec4 result;

uniform sampler2D colorMap;
// face has the way to the face's right, to its top and to its middle.
uniform vec4 face[3];
// blur has the roughness, the number of samples, and the solid angle of a texel of the face.
uniform vec4 blur;

void main() {
	vec3 n = normalize(face[0].xyz * corner.x + face[1].xyz * corner.y + face[2].xyz);
	vec3 right = normalize(cross(abs(n.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), n)), up = cross(n, right);
	vec2 size = vec2(textureSize(colorMap, 0));
	float a2 = blur.x * blur.x * blur.x * blur.x, texel = 2.0 * PI * PI / (size.x * size.y);
	vec4 sum = vec4(0.0);
	// The samples spiral out as densely as GGX reflects. Each reads a mipmap as wide as the
	// gaps between them, so that a small, bright sun leaves no spots.
	for (float i = 0.0; i < blur.y; i++) {
		float u = (i + 0.5) / blur.y, cos2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u), d = cos2 * a2 + (1.0 - cos2);
		float weight = 2.0 * cos2 - 1.0, across = sqrt(max(0.0, 1.0 - weight * weight));
		if (weight <= 0.0) break;
		vec3 to = (right * cos(i * 2.399963) + up * sin(i * 2.399963)) * across + n * weight;
		float gap = max(blur.z, 8.0 * PI * d * d / max(a2 * blur.y, 1e-12));
		sum += vec4(textureLod(colorMap, panorama(to), 0.5 * log2(gap / texel)).rgb, 1.0) * weight;
	}
	result = vec4(sum.rgb / sum.a, 1.0);
}
