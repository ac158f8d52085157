in vec2 fromMiddle, uv;
flat in vec4 color;
flat in vec4 box;
flat in float masked;
flat in vec4 bounds;
out vec4 result;

uniform sampler2D colorMap;

void main() {
#ifdef COLOR_MAP
	vec4 texel = texture(colorMap, uv);
	result = vec4(toSRGB(texel.rgb) * color.rgb, 1.0) * texel.a * color.a;
#else
	vec2 beyond = abs(fromMiddle) - box.xy + box.z;
	float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
	float cover = clamp(0.5 - outside, 0.0, 1.0);
	if (box.w > 0.0) cover *= clamp(0.5 + outside + box.w, 0.0, 1.0);
	if (any(lessThan(gl_FragCoord.xy, bounds.xy)) || any(greaterThan(gl_FragCoord.xy, bounds.zw))) cover = 0.0;
	if (masked > 0.0) {
		// Blending sRGB values thins light text, so it gets some weight back.
		cover = textureLod(colorMap, uv / vec2(textureSize(colorMap, 0)), 0.0).r;
		cover = mix(cover, sqrt(cover), 0.6 * color.g);
	}
	result = vec4(color.rgb, 1.0) * color.a * cover;
#endif
}
