#ifdef LINES
// They pass through the geometry shader.
#define vPosition endPosition
#define vColor endColor
#define vAlpha endAlpha
#define vSize endSize
#endif
#define VARYING out
#include surface.glsl
#ifdef POSED
#include posture.glsl
#endif

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 paint;
layout(location = 10) in vec2 uv2;
layout(location = 11) in vec4 tangent;
// An instance has its three axes, each with one coordinate of its position.
layout(location = 4) in vec4 axisX;
layout(location = 5) in vec4 axisY;
layout(location = 6) in vec4 axisZ;
layout(location = 7) in vec4 color;
layout(location = 8) in vec4 look; // glow, size, metal, rough

// layer.x is the shadow map that is drawn.
uniform vec4 layer;

invariant gl_Position;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

void main() {
	vec3 p = position, n = normal;
	mat3 axes = mat3(axisX.xyz, axisY.xyz, axisZ.xyz);
#ifdef POSED
	mat3x4 rows = pose(p, n);
	p = axes * (vec4(p, 1.0) * rows);
	axes *= transpose(mat3(rows));
#else
	p = axes * p;
#endif
	p += vec3(axisX.w, axisY.w, axisZ.w);

	vPosition = vec4(p, look.x);
	vColor = vec4(color.rgb * TINT.rgb, color.a);
#ifdef PAINTED
	vColor.rgb *= toLinear(paint.rgb);
	vAlpha = paint.a;
#endif
#ifdef MAPPED
	vUV = uv;
#endif
#ifdef SECOND_UVS
	vUV2 = uv2;
#endif
#ifdef OWN_MATERIAL
	vMetalAndRough = look.zw;
#endif

#if defined(CASTING)
	gl_Position = vec4((shadowMatrix[int(layer.x)] * vec4(p, 1.0)).xyz * 2.0 - 1.0, 1.0);
#ifdef CLIP_CONTROL
	gl_Position.z = gl_Position.z * 0.5 + 0.5;
#endif
#elif defined(POINTS) || defined(LINES)
	// Come a little nearer, to win against a surface that holds the point or line.
	vSize = clamp(look.y * lens.w, 1.0, 256.0);
	gl_Position = project(mat3(view) * p * (1.0 - min(0.02, 3.0 * vSize / (lens.y * screen.y))));
	gl_PointSize = vSize;
#else
	gl_Position = project(mat3(view) * p);
#endif

	// Cofactors turn a normal rightly under any scale, even a zero one. A mirror reverses them.
	mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
	float mirror = 1.0;
#ifdef BUMPY
	mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
#endif
#ifdef NORMALS
	vNormal = unit(cofactors * n) * mirror;
#endif
#ifdef TANGENTS
	vTangent = vec4(unit(axes * tangent.xyz), tangent.w * mirror);
#endif
}
