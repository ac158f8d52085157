// Turns the stage's light, and its halos, into the values that the screen shows.
in vec2 corner;
out vec4 result;

uniform sampler2D colorMap, emissiveMap;
uniform vec4 strength;

void main() {
	vec3 c = texelFetch(colorMap, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
	c += textureLod(emissiveMap, corner * 0.5 + 0.5, 0.0).rgb * (0.25 * strength.x);
	// What one channel cannot show spills into the others, as on film.
	c += 0.04 * min(strength.x, 1.0) * max(0.0, max(max(c.r, c.g), c.b) - 1.0);
#endif
	result = vec4(toSRGB(c), 1.0);
}
