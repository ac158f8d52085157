// Works out where a particle is from how it was born. Each has six vertices: a square, or
// for a ribbon the strip from it to the next. The fields are those of scene.Particle and ParticleKind.
uniform samplerBuffer particles;
// swarm has its first and last particles.
uniform ivec4 swarm;
uniform vec4 kind[5], curves[8], colors[8];
#define GRAVITY kind[0].xyz
#define DRAG kind[0].w
#define SWAY kind[1].x
#define TWINKLE kind[1].y
#define STREAK kind[1].z
#define SPIN kind[1].w
#define HEAT kind[2].x
#define SOOT kind[2].y
#define GRAY kind[2].z
#define MOTTLE kind[2].w
#define FADE_IN kind[3].x
#define FADE_OUT kind[3].y
#define BRIGHT kind[3].z
#define NOW kind[3].w
// KEYS counts those of the size, the opacity and the glow in curves, and the colors.
#define KEYS kind[4]

out vec2 corner;
out vec4 premultiplied;

struct Particle {
	vec3 position, velocity, color;
	float age, life, size, phase;
};

Particle particle(int i) {
	vec4 place = texelFetch(particles, 3 * i), motion = texelFetch(particles, 3 * i + 1), look = texelFetch(particles, 3 * i + 2);
	float age = NOW - place.w + (NOW < place.w ? 4096.0 : 0.0), lost = DRAG * age;
	float coast = lost < 0.01 ? age * (1.0 - lost / 2.0) : (1.0 - exp(-lost)) / DRAG, fall = lost < 0.01 ? age * age / 2.0 : (age - coast) / DRAG;
	vec3 pull = mix(GRAVITY, GRAVITY.xzy * vec3(1.0, -1.0, 1.0), eye.w) * look.z, p = place.xyz - eye.xyz + motion.xyz * coast + pull * fall;
	const vec2 rates = vec2(2.3, 1.7);
	vec2 phases = look.w * vec2(1.0, 3.0);
	p.xz += SWAY * look.z * (sin(rates * age + phases) - sin(phases) - rates * cos(phases) * coast * exp(-age)) / (rates * sqrt(rates * rates + DRAG * DRAG));
	vec3 color = vec3(ivec3(look.x) >> ivec3(16, 8, 0) & 255) / 255.0;
	return Particle(p, motion.xyz * exp(-lost) + pull * coast, color, age, motion.w, look.y, look.w);
}

#define ALONG(curve, keys, t) mix(curve[int(t * (keys - 1.0))], curve[min(int(t * (keys - 1.0)) + 1, 7)], fract(t * (keys - 1.0)))

// shade returns the colour at the share t of a life. Heat brightens the stronger channels first,
// so that orange passes through yellow to white.
vec3 shade(Particle p, float t) {
	float heat = HEAT * (1.0 - t) * (1.0 - t), light = (1.0 - SOOT * t * t) * (1.0 - MOTTLE * p.phase / (2.0 * PI));
	vec3 c = mix(p.color * ALONG(colors, KEYS.w, t).rgb, vec3(0.275), GRAY);
	return mix(min(c * (1.0 + 1.2 * heat), 1.0), vec3(1.0), 0.6 * heat * heat) * light;
}

void main() {
	int index = gl_VertexID / 6, vertex = gl_VertexID - 6 * index;
	corner = vec2(ivec2(22, 52) >> vertex & 1) * 2.0 - 1.0;
#ifdef RIBBON
	index = min(index + int(corner.x > 0.0), swarm.y);
#endif
	Particle p = particle(index);
	float t = min(p.age / p.life, 1.0), radius = 0.5 * p.size * ALONG(curves, KEYS.x, t).x;
	radius *= 1.0 - TWINKLE * (0.5 + 0.5 * sin(14.0 * p.age + 5.0 * p.phase));
	vec3 seen = mat3(view) * p.position;
#ifdef RIBBON
	vec3 along = mat3(view) * (particle(min(index + 1, swarm.y)).position - particle(max(index - 1, swarm.x)).position), side = cross(seen, along);
	seen += side * (inversesqrt(max(dot(side, side), 1e-30)) * radius * corner.y);
#ifdef COLOR_MAP
	corner.x = 1.0 - 2.0 * t;
#else
	corner.x = 0.0;
#endif
#else
	// A streak never reaches back past the birth.
	vec3 moved = mat3(view) * p.velocity * min(STREAK, p.age);
	vec2 way = moved.xy - seen.xy * (moved.z / min(seen.z, -1e-20));
	float tail = min(length(way), 12.0 * radius), angle = SPIN == 0.0 ? 0.0 : 7.0 * p.phase + SPIN * p.age * (p.phase / PI - 1.0);
	vec2 right = tail > 0.0 ? normalize(way) : vec2(cos(angle), sin(angle));
	seen.xy += right * (corner.x * radius + min(corner.x, 0.0) * tail) + vec2(-right.y, right.x) * (corner.y * radius);
	if (t >= 1.0) seen = vec3(0.0, 0.0, 1.0);
#endif
	gl_Position = project(seen);

	float opacity = ALONG(curves, KEYS.y, t).y * min(1.0, (1.0 - t) / max(FADE_OUT, 1e-6)) * (t < FADE_IN ? t / FADE_IN : 1.0);
	// The part that covers takes the fog's colour. The part that glows only fades.
	float covers = 1.0 - ALONG(curves, KEYS.z, t).z;
	premultiplied = vec4(fromScreen(mix(fogColor.rgb * covers, shade(p, t), clearness(p.position))), covers) * opacity;
#ifdef LINEAR
	premultiplied.rgb *= 1.0 + BRIGHT;
#else
	premultiplied.rgb *= pow(1.0 + BRIGHT, 1.0 / 2.2);
#endif
}
