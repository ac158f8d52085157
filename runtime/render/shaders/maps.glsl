// Reads a material's maps. The numbers are those of the slots in material.go.

uniform sampler2D colorMap, opacityMap, emissiveMap, normalMap, occlusionMap, specularMap, glossMap, transmissionMap;
// Each slot has the two rows of its transform, with the set of UVs after the first, and a mask for its channel.
uniform vec4 slots[24];

#ifdef MAPPED
// place returns where a slot's picture is read. Its top row comes first.
vec2 place(int slot) {
	vec2 at = vUV;
#ifdef SECOND_UVS
	at = mix(at, vUV2, slots[3 * slot].w);
#endif
#ifdef TRANSFORMED
	at = vec2(dot(slots[3 * slot].xyz, vec3(at, 1.0)), dot(slots[3 * slot + 1].xyz, vec3(at, 1.0)));
#endif
	return vec2(at.x, 1.0 - at.y);
}

float number(sampler2D map, int slot, vec2 at) { return dot(texture(map, at), slots[3 * slot + 2]); }
float number(sampler2D map, int slot) { return number(map, slot, place(slot)); }
#endif

#ifdef COVERAGE_MAP
// Far away a pixel holds many texels, whose mean alpha says nothing of how many pass the cutoff.
// The coverage map has that share, and so many of the pixels are kept.
bool maskedOut(float alpha) {
	vec2 at = place(0), texels = at * vec2(textureSize(colorMap, 0));
	float share = texture(opacityMap, at).r, span = max(length(dFdx(texels)), length(dFdy(texels)));
	float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
	// At the edge of a large shape the share changes quickly, and noise would fray it.
	float threshold = 0.5 + noise * 0.98 * clamp(1.5 - 2.0 * fwidth(share), 0.0, 1.0);
	return span < 1.5 ? alpha < CUTOFF : share < threshold;
}
#else
bool maskedOut(float alpha) { return alpha < CUTOFF; }
#endif

#ifdef BUMPY
// bend turns the normal n of a surface's front by its normal map or bump map.
vec3 bend(vec3 n, vec3 alongX, vec3 alongY) {
	vec2 at = place(3), atX = dFdx(at), atY = dFdy(at);
#ifdef NORMAL_MAP
	vec3 bent = texture(normalMap, at).xyz * 2.0 - 1.0;
#else
	vec2 texel = 1.0 / vec2(textureSize(normalMap, 0)), reach = max(texel, abs(atX) + abs(atY));
	vec2 across = vec2(reach.x, 0.0), down = vec2(0.0, reach.y);
	vec2 fall = vec2(number(normalMap, 3, at - across) - number(normalMap, 3, at + across),
		number(normalMap, 3, at + down) - number(normalMap, 3, at - down));
	vec3 bent = vec3(fall * texel / reach * 2.0, 1.0);
#endif
	// These are the ways in which the picture's right and top lie on the surface.
	float turn = atX.x * atY.y - atX.y * atY.x < 0.0 ? -1.0 : 1.0;
	vec3 right = (alongX * atY.y - alongY * atX.y) * turn, up = (alongX * atY.x - alongY * atX.x) * turn;
	right -= n * dot(n, right);
	right *= inversesqrt(max(dot(right, right), 1e-37));
	up = cross(n, right) * (dot(cross(n, right), up) < 0.0 ? -1.0 : 1.0);
#ifdef TANGENTS
	if (dot(vTangent.xyz, vTangent.xyz) > 0.01) {
		right = normalize(vTangent.xyz);
		up = cross(n, right) * vTangent.w;
	}
#endif
	return normalize((right * bent.x + up * bent.y) * BUMP_SCALE + n * max(bent.z, 1e-3));
}
#endif
