in vec2 corner;
out vec4 result;

uniform sampler2D colorMap;

void main() {
	vec3 direction = withYUp(normalize(vec3(corner / lens.xy, -1.0) * mat3(view)));
#if defined(PAINTED)
	result = vec4(fromScreen(min(max(texelFetch(colorMap, ivec2(gl_FragCoord.xy), 0).rgb, 0.0), 100.0)), 1.0);
#elif defined(COLOR_MAP)
	result = vec4(fromLight(textureLod(colorMap, panorama(direction), environmentColor.w).rgb * environmentColor.rgb), 1.0);
#else
	// Most of the change is near the horizon, where the eye usually looks.
	float up = direction.y, low = 1.0 - abs(up);
	vec3 color = mix(up > 0.0 ? skyTop.rgb : skyBottom.rgb, skyHorizon.rgb, low * low * low);
	// Noise of under half a level hides the bands, and leaves a plain colour as it is.
	float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
	result = vec4(fromScreen(color + noise * (0.95 / 255.0)), 1.0);
#endif
}
