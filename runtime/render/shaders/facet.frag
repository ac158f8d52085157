#include depth.glsl

flat in vec4 shown;
out vec4 result;

void main() {
	result = shown;
#ifndef CLIP_CONTROL
	gl_FragDepth = ownDepth();
#endif
}
