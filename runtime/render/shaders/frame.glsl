// Shared by every stage of the world's programs. Positions are along the world's
// axes but relative to the eye, which keeps them precise far from the origin.

const float PI = 3.14159265;

struct Lamp {
	vec4 place; // w is 1 for a point, 0 for a direction
	vec4 color; // w is 1 over the square of the range, or 0
	vec4 cone;  // times the way to the lamp, plus w, is 0 at the edge of a spot and 1 within
};

layout(std140) uniform Frame {
	mat4 view;
	mat4 shadowMatrix[2];
	vec4 lens;     // x and y scale, near plane, pixels in a canvas unit
	vec4 screen;   // width, height, number of lamps, number of shadow maps
	vec4 ambient;  // w is how much more comes from above
	vec4 sunDirection, sunColor;
	vec4 highlightDirection; // the sun's, but beside the headlight, whose highlight would hide what is looked at
	vec4 environmentColor;   // multiplies the environment; w is the mipmap that the sky shows
	vec4 fogColor;
	vec4 fogShape; // start, 1/length, type
	vec4 shadowTexel;
	vec4 skyTop, skyHorizon, skyBottom;
	vec4 eye; // w is 1 if Z is up
	vec4 samplePlaces[4]; // from the centre of a pixel
	Lamp lamps[32];
};

// Depth is near/distance: in floating point that is equally precise at any distance.
vec4 project(vec3 seen) {
#ifdef CLIP_CONTROL
	return vec4(seen.xy * lens.xy, lens.z, -seen.z);
#else
	return vec4(seen.xy * lens.xy, 2.0 * lens.z + seen.z, -seen.z);
#endif
}

vec3 toLinear(vec3 c) {
	return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

// toSRGB is within a tenth of a level of the standard's curve, at less cost than pow.
vec3 toSRGB(vec3 c) {
	c = clamp(c, 0.0, 1.0);
	vec3 t = sqrt(sqrt(c));
	vec3 curve = -0.064412 + t * (0.195459 + t * (1.121853 + t * (-0.331755 + t * 0.078856)));
	return mix(curve, c * 12.92, lessThan(c, vec3(0.0031308)));
}

// These give what the stage stores for an amount of light, and for a colour on the screen.
#ifdef LINEAR
vec3 fromLight(vec3 c) { return clamp(c, 0.0, 65000.0); }
vec3 fromScreen(vec3 c) { return toLinear(c); }
#else
vec3 fromLight(vec3 c) { return toSRGB(c); }
vec3 fromScreen(vec3 c) { return c; }
#endif

// withYUp gives a direction of the world with Y up.
vec3 withYUp(vec3 d) { return mix(d, vec3(d.x, d.z, -d.y), eye.w); }

vec3 ambientOn(vec3 normal) { return ambient.rgb * (1.0 + ambient.w * mix(normal.y, normal.z, eye.w)); }

// clearness is how much of a point the fog leaves visible.
float clearness(vec3 position) {
	float t = max(0.0, length(position) - fogShape.x) * fogShape.y;
	return fogShape.z == 0.0 ? max(0.0, 1.0 - t) : exp(-5.545 * (fogShape.z == 1.0 ? t : t * t));
}

// panorama gives the place of a direction in a picture of all directions.
vec2 panorama(vec3 d) { return vec2(atan(d.z, d.x + 1e-20) / (2.0 * PI) + 0.5, acos(clamp(d.y, -1.0, 1.0)) / PI); }
