// Darkens a picture's corners, and lays a colour over it.
in vec2 corner;
out vec4 result;

// veil has the colour, times its alpha, and then the vignette's strength.
uniform vec4 veil[2];

void main() { result = veil[0] + vec4(0.0, 0.0, 0.0, (1.0 - veil[0].a) * veil[1].x * smoothstep(0.45, 1.42, length(corner))); }
