// Copies a picture upside down.
in vec2 corner;
out vec4 result;

uniform sampler2D colorMap;

void main() { result = texelFetch(colorMap, ivec2(gl_FragCoord.x, float(textureSize(colorMap, 0).y) - gl_FragCoord.y), 0); }
