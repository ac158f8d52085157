// Runs a world's shader on a pixel. With CUTOUT its alpha is ignored.
#include effect.glsl

in vec2 corner;
out vec4 result;

void run(inout vec4 color, in vec2 at);
void run(inout vec4 color, in vec2 at, in vec3 origin, in vec3 direction);

void main() {
	vec4 color = vec4(0.0);
#ifdef CUSTOM_SKY
	run(color, gl_FragCoord.xy, eye.xyz, normalize(vec3(corner / lens.xy, -1.0) * mat3(view)));
#else
	run(color, gl_FragCoord.xy);
#endif
	result = discarded ? vec4(0.0) : color;
#ifdef CUTOUT
	result.a = 1.0;
#endif
	if (ranOut()) discard;
}
