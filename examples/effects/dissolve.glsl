uniform float gone;

float hash(vec3 p) { return fract(sin(dot(p, vec3(127.1, 311.7, 74.7))) * 43758.5453); }

float noise(vec3 p) {
	vec3 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
	vec2 o = vec2(0.0, 1.0);
	return mix(mix(mix(hash(i), hash(i + o.yxx), f.x), mix(hash(i + o.xyx), hash(i + o.yyx), f.x), f.y),
		mix(mix(hash(i + o.xxy), hash(i + o.yxy), f.x), mix(hash(i + o.xyy), hash(i + o.yyy), f.x), f.y), f.z);
}

void surface(inout Surface s) {
	float left = 0.7 * noise(s.local * 5.0) + 0.3 * noise(s.local * 17.0) - gone;
	if (left < 0.0) discard;
	s.color *= smoothstep(0.03, 0.16, left);
	s.glow = vec3(2.6, 1.1, 0.3) * smoothstep(0.06, 0.0, left);
}
