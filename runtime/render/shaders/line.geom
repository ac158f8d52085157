// Widens a line into a quad, since core OpenGL has only thin ones.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in vec4 endPosition[], endColor[];
in float endSize[];
out vec4 vPosition, vColor;
out float vSize;
#ifdef PAINTED
in float endAlpha[];
out float vAlpha;
#endif

// clip narrows span to where a quantity that goes from a to b is not negative.
void clip(inout vec2 span, float a, float b) {
	if (a < 0.0) span.x = b < 0.0 ? 2.0 : max(span.x, a / (a - b));
	else if (b < 0.0) span.y = min(span.y, a / (a - b));
}

void main() {
	vec4 a = gl_in[0].gl_Position, b = gl_in[1].gl_Position;
	vec2 span = vec2(0.0, 1.0);
	clip(span, a.w - 2.0 * lens.z, b.w - 2.0 * lens.z);
	for (int i = 0; i < 2; i++) {
		clip(span, 1.5 * a.w - a[i], 1.5 * b.w - b[i]);
		clip(span, 1.5 * a.w + a[i], 1.5 * b.w + b[i]);
	}
	if (span.x >= span.y) return;
	vec4 first = mix(a, b, span.x), last = mix(a, b, span.y);
	vec2 along = normalize((last.xy / last.w - first.xy / first.w) * screen.xy);
	vec2 side = vec2(-along.y, along.x) * endSize[0] / screen.xy;
	for (int i = 0; i < 4; i++) {
		float t = i < 2 ? span.x : span.y;
		vec4 p = i < 2 ? first : last;
		gl_Position = vec4(p.xy + side * p.w * (i % 2 == 0 ? 1.0 : -1.0), p.zw);
		vPosition = mix(endPosition[0], endPosition[1], t);
		vColor = mix(endColor[0], endColor[1], t);
		vSize = endSize[0];
#ifdef PAINTED
		vAlpha = mix(endAlpha[0], endAlpha[1], t);
#endif
		EmitVertex();
	}
}
