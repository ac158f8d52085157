package look

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

const maxText = 1 << 10

func text(c *client.Call) error {
	id, words := c.Int(0), c.Text(1)
	depth, err := arg.Number(c, 2, "the depth", 0, 1000)
	if len(words) > maxText {
		return fmt.Errorf("the text is longer than the limit of %d bytes", maxText)
	}
	if err = cmp.Or(err, c.CheckID(id)); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error { return s.PutMesh(id, textMesh(words, depth)) }, arg.MeshKey(id))
}

// textMesh returns centred lines, with an em of 1, that face +Z.
func textMesh(words string, depth float32) *scene.Mesh {
	const lineHeight, capitalHeight = 1.25, 0.72
	m, style, lines := &scene.Mesh{}, canvas.Style{Font: canvas.Bold, Size: 1}, strings.Split(strings.ReplaceAll(words, "\r", ""), "\n")
	for n, line := range lines {
		left, base := -style.Measure(line)/2, (float32(len(lines)-1)/2-float32(n))*lineHeight-capitalHeight/2
		// add makes a vertex, whose normal is computed if it is zero.
		add := func(p canvas.Point, z float32, normal mgl32.Vec3) int32 {
			m.Positions, m.Normals = append(m.Positions, mgl32.Vec3{left + p.X, base - p.Y, z}), append(m.Normals, normal)
			return int32(len(m.Positions) - 1)
		}
		for _, contours := range style.Outlines(line) {
			for _, t := range canvas.Triangulate(contours) {
				front, back := mgl32.Vec3{2: 1}, mgl32.Vec3{2: -1}
				if m.Triangles = append(m.Triangles, [3]int32{add(t[0], depth/2, front), add(t[1], depth/2, front), add(t[2], depth/2, front)}); depth > 0 {
					m.Triangles = append(m.Triangles, [3]int32{add(t[2], -depth/2, back), add(t[1], -depth/2, back), add(t[0], -depth/2, back)})
				}
			}
			for _, contour := range contours {
				first, count := int32(len(m.Positions)), int32(2*len(contour))
				for i := int32(0); i < count && depth > 0; i += 2 {
					front, back, next := add(contour[i/2], depth/2, mgl32.Vec3{}), add(contour[i/2], -depth/2, mgl32.Vec3{}), first+(i+2)%count
					m.Triangles = append(m.Triangles, [3]int32{front, next, back}, [3]int32{back, next, next + 1})
				}
			}
		}
	}
	return m
}
