// Without clip control the driver rounds depth too coarsely, so fragment shaders write their own.

// ownDepth is that of a place which the primitive covers. With several samples, a pixel's centre
// may lie far outside a steep triangle, and so in front of anything.
float ownDepth() {
	float w = gl_FragCoord.w;
	vec2 slope = vec2(dFdx(w), dFdy(w));
	int covered = gl_SampleMaskIn[0] & 15;
	return lens.z * (covered == 15 ? w : w + dot(slope, samplePlaces[max(findLSB(covered), 0)].xy));
}
