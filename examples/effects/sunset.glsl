vec3 sky(vec3 d) {
	const vec3 sun = normalize(vec3(-0.25, 0.13, -1.0));
	float up = max(d.y, 0.0), near = max(dot(d, sun), 0.0);
	vec3 color = mix(vec3(0.94, 0.71, 0.55), vec3(0.16, 0.3, 0.56), 1.0 - exp(-4.0 * up));
	return color + vec3(1.0, 0.55, 0.2) * (0.3 * pow(near, 12.0) + 0.4 * pow(near, 150.0)) + vec3(2.4, 2.0, 1.4) * smoothstep(0.9991, 0.9995, near);
}

void mainCubemap(out vec4 color, in vec2 at, in vec3 origin, in vec3 direction) { color = vec4(sky(direction), 1.0); }
