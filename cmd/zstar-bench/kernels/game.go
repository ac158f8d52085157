package kernels

// These jobs are the parts of a game: particles, creatures, collisions, terrain, a scene's matrices, events and text.

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

// dice gives the same numbers as its twin in Lua.
type dice struct{ seed int }

func (d *dice) roll(sides int) int {
	d.seed = next(d.seed)
	return d.seed % sides
}

func (d *dice) between(low, high float64) float64 {
	return low + (high-low)*float64(d.roll(1000))/1000
}

type particle struct {
	at, velocity vector
	life         float64
}

func (p *particle) step(dt float64) {
	p.velocity.y -= 9.8 * dt
	p.at = p.at.plus(p.velocity.times(dt))
	if p.at.y < 0 {
		p.at.y, p.velocity.y = -p.at.y, -p.velocity.y*0.5
	}
	p.life -= dt
}

func particles() float64 {
	d := dice{1}
	var live []particle
	for range 30 {
		for range 30 {
			live = append(live, particle{velocity: vector{d.between(-1, 1), d.between(0, 2), d.between(-1, 1)}, life: d.between(0.2, 1)})
		}
		kept := live[:0]
		for _, p := range live {
			if p.step(1.0 / 32); p.life > 0 {
				kept = append(kept, p)
			}
		}
		live = kept
	}
	return float64(len(live)) + live[0].at.y
}

type mood int

const (
	resting mood = iota
	wandering
	chasing
	fleeing
	dead
)

type creature struct {
	id, prey, health int
	mood             mood
	x, z, timer      float64
}

type herd struct {
	all  []*creature
	byID map[int]*creature
	dice dice
}

func clamp(x, low, high float64) float64 { return math.Max(low, math.Min(high, x)) }

func (c *creature) approach(other *creature, step float64) float64 {
	dx, dz := other.x-c.x, other.z-c.z
	distance := math.Sqrt(dx*dx+dz*dz) + 0.01
	c.x, c.z = clamp(c.x+dx/distance*step, -20, 20), clamp(c.z+dz/distance*step, -20, 20)
	return distance
}

func (h *herd) think(c *creature, dt float64) {
	c.timer -= dt
	switch c.mood {
	case resting:
		if c.timer <= 0 {
			c.mood, c.timer = wandering, h.dice.between(0, 1)
		}
	case wandering:
		c.x += h.dice.between(-1, 1)
		if c.timer <= 0 {
			c.mood, c.prey = chasing, h.dice.roll(len(h.all))
		}
	case chasing:
		prey, ok := h.byID[c.prey]
		if !ok {
			c.mood, c.timer = resting, 0.5
		} else if c.approach(prey, 8*dt) < 1 {
			prey.health -= 40
			prey.mood, prey.prey, prey.timer = fleeing, c.id, 0.5
			if prey.health <= 0 {
				prey.mood = dead
				delete(h.byID, prey.id)
			}
		}
	case fleeing:
		if c.approach(h.all[c.prey], -4*dt); c.timer <= 0 {
			c.mood = resting
		}
	case dead:
	}
}

func creatures() (total float64) {
	h := &herd{byID: map[int]*creature{}, dice: dice{7}}
	for id := range 250 {
		c := &creature{id: id, health: 100, x: h.dice.between(-20, 20), z: h.dice.between(-20, 20)}
		h.all, h.byID[id] = append(h.all, c), c
	}
	for range 40 {
		for _, c := range h.all {
			h.think(c, 0.125)
		}
	}
	for _, c := range h.byID {
		total += float64(c.health)
	}
	return total
}

// collisions counts the pairs of balls that touch, with a spatial hash.
func collisions() float64 {
	type cell struct{ x, z int }
	d, balls, grid := dice{3}, make([]vector, 1000), map[cell][]int{}
	cellOf := func(at vector) cell { return cell{int(math.Floor(at.x)), int(math.Floor(at.z))} }
	for i := range balls {
		balls[i] = vector{d.between(-15, 15), 0, d.between(-15, 15)}
		c := cellOf(balls[i])
		grid[c] = append(grid[c], i)
	}
	pairs := 0
	for i, ball := range balls {
		c := cellOf(ball)
		for dx := -1; dx <= 1; dx++ {
			for dz := -1; dz <= 1; dz++ {
				for _, j := range grid[cell{c.x + dx, c.z + dz}] {
					if apart := balls[j].minus(ball); j > i && apart.dot(apart) < 0.99 {
						pairs++
					}
				}
			}
		}
	}
	return float64(pairs)
}

var lattice = func() (heights [256]float64) {
	d := dice{5}
	for i := range heights {
		heights[i] = d.between(0, 1)
	}
	return heights
}()

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
func corner(x, z int) float64      { return lattice[(x*57+z*131)%256] }

func noise(x, z float64) float64 {
	left, near := math.Floor(x), math.Floor(z)
	i, j, u, v := int(left), int(near), x-left, z-near
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	return lerp(lerp(corner(i, j), corner(i+1, j), u), lerp(corner(i, j+1), corner(i+1, j+1), u), v)
}

func terrain() (total float64) {
	for row := range 32 {
		for column := range 32 {
			for octave, scale := 0, 0.1; octave < 4; octave, scale = octave+1, scale*2 {
				total += noise(float64(column)*scale, float64(row)*scale) / scale
			}
		}
	}
	return total
}

type matrix [16]float64

func (a *matrix) times(b *matrix) (product matrix) {
	for row := 0; row < 4; row++ {
		for column := 0; column < 4; column++ {
			sum := 0.0
			for k := 0; k < 4; k++ {
				sum += a[row*4+k] * b[k*4+column]
			}
			product[row*4+column] = sum
		}
	}
	return product
}

func matrices() float64 {
	world := matrix{0: 1, 5: 1, 10: 1, 15: 1}
	for joint := range 300 {
		sin, cos := math.Sincos(float64(joint) / 100)
		local := matrix{cos, -sin, 0, 1, sin, cos, 0, 0, 0, 0, 1, 0.5, 0, 0, 0, 1}
		world = world.times(&local)
	}
	return world[3] + world[11]
}

type (
	moved  struct{ id, steps int }
	scored struct{ id, points int }
	spoke  struct{ text string }

	queue[T any] struct{ items []T }
)

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) drain() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range q.items {
			if !yield(item) {
				break
			}
		}
		q.items = q.items[:0]
	}
}

func events() float64 {
	var pending queue[any]
	total := 0
	for tick := range 100 {
		for id := range 30 {
			switch (tick + id) % 3 {
			case 0:
				pending.push(moved{id, tick})
			case 1:
				pending.push(&scored{id, 5})
			default:
				pending.push(spoke{"hello"})
			}
		}
		for event := range pending.drain() {
			switch e := event.(type) {
			case moved:
				total += e.id + e.steps
			case *scored:
				total += e.points
			case spoke:
				total += len(e.text)
			}
		}
	}
	return float64(total)
}

// text writes lines for a HUD, reads them back and hashes them.
func text() float64 {
	var page strings.Builder
	for i := range 500 {
		fmt.Fprintf(&page, "player%d %d %.1f\n", i, i*7%100, float64(i)/2)
	}
	total := 0
	for _, line := range strings.Split(page.String(), "\n") {
		if fields := strings.Fields(line); len(fields) == 3 && strings.HasPrefix(fields[0], "player") {
			score, _ := strconv.Atoi(fields[1])
			total += score
		}
		for _, r := range line {
			total = (total*31 + int(r)) % 1000003
		}
	}
	return float64(total)
}
