package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// filter turns decoded attributes from a form that compresses well into that of their accessor.
type filter struct {
	leastStride, mostStride int
	apply                   func(data []byte, stride int)
}

var filters = map[string]filter{
	"OCTAHEDRAL":  {4, 8, fourNumbers(octahedral)},
	"QUATERNION":  {8, 8, fourNumbers(quaternion)},
	"COLOR":       {4, 8, fourNumbers(color)},
	"EXPONENTIAL": {4, maxStride, exponential},
}

// fourNumbers applies a function to elements of four signed integers, each of width bits.
func fourNumbers(convert func(v [4]int32, width int) [4]float64) func([]byte, int) {
	return func(data []byte, stride int) {
		size := stride / 4
		for element := range slices.Chunk(data, stride) {
			var v [4]int32
			for k := range v {
				if v[k] = int32(int8(element[k])); size == 2 {
					v[k] = int32(int16(binary.LittleEndian.Uint16(element[2*k:])))
				}
			}
			for k, value := range convert(v, 8*size) {
				put(element[k*size:][:size], uint32(int32(math.Round(value))))
			}
		}
	}
}

// octahedral unfolds a unit vector. Its third number is what stands for 1.
func octahedral(v [4]int32, width int) [4]float64 {
	x, y := float64(v[0]), float64(v[1])
	z := float64(v[2]) - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(int32(1)<<(width-1)-1) / max(math.Sqrt(x*x+y*y+z*z), 1e-9)
	return [4]float64{x * scale, y * scale, z * scale, float64(v[3])}
}

// quaternion restores the largest component, whose index is in the lowest bits of the scale.
func quaternion(v [4]int32, _ int) (q [4]float64) {
	largest, rest := int(v[3]&3), 1.0
	for k := range 3 {
		component := float64(v[k]) / float64(v[3]|3) / math.Sqrt2
		q[(largest+1+k)%4], rest = component*math.MaxInt16, rest-component*component
	}
	q[largest] = math.Sqrt(max(rest, 0)) * math.MaxInt16
	return q
}

// color converts from YCoCg. The highest bit that is set in the alpha marks the precision.
func color(v [4]int32, width int) [4]float64 {
	full := int32(1)<<width - 1
	luma, orange, green, alpha := v[0]&full, v[1], v[2], v[3]&full
	one := int32(1)<<bits.Len32(uint32(alpha|1)) - 1
	alpha = alpha<<1&one | alpha&1
	scale := float64(full) / float64(one)
	return [4]float64{float64(luma+orange-green) * scale, float64(luma+green) * scale, float64(luma-orange-green) * scale, float64(alpha) * scale}
}

// exponential makes floats of a signed 24-bit mantissa under a signed 8-bit exponent.
func exponential(data []byte, _ int) {
	for number := range slices.Chunk(data, 4) {
		v := int32(binary.LittleEndian.Uint32(number))
		put(number, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
	}
}
