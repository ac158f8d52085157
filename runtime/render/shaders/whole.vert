// One triangle over the whole target, behind everything.
out vec2 corner;

void main() {
	corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
#ifdef CLIP_CONTROL
	gl_Position = vec4(corner, 0.0, 1.0);
#else
	gl_Position = vec4(corner, -1.0, 1.0);
#endif
}
