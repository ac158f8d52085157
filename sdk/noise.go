package sdk

import "math"

// Noise returns simplex noise: a value from -1 to 1 that looks random, but changes smoothly, with
// features about 1 across. The same point always gives the same value, as z.noise does in a script.
// For one or two dimensions, hold the others still.
func Noise(x, y, z float64) float64 {
	const skew, unskew = 1.0 / 3, 1.0 / 6
	// The noise is 0 on its lattice, which this moves away from round numbers.
	p := [3]float64{x + 0.3183, y + 0.7071, z + 0.1414}
	var cell [3]int64
	along, back := (p[0]+p[1]+p[2])*skew, 0.0
	if !(math.Abs(x)+math.Abs(y)+math.Abs(z) < 1e15) {
		return 0
	}
	for i := range p {
		corner := math.Floor(p[i] + along)
		cell[i], p[i], back = int64(corner), p[i]-corner, back+corner*unskew
	}
	// The tetrahedron around the point is reached by a step along each axis, the farthest first.
	var turn [3]int
	for i := range p {
		for j := range i {
			if p[i] > p[j] {
				turn[j]++
			} else {
				turn[i]++
			}
		}
	}
	sum := 0.0
	for step := range 4 {
		corner, d := cell, p
		for i := range d {
			if d[i] += back + float64(step)*unskew; turn[i] < step {
				corner[i]++
				d[i]--
			}
		}
		if weight := 0.5 - d[0]*d[0] - d[1]*d[1] - d[2]*d[2]; weight > 0 {
			sum += weight * weight * weight * weight * slope(corner, d)
		}
	}
	const scale = 76 // the sum stays within 0.01301
	return sum * scale
}

// slope returns the dot product of d and a lattice point's gradient, which is one of a cube's 12 edges.
func slope(corner [3]int64, d [3]float64) float64 {
	hash := uint64(corner[0])*0x9e3779b97f4a7c15 + uint64(corner[1])*0xc2b2ae3d27d4eb4f + uint64(corner[2])*0x165667b19e3779f9
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93 >> 32
	axis := hash >> 2 % 3
	return d[axis]*(float64(hash&1)*2-1) + d[(axis+1)%3]*(float64(hash&2)-1)
}

// FractalNoise adds up octaves of Noise, from 1 to 16, each twice as fine and half as strong as
// the last, as for clouds or mountains. It is from -1 to 1 too.
func FractalNoise(x, y, z float64, octaves int) float64 {
	sum, total, scale := 0.0, 0.0, 1.0
	for range max(1, min(octaves, 16)) {
		// The shift keeps the octaves from being alike near the origin.
		sum += Noise(x*scale+(scale-1)*17.3, y*scale, z*scale) / scale
		total, scale = total+1/scale, scale*2
	}
	return sum / total
}
