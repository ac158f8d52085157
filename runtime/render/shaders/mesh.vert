#ifdef LINES
// They pass through the geometry shader.
#define vPosition endPosition
#define vColor endColor
#define vAlpha endAlpha
#define vSize endSize
#endif
#define VARYING out
#include surface.glsl
#include varyings.glsl
#ifdef POSED
#include posture.glsl
#endif
#include inputs.glsl
#ifdef CUSTOM_VERTEX
#include effect.glsl
void run(inout Vertex v);
#endif

// layer.x is the shadow map that is drawn.
uniform vec4 layer;

invariant gl_Position;

void main() {
	vec3 p = position, n = normal;
	vec2 mapping = uv;
	vec4 painted = paint, data = vec4(0.0);
	bool failed = false;
	mat3 axes = mat3(axisX.xyz, axisY.xyz, axisZ.xyz);
#ifdef POSED
	mat3x4 rows = pose(p, n);
#endif
#ifdef CUSTOM_VERTEX
	Vertex v = Vertex(p, n, uv, paint, eye.xyz + vec3(axisX.w, axisY.w, axisZ.w), data);
	run(v);
	failed = ranOut();
	if (!failed) p = v.position, n = v.normal, mapping = v.uv, painted = max(v.color, 0.0), data = v.data;
#endif
#ifdef REPORTS_FUEL
	vRanOut = float(failed);
#endif
#ifdef CUSTOM_SURFACE
	vLocal = p;
	vData = data;
#endif
#ifdef POSED
	p = axes * (vec4(p, 1.0) * rows);
	axes *= transpose(mat3(rows));
#else
	p = axes * p;
#endif
	p += vec3(axisX.w, axisY.w, axisZ.w);

	vPosition = vec4(p, look.x);
	vColor = vec4(color.rgb * TINT.rgb, color.a);
#ifdef PAINTED
	vColor.rgb *= toLinear(painted.rgb);
	vAlpha = painted.a;
#endif
#ifdef MAPPED
	vUV = mapping;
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

	float mirror = 1.0;
#ifdef BUMPY
	mirror = determinant(axes) < 0.0 ? -1.0 : 1.0;
#endif
#ifdef NORMALS
	vNormal = unit(cofactors(axes) * n) * mirror;
#endif
#ifdef TANGENTS
	vTangent = vec4(unit(axes * tangent.xyz), tangent.w * mirror);
#endif
}
