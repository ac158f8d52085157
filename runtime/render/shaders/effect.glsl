// What a world's shader relies on. Its text, from package glsl, follows ours and defines run.

struct Vertex { vec3 position, normal; vec2 uv; vec4 color; vec3 origin; vec4 data; };
struct Surface { vec2 uv; vec3 color; float alpha; vec3 glow; float metal, rough; vec3 normal, position, local, toEye; vec4 data; };

uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec4 given[8];
#define iResolution given[0].xyz
#define iTime given[1].x
#define iTimeDelta given[1].y
#define iFrame int(given[1].z)
#define iFrameRate (1.0 / max(iTimeDelta, 1e-4))
#define iMouse given[2]
#define iDate given[3]
#define iSampleRate 44100.0
#define iChannelResolution vec3[4](given[4].xyz, given[5].xyz, given[6].xyz, given[7].xyz)
#define iChannelTime float[4](iTime, iTime, iTime, iTime)

// Loops take fuel, and make it negative if there is too little.
int fuel = int(given[0].w);
bool discarded = false;

bool ranOut() { return fuel < 0 && !discarded; }

// The colours of a world's shader are those of the screen, and may be brighter than white.
vec3 toShown(vec3 c) { return mix(1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308))); }
vec3 fromShown(vec3 c) { return toLinear(min(max(c, 0.0), 100.0)); }
