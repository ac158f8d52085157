// Turns the stage's light into the values that the screen shows.
in vec2 corner;
out vec4 result;

uniform sampler2D colorMap;

void main() { result = vec4(toSRGB(texelFetch(colorMap, ivec2(gl_FragCoord.xy), 0).rgb), 1.0); }
