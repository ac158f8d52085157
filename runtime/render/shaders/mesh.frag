#define VARYING in
#include surface.glsl
#include varyings.glsl
#include maps.glsl
#include peel.glsl
#include light.glsl
#include depth.glsl

#ifdef TRANSMITTING
layout(location = 0, index = 0) out vec4 result;
// passed is the share of what is behind that stays.
layout(location = 0, index = 1) out vec4 passed;
uniform sampler2D backdrop;
#else
out vec4 result;
#endif

#ifdef CUSTOM_SURFACE
#include effect.glsl
void run(inout Surface s);
Surface custom;
#endif

vec2 ownFinish() {
#ifdef OWN_MATERIAL
	vec2 finish = vMetalAndRough;
#else
	vec2 finish = METAL_AND_ROUGH;
#endif
#if defined(METAL_ROUGH) && defined(SPECULAR_MAP)
	finish.x *= number(specularMap, 5);
#endif
#if defined(METAL_ROUGH) && defined(GLOSS_MAP)
	finish.y *= number(glossMap, 6);
#endif
	return finish;
}

// orient returns a point with its place and its normals.
Point orient() {
	Point p;
	p.position = vPosition.xyz;
	p.toEye = -normalize(p.position * gl_FragCoord.w);
#ifdef POINTS
	p.face = p.normal = p.toEye;
#else
	// The face's own normal points at the eye, which tells the side that is seen.
	// It also stands in for vertices that have no normal.
	vec3 alongX = dFdx(p.position) * gl_FragCoord.w, alongY = dFdy(p.position) * gl_FragCoord.w;
	p.face = normalize(cross(alongX, alongY));
#ifdef NORMALS
	float side = dot(vNormal, p.face) < 0.0 ? -1.0 : 1.0;
	p.normal = normalize(vNormal * side + p.face * max(0.0, 0.8 - dot(vNormal, vNormal)));
#else
	float side = gl_FrontFacing ? 1.0 : -1.0;
	p.normal = p.face;
#endif
#ifdef BUMPY
	p.normal = bend(p.normal * side, alongX, alongY) * side;
#endif
#endif
	return p;
}

vec4 baseColor() {
	vec4 color = vec4(vColor.rgb, TINT.a);
#ifdef PAINTED
	color.a *= vAlpha;
#endif
#ifdef COLOR_MAP
	color *= texture(colorMap, place(0));
#endif
#ifdef OPACITY_MAP
	color.a *= number(opacityMap, 1);
#endif
#ifdef CUSTOM_SURFACE
	Point p = orient();
	vec2 finish = ownFinish();
	custom = Surface(vUV, toShown(color.rgb), color.a, vec3(0.0), finish.x, finish.y, p.normal, eye.xyz + p.position, vLocal, p.toEye, vData);
	run(custom);
	color = vec4(fromShown(custom.color), discarded ? 0.0 : clamp(custom.alpha, 0.0, 1.0));
#endif
	return color;
}

#ifndef UNLIT
// describe returns the point that the pixel shows, and leaves of its colour the part that is scattered.
Point describe(inout vec3 color) {
	Point p = orient();
#ifdef CUSTOM_SURFACE
	p.normal = normalize(custom.normal + p.normal * 1e-6);
#endif
	p.occlusion = 1.0;
#ifdef OCCLUSION_MAP
	p.occlusion += OCCLUSION * (number(occlusionMap, 4) - 1.0);
#endif
	p.specular = SPECULAR;
#ifdef METAL_ROUGH
#ifdef CUSTOM_SURFACE
	vec2 finish = clamp(vec2(custom.metal, custom.rough), 0.0, 1.0);
#else
	vec2 finish = ownFinish();
#endif
	p.specular = mix(p.specular, color, finish.x);
	p.rough = finish.y;
	color *= 1.0 - finish.x;
#else
	p.rough = GLOSS;
#ifdef SPECULAR_MAP
	p.specular *= texture(specularMap, place(5)).rgb;
#endif
#ifdef GLOSS_MAP
	p.rough *= number(glossMap, 6);
#endif
#ifdef SPECULAR_GLOSS
	p.rough = 1.0 - p.rough;
	color *= 1.0 - max(p.specular.r, max(p.specular.g, p.specular.b));
#endif
#endif
#ifdef PHYSICAL
	p.rough = clamp(p.rough, 0.05, 1.0); // a perfect mirror would show no lamp
#endif
	return p;
}
#endif

