// Package arg reads the kinds of argument that several families of messages share.
package arg

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

// Pose is the first values of a pose, as a message gave them.
type Pose struct {
	values scene.Pose
	n      int
}

// Values returns the values that were given.
func (p *Pose) Values() []float32 { return p.values[:p.n] }

// Floats returns argument i, which should have most values or fewer.
func Floats(c *client.Call, i, most int) []float32 {
	values := c.Floats(i)
	if len(values) > most {
		c.Warn("%s: the array takes %d values, and the rest are ignored", c.Name(), most)
		return values[:most]
	}
	return values
}

// ReadPose copies what Floats returns.
func ReadPose(c *client.Call, i, most int) (p Pose) {
	p.n = copy(p.values[:], Floats(c, i, most))
	return p
}

// Vector reads argument i as x, y and z. Those left out are 0.
func Vector(c *client.Call, i int) mgl32.Vec3 {
	p := ReadPose(c, i, 3)
	return p.values.Position()
}

// Color reads argument i as a 24-bit colour.
func Color(c *client.Call, i int) (scene.RGB, error) { return CheckColor(c.Int(i)) }

// CheckColor returns a number as a 24-bit colour.
func CheckColor(value int) (scene.RGB, error) {
	if value < 0 || value > 0xffffff {
		return 0, fmt.Errorf("a colour is from 0 to 0xffffff, not %d", value)
	}
	return scene.RGB(value), nil
}

// Number reads argument i, which is called what and must be from low to high.
func Number(c *client.Call, i int, what string, low, high float64) (float32, error) {
	value := c.Float(i)
	if value < low || value > high {
		return 0, fmt.Errorf("%s must be from %g to %g, not %g", what, low, high, value)
	}
	return float32(value), nil
}

// TextureSize reads argument i and the next as a width and a height.
func TextureSize(c *client.Call, i int) (image.Point, error) {
	size, most := image.Pt(c.Int(i), c.Int(i+1)), c.Client.Limits.Scene.TextureSide
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return size, fmt.Errorf("each side must be from 1 to the limit of %d pixels, not %d by %d", most, size.X, size.Y)
	}
	return size, nil
}

// Ref reads argument i as an ID that may be left out.
func Ref(c *client.Call, i int) scene.Ref { return scene.Ref{ID: c.Int(i), Set: i < c.Len()} }

// MeshKey names a mesh, for changes that wait for its load.
func MeshKey(id int) stage.Key { return stage.Key{Space: "mesh", ID: id} }

// TextureKey names a texture, for changes that wait for its load.
func TextureKey(id int) stage.Key { return stage.Key{Space: "tex", ID: id} }

// EditObject stages a change to the object that argument 0 names.
func EditObject(c *client.Call, edit func(s *scene.Scene, o *scene.Object) error) error {
	id := c.Int(0)
	return c.Stage(func(s *scene.Scene) error {
		o := s.Objects.Edit(id)
		if o == nil {
			return NoObject(id)
		}
		o.ChangedBy = s.By
		return edit(s, o)
	})
}

// NoObject is the error for an object that does not exist.
func NoObject(id int) error { return fmt.Errorf("there is no object %d", id) }

// EditMesh stages the overwriting of part of a mesh. The message's arguments are
// the mesh, the first index, and an array that has per numbers to an item.
func EditMesh[N, T any](c *client.Call, numbers []N, per int, item func([]N) (T, error),
	write func(scene.MeshEditor, int, []T) error,
) error {
	id, first := c.Int(0), c.Int(1)
	if first < 0 {
		return fmt.Errorf("the first index must not be negative, and is %d", first)
	}
	if len(numbers)%per != 0 {
		return fmt.Errorf("the array's length must be a multiple of %d, and is %d", per, len(numbers))
	}
	if err := c.CheckID(id); err != nil {
		return err
	}
	items := make([]T, len(numbers)/per)
	for i := range items {
		var err error
		if items[i], err = item(numbers[i*per:][:per]); err != nil {
			return err
		}
	}
	return c.Stage(func(s *scene.Scene) error { return write(s.EditMesh(id), first, items) }, MeshKey(id))
}

// Vec3 is an item for EditMesh.
func Vec3(v []float32) (mgl32.Vec3, error) { return mgl32.Vec3(v), nil }

// Indices is an item for EditMesh: a line or a triangle.
func Indices[T [2]int32 | [3]int32](v []int32) (T, error) {
	for _, index := range v {
		if index < 0 {
			return T(v), fmt.Errorf("a vertex index must not be negative, and one is %d", index)
		}
	}
	return T(v), nil
}
