uniform float swell;

vec3 sky(vec3 d) {
	const vec3 sun = normalize(vec3(-0.25, 0.13, -1.0));
	float up = max(d.y, 0.0), near = max(dot(d, sun), 0.0);
	vec3 color = mix(vec3(0.94, 0.71, 0.55), vec3(0.16, 0.3, 0.56), 1.0 - exp(-4.0 * up));
	return color + vec3(1.0, 0.55, 0.2) * (0.3 * pow(near, 12.0) + 0.4 * pow(near, 150.0)) + vec3(2.4, 2.0, 1.4) * smoothstep(0.9991, 0.9995, near);
}

// waves adds up sharp-crested waves, each shorter than the last. It returns the height and its slope.
vec3 waves(vec2 p, int count) {
	vec3 sum = vec3(0.0);
	float height = 0.34 * swell, rate = 0.55, turn = 0.0;
	for (int i = 0; i < 14; i++) {
		if (i == count) break;
		vec2 way = vec2(sin(turn), cos(turn));
		float phase = dot(way, p) * rate - iTime * sqrt(rate) * 1.7, crest = exp(sin(phase) - 1.0) * height;
		sum += vec3(crest, way * crest * cos(phase) * rate);
		p -= way * crest * cos(phase) * 0.9;
		height *= 0.7, rate *= 1.33, turn += 2.4;
	}
	return sum;
}

void vertex(inout Vertex v) { v.position.y = waves(v.position.xz, 5).x * smoothstep(60.0, 20.0, length(v.position)); }

void surface(inout Surface s) {
	vec3 w = waves(s.position.xz, 14);
	vec3 n = normalize(vec3(-w.y, 1.0 + length(s.position) * 0.02, -w.z));
	float fresnel = 0.03 + 0.97 * pow(1.0 - max(dot(n, s.toEye), 0.0), 4.0);
	vec3 mirrored = reflect(-s.toEye, n), deep = mix(vec3(0.01, 0.1, 0.19), vec3(0.05, 0.36, 0.38), w.x * w.x * 1.3);
	s.color = vec3(0.0);
	s.glow = mix(deep, sky(vec3(mirrored.x, abs(mirrored.y), mirrored.z)), sqrt(fresnel));
}
