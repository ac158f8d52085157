// Package kernels is jobs for timing plugin code, written as a plugin's author would
// write them. Each returns a checksum. kernels.lua does the same jobs, with the same checksums.
package kernels

import (
	"container/heap"
	"encoding/binary"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/sdk"
)

// All has the jobs by name.
var All = map[string]func() float64{
	"Orbit": orbit, "Nbody": nbody, "Methods": methods, "Words": words, "Vec3": vec3, "Recursion": recursion, "Life": life,
	"Interfaces": interfaces, "Closures": closures, "Paths": paths, "Unpack": unpack, "Sort": sorting, "Sieve": sieve,
	"Particles": particles, "Creatures": creatures, "Collisions": collisions, "Terrain": terrain, "Matrices": matrices, "Events": events, "Text": text,
}

const satellites, stars, side = 10000, 100, 64

var (
	phase, reach = make([]float64, satellites), make([]float64, satellites)
	xs, ys, zs   = make([]float64, satellites), make([]float64, satellites), make([]float64, satellites)
	cluster      = make([]star, stars)
	shapes       []shape
	records      []byte
)

func init() {
	for i := range satellites {
		phase[i], reach[i] = float64(i)/100, float64(1+i%50)
		records = binary.LittleEndian.AppendUint16(append(records, byte(i%251)), uint16(i*7))
		if i%3 == 0 {
			shapes = append(shapes, circle{float64(i % 10)})
		} else {
			shapes = append(shapes, &box{float64(i % 7), 2})
		}
	}
	for i := range cluster {
		cluster[i].at = vector{float64(i % 5), float64(i % 9), float64(i % 14)}
	}
}

func next(seed int) int { return seed * 48271 % 2147483647 }

func place(i int, x, y, z float64) { xs[i], ys[i], zs[i] = x, y, z }

func orbit() float64 {
	step := 1.0 / 60
	for i := 0; i < satellites; i++ {
		r := reach[i]
		turned := phase[i] + step/r
		phase[i] = turned
		place(i, r*math.Cos(turned), 0, r*math.Sin(turned))
	}
	return xs[satellites-1]
}

type vector struct{ x, y, z float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k, v.z * k} }
func (v vector) dot(w vector) float64   { return v.x*w.x + v.y*w.y + v.z*w.z }

type star struct{ at, velocity vector }

func drift() float64 {
	for i := range cluster {
		s := &cluster[i]
		s.at = s.at.plus(s.velocity.times(0.001))
	}
	return cluster[0].at.x * 1000
}

func nbody() float64 {
	for i := 0; i < stars; i++ {
		s := &cluster[i]
		fx, fy, fz := 0.0, 0.0, 0.0
		for j := 0; j < stars; j++ {
			other := &cluster[j]
			dx, dy, dz := other.at.x-s.at.x, other.at.y-s.at.y, other.at.z-s.at.z
			squared := dx*dx + dy*dy + dz*dz + 0.5
			pull := 1 / (squared * math.Sqrt(squared))
			fx += dx * pull
			fy += dy * pull
			fz += dz * pull
		}
		s.velocity.x += fx * 0.001
		s.velocity.y += fy * 0.001
		s.velocity.z += fz * 0.001
	}
	return drift()
}

// methods is nbody with the plugin's own vectors.
func methods() float64 {
	for i := range cluster {
		s := &cluster[i]
		var force vector
		for j := range cluster {
			apart := cluster[j].at.minus(s.at)
			squared := apart.dot(apart) + 0.5
			force = force.plus(apart.times(1 / (squared * math.Sqrt(squared))))
		}
		s.velocity = s.velocity.plus(force.times(0.001))
	}
	return drift()
}

// vec3 is nbody with the SDK's vectors.
func vec3() float64 {
	points := make([]sdk.Vec3, 0, stars)
	for _, s := range cluster {
		points = append(points, sdk.Vec3{X: s.at.x, Y: s.at.y, Z: s.at.z})
	}
	for i, at := range points {
		var force sdk.Vec3
		for _, other := range points {
			apart := other.Sub(at)
			squared := apart.Dot(apart) + 0.5
			force = force.Add(apart.Scale(1 / (squared * math.Sqrt(squared))))
		}
		cluster[i].velocity = cluster[i].velocity.plus(vector{force.X, force.Y, force.Z}.times(0.001))
	}
	return drift()
}

