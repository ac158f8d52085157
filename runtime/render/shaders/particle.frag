#include peel.glsl

in vec2 corner;
in vec4 premultiplied;
out vec4 result;

uniform sampler2D colorMap;

void main() {
#ifdef COLOR_MAP
	vec4 texel = texture(colorMap, corner * vec2(0.5, -0.5) + 0.5);
	result = premultiplied * vec4(fromLight(texel.rgb), 1.0) * texel.a;
#else
	float cover = 1.0 - smoothstep(0.25, 1.0, length(corner));
#ifdef LINEAR
	cover *= cover; // a faint edge shows more in linear values
#endif
	result = premultiplied * cover;
#endif
#ifndef CLIP_CONTROL
	gl_FragDepth = depth();
#endif
#ifdef PEELED
	if (inOtherLayer()) discard;
#endif
}
