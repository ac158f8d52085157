// Morphs and skins a vertex, as scene.Posture does.

layout(location = 12) in uvec4 joints;
layout(location = 13) in vec4 weights;
layout(location = 14) in int numberInPiece;
// postureStart is the instance's first texel in postures.
layout(location = 9) in int postureStart;

// A posture has three rows for each joint, and then the morph targets that are in use,
// each as its number and weight. For each vertex of a piece, targets has two texels a target.
uniform sampler2D postures, targets;
// piece has the texels of its first joint and weight, its number of targets, and their first texel.
uniform ivec4 piece;

vec4 item(sampler2D list, int i) { return texelFetch(list, ivec2(i & 8191, i >> 13), 0); }

mat3x4 joint(uint number) {
	int i = postureStart + piece.x + 3 * int(number);
	return mat3x4(item(postures, i), item(postures, i + 1), item(postures, i + 2));
}

// pose morphs a vertex, and returns the rows of the matrix that then moves it.
mat3x4 pose(inout vec3 p, inout vec3 n) {
#ifdef MORPHED
	for (int k = 0; k < piece.z; k++) {
		vec2 target = item(postures, postureStart + piece.y + k).xy;
		if (target.y == 0.0) break;
		int i = piece.w + 2 * (numberInPiece * piece.z + int(target.x));
		p += target.y * item(targets, i).xyz;
		n += target.y * item(targets, i + 1).xyz;
	}
#endif
#ifdef SKINNED
	mat3x4 rows = weights.x * joint(joints.x) + weights.y * joint(joints.y);
#ifdef FOUR_JOINTS
	rows += weights.z * joint(joints.z) + weights.w * joint(joints.w);
#endif
	return rows;
#else
	return joint(0u);
#endif
}
