layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 paint;
layout(location = 10) in vec2 uv2;
layout(location = 11) in vec4 tangent;
// An instance has its three axes, each with one coordinate of its position.
layout(location = 4) in vec4 axisX;
layout(location = 5) in vec4 axisY;
layout(location = 6) in vec4 axisZ;
layout(location = 7) in vec4 color;
layout(location = 8) in vec4 look; // glow, size, metal, rough

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-37)); }

// Cofactors turn a normal rightly under any scale, even a zero one. A mirror reverses it.
mat3 cofactors(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }
