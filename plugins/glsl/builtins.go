package glsl

import (
	"fmt"
	"strings"
	"sync"
)

// signatures lists the built-in functions of GLSL ES 3.00 that take no sampler but sampler2D.
// Each line has names, a colon, and overloads that start with their results.
// F, I, U and B are a scalar or a vector, all of one size. FV and the like are never scalars,
// and M is a matrix, whose transpose is T, whose column is C and whose row is R.
const signatures = `
radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh: F F
exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract normalize dFdx dFdy fwidth: F F
atan pow mod min max step reflect: F F F
abs sign: I I
mod min max: F F float
min max: I I I, I I int, U U U, U U uint
modf: F F out
clamp: F F F F, F F float float, I I I I, I I int int, U U U U, U U uint uint
mix: F F F F, F F F float, F F F B
step: F float F
smoothstep: F F F F, F float float F
faceforward: F F F F
refract: F F F float
isnan isinf: B F
floatBitsToInt: I F
floatBitsToUint: U F
intBitsToFloat: F I
uintBitsToFloat: F U
packSnorm2x16 packUnorm2x16 packHalf2x16: uint vec2
unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16: vec2 uint
length: float F
distance dot: float F F
cross: vec3 vec3 vec3
matrixCompMult: M M M
outerProduct: M C R
transpose: T M
determinant: float mat2, float mat3, float mat4
inverse: mat2 mat2, mat3 mat3, mat4 mat4
lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual: BV FV FV, BV IV IV, BV UV UV
equal notEqual: BV BV BV
any all: bool BV
not: BV BV
textureSize: ivec2 sampler2D int
texture: vec4 sampler2D vec2, vec4 sampler2D vec2 bias
textureProj: vec4 sampler2D vec3, vec4 sampler2D vec4, vec4 sampler2D vec3 bias, vec4 sampler2D vec4 bias
textureLod: vec4 sampler2D vec2 float
textureOffset: vec4 sampler2D vec2 offset, vec4 sampler2D vec2 offset bias
texelFetch: vec4 sampler2D ivec2 int
texelFetchOffset: vec4 sampler2D ivec2 int offset
textureProjOffset: vec4 sampler2D vec3 offset, vec4 sampler2D vec4 offset, vec4 sampler2D vec3 offset bias, vec4 sampler2D vec4 offset bias
textureLodOffset: vec4 sampler2D vec2 float offset
textureProjLod: vec4 sampler2D vec3 float, vec4 sampler2D vec4 float
textureProjLodOffset: vec4 sampler2D vec3 float offset, vec4 sampler2D vec4 float offset
textureGrad: vec4 sampler2D vec2 vec2 vec2
textureGradOffset: vec4 sampler2D vec2 vec2 vec2 offset
textureProjGrad: vec4 sampler2D vec3 vec2 vec2, vec4 sampler2D vec4 vec2 vec2
textureProjGradOffset: vec4 sampler2D vec3 vec2 vec2 offset, vec4 sampler2D vec4 vec2 vec2 offset`

// builtins has the overloads of each name.
var builtins = sync.OnceValue(func() map[string][]*function {
	all := map[string][]*function{}
	for line := range strings.Lines(strings.TrimSpace(signatures)) {
		names, overloads, _ := strings.Cut(line, ":")
		for overload := range strings.SplitSeq(overloads, ",") {
			functions := instantiate(strings.Fields(overload))
			for name := range strings.FieldsSeq(names) {
				all[name] = append(all[name], functions...)
			}
		}
	}
	return all
})

// instantiate returns an overload for each size that a signature can have.
func instantiate(words []string) (functions []*function) {
	seen := map[string]bool{}
	for size := range 16 {
		rows, columns := 1+size%4, 1+size/4
		var parameters []parameter
		key := ""
		for _, w := range words {
			if t := typeInSignature(w, columns, rows); t != nil {
				parameters, key = append(parameters, parameter{typ: t, out: w == "out", bias: w == "bias", offset: w == "offset"}), key+t.name
			}
		}
		if len(parameters) == len(words) && !seen[key] {
			seen[key], functions = true, append(functions, &function{result: parameters[0].typ, parameters: parameters[1:]})
		}
	}
	return functions
}

// typeInSignature returns nil if a word has no type of that size.
func typeInSignature(w string, columns, rows int) *typ {
	scalars := map[byte]*typ{'F': floatType, 'I': intType, 'U': uintType, 'B': boolType}
	switch {
	case scalars[w[0]] != nil && (len(w) == 1 || rows > 1):
		return vectorOf(scalars[w[0]], rows)
	case w == "out" || w == "C":
		return vectorOf(floatType, rows)
	case w == "R":
		return vectorOf(floatType, columns)
	case w == "M":
		return matrixOf(columns, rows)
	case w == "T":
		return matrixOf(rows, columns)
	case w == "bias":
		return floatType
	case w == "offset":
		return vectorOf(intType, 2)
	}
	return basicTypes()[w]
}

const fetch = `vec4 NAME(sampler2D s, ivec2 at, int level%s) {
	level = clamp(level, 0, findMSB(max(textureSize(s, 0).x, textureSize(s, 0).y)));
	ivec2 wanted = at%s, inside = clamp(wanted, ivec2(0), textureSize(s, level) - 1);
	return inside == wanted ? texelFetch(s, inside, level) : vec4(0.0);
}`

// replacements stand in for the functions that could read outside a texture, or that GLSL 4.10 lacks.
var replacements = map[string]string{
	"texelFetch":       fmt.Sprintf(fetch, "", ""),
	"texelFetchOffset": fmt.Sprintf(fetch, ", ivec2 offset", " + offset"),
	"textureSize":      "ivec2 NAME(sampler2D s, int level) { return max(textureSize(s, 0) >> clamp(level, 0, 30), 1); }",
	"packSnorm2x16": `uint NAME(vec2 v) {
	uvec2 u = uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0))) & 0xffffu;
	return u.x | u.y << 16;
}`,
	"unpackSnorm2x16": "vec2 NAME(uint u) { return max(vec2(ivec2(u << 16, u) >> 16) / 32767.0, -1.0); }",
	"packHalf2x16": `uint NAME(vec2 v) {
	uvec2 bits = floatBitsToUint(min(abs(v), 65536.0)), small = uvec2(roundEven(abs(v) * 16777216.0));
	uvec2 h = (bits - 0x38000000u + 0xfffu + (bits >> 13 & 1u)) >> 13;
	h = uvec2(bits.x < 0x38800000u ? small.x : h.x, bits.y < 0x38800000u ? small.y : h.y) | floatBitsToUint(v) >> 16 & 0x8000u;
	return h.x | h.y << 16;
}`,
	"unpackHalf2x16": `vec2 NAME(uint u) {
	uvec2 h = uvec2(u, u >> 16), rest = h & 0x7fffu;
	vec2 v = mix(uintBitsToFloat((rest << 13) + 0x38000000u), vec2(rest) / 16777216.0, lessThan(rest, uvec2(0x400u)));
	v = mix(v, uintBitsToFloat(rest << 13 | 0x7f800000u), greaterThanEqual(rest, uvec2(0x7c00u)));
	return uintBitsToFloat(floatBitsToUint(v) | (h & 0x8000u) << 16);
}`,
}
