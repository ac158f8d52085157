package arena

import (
	"math/rand/v2"

	"github.com/zstar-go/zstar/examples/arena/internal/art"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

// addCells adds two triangles for each of some cells of a row.
func (land *island) addCells(m *art.Mesh, row int, columns span) {
	for column := columns.from; column < columns.to; column++ {
		for half, corners := range [2][3][2]int{{{0, 0}, {1, 0}, {0, 1}}, {{1, 1}, {0, 1}, {1, 0}}} {
			var at [3]sdk.Vec3
			var mean point
			for i, c := range corners {
				at[i] = land.corner(row+c[0], column+c[1])
				mean.height += at[i].Y / 3
				mean.churned += land.points[row+c[0]][column+c[1]].churned / 3
			}
			speckle := rand.New(rand.NewPCG(uint64(row), uint64(2*column+half))).Float64()
			m.Triangle(mean.color(speckle), at[0], at[1], at[2])
		}
	}
}

func (p point) color(speckle float64) int {
	grass := art.Mix(0x8fcf52, 0x3f9c4a, p.height/5-0.25+0.3*speckle)
	earth := art.Mix(0xb98552, 0x664634, 0.7*p.churned-0.2+0.25*speckle)
	sand := art.Mix(art.Mix(0xf6e0a4, 0xc9ac78, smooth(0.5, -0.2, p.height)+0.2*speckle), 0x9a7650, p.churned)
	return art.Mix(sand, art.Mix(grass, earth, smooth(0.15, 0.4, p.churned)), smooth(0.9, 1.3, p.height+0.3*speckle))
}

func (land *island) mesh() *art.Mesh {
	m := new(art.Mesh)
	for row := range cells {
		land.addCells(m, row, span{0, cells})
	}
	return m
}

// sendChanges sends the cells that have changed since it was last called.
func (land *island) sendChanges(broadcast func(func(server.Dest))) {
	for row, columns := range land.changed {
		if columns.to > 0 {
			m := new(art.Mesh)
			land.addCells(m, row, columns)
			broadcast(func(to server.Dest) { m.Patch(to, ground, 2*(row*cells+columns.from)) })
		}
	}
	if land.changed != [cells]span{} {
		broadcast(func(to server.Dest) { to.Send("arena.dug") })
	}
	clear(land.changed[:])
}
