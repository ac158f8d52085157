package arena

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/zstar-go/zstar/examples/arena/internal/art"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/collide"
)

// The ground is a square of cells around the origin. The sea is at a height of 0.
const (
	cells    = 52
	cellSize = 1.2
	seabed   = -3
	// dry is the height above which it is safe to stand.
	dry = 0.4
)

// point is a corner of a cell.
type point struct {
	height float64
	// churned is 0 for grass, and 1 or more for bare earth.
	churned float64
}

type island struct {
	points [cells + 1][cells + 1]point
	// changed has, for each row of cells, the columns that clients have yet to hear of.
	changed [cells]span
	scars   []scar
	// solid is nil when the ground has changed.
	solid *collide.Level
}

// scar is a crater that is still bare. Its age is in ticks.
type scar struct {
	center sdk.Vec3
	radius float64
	age    int
}

type span struct{ from, to int }

func newIsland(r *rand.Rand) *island {
	var phase [6]float64
	for i := range phase {
		phase[i] = 2 * math.Pi * r.Float64()
	}
	land := new(island)
	for row := range land.points {
		for column := range land.points[row] {
			p := land.corner(row, column)
			radius, angle := p.Len(), math.Atan2(p.X, p.Z)
			coast := 26.5 + 1.8*math.Sin(3*angle+phase[0]) + math.Sin(5*angle+phase[1])
			hills := 2.8 + 1.0*math.Sin(p.X/4.5+phase[2])*math.Sin(p.Z/4+phase[3]) + 0.5*math.Sin((p.X+p.Z)/3.4+phase[4])
			height := lerp(0.7, lerp(footing, hills, smooth(3, 11, radius)), smooth(coast-2.5, coast-11, radius))
			land.points[row][column].height = lerp(height, seabed, smooth(coast-2.5, min(coast+5, 31), radius)) + 0.14*r.Float64()
		}
	}
	return land
}

func (land *island) corner(row, column int) sdk.Vec3 {
	return sdk.Vec3{X: float64(column-cells/2) * cellSize, Y: land.points[row][column].height, Z: float64(row-cells/2) * cellSize}
}

// height returns that of the ground under a point, exactly as it is drawn.
func (land *island) height(p sdk.Vec3) float64 {
	x, z := p.X/cellSize+cells/2, p.Z/cellSize+cells/2
	if !(x >= 0 && x < cells && z >= 0 && z < cells) {
		return seabed
	}
	row, column := int(z), int(x)
	x, z = x-float64(column), z-float64(row)
	at := func(down, across int) float64 { return land.points[row+down][column+across].height }
	if x+z < 1 {
		return at(0, 0) + x*(at(0, 1)-at(0, 0)) + z*(at(1, 0)-at(0, 0))
	}
	return at(1, 1) + (1-x)*(at(1, 0)-at(1, 1)) + (1-z)*(at(0, 1)-at(1, 1))
}

var tower = sync.OnceValue(func() *collide.Mesh { return art.Lighthouse().Solid() })

// level returns the same as each client makes of the meshes that it has been sent.
func (land *island) level() *collide.Level {
	if land.solid == nil {
		land.solid = actors.NewLevel(land.mesh().Solid(), tower())
	}
	return land.solid
}

func inTower(p sdk.Vec3, margin float64) bool {
	return p.Y < footing+art.LanternY+1 && flat(p).Len() < art.TowerRadius+margin
}

// trace returns how far a ray goes before it meets something solid, up to a limit.
func (land *island) trace(from, direction sdk.Vec3, limit float64) float64 {
	if direction.Y < 0 { // the surface of the sea
		limit = min(limit, max(0, -from.Y/direction.Y))
	}
	if hit, ok := land.level().Ray(from, direction, limit); ok {
		return hit.Distance
	}
	return limit
}

// edit calls f for the points within some radii of a centre, with their level
// position and how many radii away they are.
func (land *island) edit(center sdk.Vec3, radius, radii float64, f func(p *point, at sdk.Vec3, distance float64)) {
	for row := 1; row < cells; row++ {
		for column := 1; column < cells; column++ {
			at := flat(land.corner(row, column))
			distance := at.Sub(flat(center)).Len() / radius
			if distance >= radii {
				continue
			}
			f(&land.points[row][column], at, distance)
			land.solid = nil
			for _, r := range []int{row - 1, row} {
				s := &land.changed[r]
				if s.to == 0 {
					s.from = cells
				}
				s.from, s.to = min(s.from, column-1), max(s.to, column+1)
			}
		}
	}
}

// dig makes a crater with a low rim, the smaller the higher the blast is. The rock
// under the lighthouse is too hard to go below the sea, so there is always
// somewhere to stand.
func (land *island) dig(center sdk.Vec3, radius float64) {
	const rim = 1.35
	if radius -= max(0, center.Y-land.height(center)-0.5); radius < cellSize {
		return
	}
	depth := 0.4 * radius
	land.edit(center, radius, rim, func(p *point, at sdk.Vec3, distance float64) {
		if distance >= 1 {
			p.height += 0.12 * depth
			return
		}
		bedrock := lerp(footing-1, seabed, smooth(2, 15, at.Len()))
		p.height = max(min(p.height, bedrock), p.height-depth*(1-distance*distance))
		p.churned += 1 - distance*distance
	})
	land.scars = append(land.scars, scar{center: center, radius: radius})
}

// grow lets the grass come back over each crater, in two steps.
func (land *island) grow() {
	const half, whole = 12 * actors.TickRate, 18 * actors.TickRate
	for i := range land.scars {
		s := &land.scars[i]
		if s.age++; s.age == half || s.age == whole {
			land.edit(s.center, s.radius, 1, func(p *point, _ sdk.Vec3, distance float64) { p.churned -= (1 - distance*distance) / 2 })
		}
	}
	land.scars = slices.DeleteFunc(land.scars, func(s scar) bool { return s.age == whole })
}

// spot returns a place on dry ground, clear of the lighthouse.
func (land *island) spot(r *rand.Rand) sdk.Vec3 {
	for reach := 24.0; ; reach *= 0.95 {
		p := heading(360 * r.Float64()).Scale(3 + reach*math.Sqrt(r.Float64()))
		if p.Y = land.height(p); p.Y > 2*dry {
			return p
		}
	}
}

// shore returns the outermost dry ground in a direction from the middle.
func (land *island) shore(direction sdk.Vec3) sdk.Vec3 {
	for distance := 30.0; ; distance -= 0.5 {
		p := direction.Scale(distance)
		if p.Y = land.height(p); p.Y > 2*dry {
			return p
		}
	}
}
