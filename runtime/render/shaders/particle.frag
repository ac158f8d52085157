#include peel.glsl

in vec2 corner;
in vec4 premultiplied;
out vec4 result;

void main() {
#ifdef PEELED
	if (inOtherLayer()) discard;
#endif
	float cover = 1.0 - smoothstep(0.25, 1.0, length(corner));
#ifdef LINEAR
	cover *= cover; // a faint edge shows more in linear values
#endif
	result = premultiplied * cover;
#ifndef CLIP_CONTROL
	gl_FragDepth = depth();
#endif
}
