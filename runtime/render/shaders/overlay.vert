// Rectangles are x, y, width and height, in pixels from the top left.
layout(location = 0) in vec4 shape;
layout(location = 1) in vec4 visible;
layout(location = 2) in vec4 glyph;
layout(location = 3) in vec3 form; // radius, stroke, corners
layout(location = 4) in vec4 paint;

uniform vec4 size;

out vec2 fromMiddle, uv;
flat out vec4 color;
flat out vec4 box; // half the size, radius, stroke
flat out float masked;
flat out vec4 bounds; // least and greatest gl_FragCoord

void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), at = visible.xy + visible.zw * corner;
	fromMiddle = at - shape.xy - shape.zw * 0.5;
	uv = (at - shape.xy) / shape.zw;
#ifndef COLOR_MAP
	uv = glyph.xy + uv * glyph.zw;
#endif
	color = paint;
	box = vec4(shape.zw * 0.5, form.xy);
	masked = glyph.z;
	if (form.z == 2.0) {
		// A line is a rounded rectangle that is turned.
		vec2 way = shape.zw - shape.xy, along = normalize(way + vec2(1e-6, 0.0));
		box = vec4(length(way) / 2.0 + form.x, form.x, form.x, 0.0);
		fromMiddle = (box.xy + 1.0) * (corner * 2.0 - 1.0);
		at = shape.xy + way / 2.0 + along * fromMiddle.x + vec2(-along.y, along.x) * fromMiddle.y;
	} else if (form.z == 3.0) {
		at = gl_VertexID == 0 ? shape.xy : gl_VertexID == 1 ? shape.zw : glyph.xy;
		box = vec4(1.0, 1.0, 0.0, 0.0);
		fromMiddle = vec2(0.0);
	}
	bounds = vec4(visible.x, size.y - visible.y - visible.w, visible.x + visible.z, size.y - visible.y);
	gl_Position = vec4((at / size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
