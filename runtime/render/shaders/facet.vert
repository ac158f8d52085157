// Lights a whole face at its last vertex, where only the sun and the ambient light reach a matte surface.
#include surface.glsl
#include inputs.glsl

flat out vec4 shown;
invariant gl_Position;

void main() {
	mat3 axes = mat3(axisX.xyz, axisY.xyz, axisZ.xyz);
	vec3 p = axes * position + vec3(axisX.w, axisY.w, axisZ.w);
	gl_Position = project(mat3(view) * p);
	vec3 n = unit(cofactors(axes) * normal);
	n = dot(n, p) > 0.0 ? -n : n;
	vec3 light = ambientOn(n) + sunColor.rgb * max(0.0, dot(n, sunDirection.xyz)) + look.x;
	shown = vec4(fromLight(color.rgb * TINT.rgb * light + EMISSIVE), 1.0) * color.a * max(TINT.a, FLOOR);
}
