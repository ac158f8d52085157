// Lights a point. A white light of strength 1 gives a matte face that is square to it its own colour.

#ifdef SHADOWED
#include shadow.glsl
#endif

// Point is all that decides how a point answers light.
struct Point {
	vec3 position, normal, face, toEye;
	// specular is the share that is reflected straight back.
	vec3 specular;
	// rough is Phong's exponent for that shading.
	float rough, occlusion;
};

// Light is what falls on a point, and what it reflects to the eye.
struct Light {
	vec3 diffuse, specular;
};

#ifdef PANORAMA
uniform samplerCube environmentMap;

// surroundings returns the light from about a direction. At a roughness of 1 that is a whole hemisphere's.
vec3 surroundings(vec3 d, float rough) {
	// A small, curved mirror shows many texels in each pixel.
	float level = max(5.0 * sqrt(rough), min(log2(length(fwidth(d)) * 128.0 + 1e-6), 3.0));
	return textureLod(environmentMap, d, level).rgb * environmentColor.rgb;
}
#else
// Each lamp is round, with its edge at 1 - size in cosine. Blurring keeps its sum.
float softboxes(vec3 d, float blur) {
	const float size = 0.04;
	const mat3 places = mat3(-0.5, 0.65, 0.572, 0.81, 0.3, 0.504, 0.1, 0.5, -0.86);
	float inner = max(0.9 * size - blur, 0.0), outer = 1.1 * size + 1.5 * blur, scale = 1.0 / (outer * outer - inner * inner);
	vec3 t = clamp((d * places + (outer - 1.0)) * ((outer + inner) * scale), 0.0, 1.0);
	return dot(t * t * (3.0 - 2.0 * t), vec3(6.2, 2.5, 4.0)) * (2.0 * size * (outer - inner) * scale);
}

// The built-in environment is a studio: a light ceiling, a dark floor and three lamps.
vec3 surroundings(vec3 d, float rough) {
	float above = smoothstep(-1.0, 1.0, d.y / (0.04 + 1.3 * rough * rough));
	return environmentColor.rgb * (mix(0.12, 0.5, above) + 0.08 * d.y + softboxes(d, rough * rough * rough));
}
#endif

// highlight returns the share of a light that a point reflects to the eye.
vec3 highlight(Point p, vec3 toLight) {
	vec3 halfway = normalize(toLight + p.toEye + p.normal * 1e-6);
	float nl = max(dot(p.normal, toLight), 0.0), nh = clamp(dot(p.normal, halfway), 1e-4, 1.0);
#if defined(PHYSICAL)
	// GGX, Smith's correlated masking and Schlick's Fresnel term, as in the glTF specification.
	float a2 = p.rough * p.rough * p.rough * p.rough, nv = max(dot(p.normal, p.toEye), 1e-4);
	float d = nh * nh * a2 + (1.0 - nh * nh), f = 1.0 - max(dot(p.toEye, halfway), 0.0);
	float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
	return mix(p.specular, vec3(1.0), f * f * f * f * f) * (nl * 0.5 * a2 / max(d * d * masking, 1e-12));
#elif defined(PHONG)
	return p.specular * (nl * (p.rough * 0.125 + 0.25) * pow(nh, p.rough));
#else
	return vec3(0.0);
#endif
}

// reflectance returns the share of an even surrounding that a point reflects. It is
// Karis's fit for one bounce, with Fdez-Agüera's sum for the later ones.
vec3 reflectance(Point p) {
	vec4 r = p.rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
	vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * max(dot(p.normal, p.toEye), 0.0))) * r.x + r.y) + r.zw;
	vec3 mean = p.specular + (1.0 - p.specular) / 21.0;
	return max(p.specular * fit.x + fit.y, 0.0) / (1.0 - (1.0 - fit.x - fit.y) * mean);
}

Light light(Point p) {
	vec3 sun = sunColor.rgb, around = ambientOn(p.normal);
#ifdef SHADOWED
	sun *= sunlight(p.position, p.face);
#endif
#ifdef SURROUNDED
	around += surroundings(withYUp(p.normal), 1.0);
#endif
	Light sum = Light(around * p.occlusion + sun * max(0.0, dot(p.normal, sunDirection.xyz)), vec3(0.0));
#if defined(PHYSICAL) || defined(PHONG)
	sum.specular = sun * highlight(p, highlightDirection.xyz);
#endif
#ifdef PHYSICAL
	// The reflection of a rough surface leans towards its normal.
	vec3 mirrored = normalize(mix(reflect(-p.toEye, p.normal), p.normal, p.rough * p.rough));
	sum.specular += surroundings(withYUp(mirrored), p.rough) * reflectance(p) * p.occlusion;
#endif
#ifdef LAMPS
	for (int i = 0; i < int(screen.z); i++) {
		vec3 to = lamps[i].place.xyz - p.position * lamps[i].place.w;
		float squared = max(dot(to, to), 1e-30), left = max(0.0, 1.0 - squared * lamps[i].color.w);
		to *= inversesqrt(squared);
#ifdef SPOTS
		left *= clamp(dot(lamps[i].cone, vec4(to, 1.0)), 0.0, 1.0);
#endif
		vec3 color = lamps[i].color.rgb * (left * left);
		sum.diffuse += color * max(0.0, dot(p.normal, to));
#if defined(PHYSICAL) || defined(PHONG)
		sum.specular += color * highlight(p, to);
#endif
	}
#endif
	return sum;
}
