uniform vec4 hit; // where, and how many seconds ago

// edge is 1 on the lines of a honeycomb.
float edge(vec2 p) {
	const vec2 cell = vec2(1.0, 1.732);
	vec2 a = abs(mod(p, cell) - cell / 2.0), b = abs(mod(p - cell / 2.0, cell) - cell / 2.0), q = dot(a, a) < dot(b, b) ? a : b;
	return smoothstep(0.43, 0.5, max(q.x, dot(q, cell / 2.0)));
}

void surface(inout Surface s) {
	vec3 d = normalize(s.local);
	float lines = edge(d.xz / (1.0 + d.y) * 12.0), rim = pow(1.0 - abs(dot(s.normal, s.toEye)), 3.0);
	float away = distance(s.position, hit.xyz) - 2.6 * hit.w, ring = exp(-14.0 * away * away - 2.2 * hit.w);
	float sweep = pow(0.5 + 0.5 * sin(4.0 * d.y - 1.5 * iTime), 8.0), ground = exp(-9.0 * abs(s.position.y));
	s.glow = s.color * (0.1 + 1.2 * rim + 1.5 * ground + lines * (0.16 + 0.4 * sweep + 2.0 * ring) + 0.6 * ring);
	s.color = vec3(0.0);
}
