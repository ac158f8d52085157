// Rectangles are x, y, width and height, in pixels from the top left.
layout(location = 0) in vec4 shape;
layout(location = 1) in vec4 visible;
layout(location = 2) in vec4 glyph;
layout(location = 3) in vec2 radiusAndStroke;
layout(location = 4) in vec4 paint;

uniform vec4 size;

out vec2 fromMiddle, uv;
flat out vec4 color;
flat out vec4 box; // half the size, radius, stroke
flat out float masked;

void main() {
	vec2 at = visible.xy + visible.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
	gl_Position = vec4((at / size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
	fromMiddle = at - shape.xy - shape.zw * 0.5;
	uv = (at - shape.xy) / shape.zw;
#ifndef COLOR_MAP
	uv = glyph.xy + uv * glyph.zw;
#endif
	color = paint;
	box = vec4(shape.zw * 0.5, radiusAndStroke);
	masked = glyph.z;
}