// shade returns the light that leaves for the eye, and the share of that from behind which passes.
vec3 shade(vec3 color, out vec3 passing) {
	vec3 given = EMISSIVE;
#ifdef EMISSIVE_MAP
	given *= texture(emissiveMap, place(2)).rgb;
#endif
	given += color * vPosition.w;
#ifdef CUSTOM_SURFACE
	given += fromShown(custom.glow);
#endif
	passing = vec3(0.0);
#ifdef UNLIT
	return given + color;
#else
	Point p = describe(color);
#ifdef TRANSMITTING
	float share = TRANSMISSION;
#ifdef TRANSMISSION_MAP
	share *= number(transmissionMap, 7);
#endif
	passing = color * share * max(1.0 - reflectance(p), 0.0);
	color *= 1.0 - share;
#ifdef FROSTED
	// Rough glass shows a blurred picture of the opaque world in place of what is right behind it.
	float frost = smoothstep(0.05, 0.2, p.rough), blur = log2(1.0 + screen.y * 0.25 * p.rough * p.rough);
	vec2 at = gl_FragCoord.xy / screen.xy, apart = exp2(blur) * vec2(0.5, 0.25) / screen.xy;
	vec3 blurred = textureLod(backdrop, at + apart, blur).rgb + textureLod(backdrop, at - apart, blur).rgb;
	apart = exp2(blur) * vec2(-0.25, 0.5) / screen.xy;
	blurred += textureLod(backdrop, at + apart, blur).rgb + textureLod(backdrop, at - apart, blur).rgb;
	given += passing * blurred * (0.25 * frost);
	passing *= 1.0 - frost;
#endif
#endif
	Light lit = light(p);
	return given + color * lit.diffuse + lit.specular;
#endif
}

// throughFog is fromLight with the fog, which is mixed in screen values. It lies only on the share that covers.
vec3 throughFog(vec3 c, vec3 covers) {
#if defined(FOGGED) && defined(ADDITIVE)
	return fromLight(c) * clearness(vPosition.xyz);
#elif defined(FOGGED)
	float left = clearness(vPosition.xyz);
	vec3 shown = fromScreen(mix(fogColor.rgb, toSRGB(c), left));
#ifdef LINEAR
	shown += fromLight(c - 1.0) * left;
#endif
#ifdef TRANSMITTING
	shown = mix(fromLight(c) * left, shown, covers);
#endif
	return shown;
#else
	return fromLight(c);
#endif
}

void main() {
	vec4 color = baseColor();
	float opacity = vColor.a * max(color.a, FLOOR);
	bool absent = inOtherLayer();
#ifdef CUTOUT
	absent = maskedOut(color.a) || absent;
#endif
#ifdef POINTS
	absent = absent || vSize > 3.0 && length(gl_PointCoord - 0.5) > 0.5;
#endif

#if defined(PROBING)
	result = vec4(1.0, 0.0, 0.0, 0.0);
#ifdef REPORTS_FUEL
	result.y = vRanOut;
#endif
#ifdef CUSTOM_SURFACE
	result.y += float(ranOut());
#endif
	return;
#elif defined(CASTING)
#ifdef CUTOUT
	// What lets light through covers only some texels in each four, which the taps blend.
	ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
	absent = absent || opacity * (1.0 - 0.75 * TRANSMISSION) < (float(2 * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0;
#endif
#elif defined(DEPTH_ONLY)
	absent = absent || opacity < 0.004;
	gl_FragDepth = depth();
#else
	vec3 passing, leaving = shade(color.rgb, passing);
	result = vec4(throughFog(leaving, 1.0 - passing), 1.0) * opacity;
#ifdef ADDITIVE
	result.a = 0.0;
#endif
#ifdef TRANSMITTING
	passed = 1.0 - opacity * (1.0 - vec4(passing, 0.0));
#endif
#ifndef CLIP_CONTROL
	gl_FragDepth = ownDepth();
#endif
#endif

	// This comes last, since derivatives need the pixels around.
#if defined(CUTOUT) || defined(POINTS) || defined(PEELED) || defined(DEPTH_ONLY)
	if (absent) discard;
#endif
}
