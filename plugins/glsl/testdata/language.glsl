// Each column of the picture shows another part of the language. It is valid GLSL ES 3.00.
precision highp float;
#define SQUARE(x) ((x) * (x))
#define APPLY(f, x) f(x)
#define COUNT 2 + 1
#if defined(GL_ES) && COUNT > 2 && !defined NOTHING
#define PICK 0.25
#elif 1
#define PICK 0.5
#else
#error wrong
#endif

struct Ray { vec3 from, way; float reach[2]; };
const int N = max(COUNT, int(2.5));
const float weights[] = float[](0.1, 0.2, 0.4);
const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
float total = 0.125;

float later(float);
float twice(float x) { return 2.0 * x; }
vec2 twice(const in vec2 x) { return x + x; }
void split(in highp float x, out float whole, inout float rest) { rest += modf(x, whole); }
float[N] ramp(float x) { return float[N](x, x * x, 1. - x); }
vec4 look(sampler2D s, vec2 at) { return texture(s, at); }
uint scramble(uvec2 v) { v = v * 1664525u + 0x3C6EF35Fu; v.x ^= v.y >> 16; return v.x * 2654435761u; }

vec3 part(int which, float y) {
	vec3 c = vec3(0);
	switch (which) {
	case 0:
		float ab;
		ab = APPLY(SQUARE, y + PICK);
		c.r = ab;
	case 1:
		c.gb = twice(vec2(y, later(y))) * turn;
		break;
	case N - 1: {
		Ray r = Ray(vec3(y), vec3(0, 1, 0), float[2](y, .5f));
		Ray s = r;
		s.reach[int(y * 1.9)] *= 0.5;
		return r == s ? r.way : vec3(s.reach[0], s.reach[1], float(s.reach.length()) / 4.);
	}
	case 3:
		for (int i = 0; i < weights.length(); ++i) total += weights[i] * ramp(y)[i];
		return vec3(total);
	case 4: {
		int n = int(y * 40.), steps = 0;
		while (n > 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; if (++steps > 60) break; }
		do { steps -= 7; if (steps == 3) continue; c.g += .1; } while (steps > 0);
		ivec2 q = ivec2(-17, 23);
		q /= int(y * 5.) + 1;
		return c + vec3(q, -q.x) / 30.;
	}
	case 5:
		return vec3(uvec3(scramble(uvec2(y * 64., 017))) >> uvec3(0, 8, 16) & 255u) / 255.;
	case 6: {
		float whole, rest = 0.1;
		split(y * 5., whole, rest);
		return mix(vec3(whole / 5., rest, 0), vec3(1), bvec3(y > .5 ^^ y > .7, false, any(lessThan(vec2(y), vec2(.2, .1)))));
	}
	case 7: {
		mat3x2 m = outerProduct(vec2(y, 1), vec3(.2, .4, .6));
		m[1].y = determinant(inverse(mat2(2)));
		return (vec2(.5) * m + transpose(m) * vec2(.1) + mat3(mat4(y))[2]).zxy;
	}
	case 8:
		return vec3(unpackHalf2x16(packHalf2x16(vec2(y, -y * 1e2))) * vec2(1, -1e-2), unpackSnorm2x16(packSnorm2x16(vec2(0, -y))).y + 1.);
	default:
		c.r = (c.g = y, c.b++, c.g * 5e-1);
	}
	return c;
}

float later(float x) { return twice(x) / 3.; }

void mainImage(out vec4 color, in vec2 at) {
	color = vec4(part(int(at.x * 10. / iResolution.x), at.y / iResolution.y), 1);
}