func words() float64 {
	type tally struct {
		word  string
		count int
	}
	counts, seed := map[string]int{}, 1
	for range 10000 {
		seed = next(seed)
		counts["k"+strconv.Itoa(seed%2000)]++
	}
	var ranked []tally
	for word, count := range counts {
		ranked = append(ranked, tally{word, count})
	}
	sort.Slice(ranked, func(i, j int) bool {
		if ranked[i].count != ranked[j].count {
			return ranked[i].count > ranked[j].count
		}
		return ranked[i].word < ranked[j].word
	})
	var lines []string
	for _, t := range ranked {
		lines = append(lines, strings.ToUpper(t.word)+":"+strconv.Itoa(t.count))
	}
	report := strings.Join(lines, " ")
	return float64(len(report) + int(report[1]))
}

type tree struct{ left, right *tree }

func grow(depth int) *tree {
	if depth == 0 {
		return &tree{}
	}
	return &tree{grow(depth - 1), grow(depth - 1)}
}

func (t *tree) size() int {
	if t.left == nil {
		return 1
	}
	return 1 + t.left.size() + t.right.size()
}

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func recursion() float64 { return float64(fibonacci(20) + grow(10).size()) }

func life() float64 {
	var cells, after [side][side]uint8
	for i := range side * side {
		cells[i/side][i%side] = uint8(next(i*i+1) % 2)
	}
	alive := 0
	for y := range side {
		for x := range side {
			around := 0
			for dy := -1; dy <= 1; dy++ {
				for dx := -1; dx <= 1; dx++ {
					if dx != 0 || dy != 0 {
						around += int(cells[(y+dy+side)%side][(x+dx+side)%side])
					}
				}
			}
			if around == 3 || around == 2 && cells[y][x] == 1 {
				after[y][x] = 1
				alive++
			}
		}
	}
	return float64(alive + int(after[1][1]))
}

type (
	shape  interface{ area() float64 }
	circle struct{ radius float64 }
	box    struct{ width, height float64 }
)

func (c circle) area() float64 { return 3 * c.radius * c.radius }
func (b *box) area() float64   { return b.width * b.height }

func interfaces() (total float64) {
	for _, s := range shapes {
		total += s.area()
		if b, ok := s.(*box); ok {
			total += b.height
		}
	}
	return total
}

func each[T any](list []T, visit func(T)) {
	for _, x := range list {
		visit(x)
	}
}

func closures() (total float64) {
	for i := 0; i < satellites; i += 10 {
		weight := float64(i % 4)
		each(reach[i:i+10], func(r float64) { total += r * weight })
	}
	return total
}

type (
	visit    struct{ cell, cost int }
	frontier []visit
)

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(visit)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// paths is Dijkstra's algorithm on a grid.
func paths() float64 {
	best, open := map[int]int{0: 0}, &frontier{{}}
	for open.Len() > 0 {
		at := heap.Pop(open).(visit)
		for _, step := range [...]int{1, -1, side, -side} {
			cell := at.cell + step
			if cell < 0 || cell >= side*side {
				continue
			}
			cost := at.cost + 1 + cell*cell%7
			if known, seen := best[cell]; !seen || cost < known {
				best[cell] = cost
				heap.Push(open, visit{cell, cost})
			}
		}
	}
	return float64(best[side*side-1])
}

func unpack() float64 {
	total := 0
	for r := sdk.NewReader(records); r.Len() > 0; {
		switch kind, value := r.Uint8(), r.Int16(); kind % 4 {
		case 0:
			total += value
		case 1:
			total -= value
		case 2:
			total ^= value
		default:
			total++
		}
	}
	return float64(total)
}

func sorting() float64 {
	list, seed := make([]visit, 2000), 1
	for i := range list {
		seed = next(seed)
		list[i] = visit{i, seed}
	}
	slices.SortFunc(list, func(a, b visit) int { return a.cost - b.cost })
	return float64(list[1000].cell)
}

// sieve counts primes.
func sieve() float64 {
	composite, count := make([]bool, 20000), 0
	for n := 2; n < len(composite); n++ {
		if composite[n] {
			continue
		}
		count++
		for multiple := n * n; multiple < len(composite); multiple += n {
			composite[multiple] = true
		}
	}
	return float64(count)
}
