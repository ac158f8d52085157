// Blurs a picture a little as it is shrunk or grown. With BLOOM it takes only the light beyond white.
in vec2 corner;
out vec4 result;

uniform sampler2D colorMap;
// blur has how far the taps lie from the middle, and a weight.
uniform vec4 blur;

vec3 tap(vec2 side) {
	vec3 c = textureLod(colorMap, corner * 0.5 + 0.5 + side * blur.xy, 0.0).rgb;
#ifdef BLOOM
	c = min(max(c, 0.0), 60.0);
	c *= max(0.0, 1.0 - 1.0 / max(max(c.r, c.g), max(c.b, 1e-3)));
#endif
	return c;
}

void main() { result = vec4((tap(vec2(1.0)) + tap(vec2(-1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0))) * 0.25 * blur.z, 1.0); }
