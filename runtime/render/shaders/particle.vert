layout(location = 4) in vec4 axisX;
layout(location = 5) in vec4 axisY;
layout(location = 6) in vec4 axisZ;
layout(location = 7) in vec4 color;
layout(location = 8) in vec4 look;

out vec2 corner;
out vec4 premultiplied;

void main() {
	vec3 p = vec3(axisX.w, axisY.w, axisZ.w);
	corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
	gl_Position = project(mat3(view) * p + vec3(corner * look.y * 0.5, 0.0));
	// The part that covers takes the fog's colour. The part that glows only fades.
	float covers = 1.0 - look.x, left = clearness(p);
	premultiplied = vec4(fromScreen(mix(fogColor.rgb * covers, color.rgb, left)), covers) * color.a;
}
