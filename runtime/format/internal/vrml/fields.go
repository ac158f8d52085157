package vrml

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/zstar-go/zstar/runtime/format/internal/build"
	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// The methods here read a field as a type. They take a use without a node to
// have no fields.

func (w *world) wrong(v *value, owner use, want string) {
	if w.err == nil {
		w.err = load.Place{Name: owner.doc.file.Name, Line: v.line}.Errorf("the field %s needs %s", load.Quote(v.name), want)
	}
}

// list returns a field of numbers that come in groups of a width, or nil.
func (w *world) list(u use, name string, width int) *value {
	v, owner := u.get(name)
	if v != nil && (len(v.numbers)%width != 0 || v.words != nil || v.nodes != nil) {
		w.wrong(v, owner, fmt.Sprintf("numbers in groups of %d", width))
		return nil
	}
	return v
}

// numbers returns a list of numbers, or else the default.
func (w *world) numbers(u use, name string, width int, otherwise ...float64) []float64 {
	if v := w.list(u, name, width); v != nil {
		return v.numbers
	}
	return otherwise
}

// tuple returns as many numbers as the default has.
func (w *world) tuple(u use, name string, otherwise ...float64) []float64 {
	v, owner := u.get(name)
	if v == nil {
		return otherwise
	}
	if len(v.numbers) != len(otherwise) {
		w.wrong(v, owner, fmt.Sprintf("%d number(s)", len(otherwise)))
		return otherwise
	}
	return v.numbers
}

func (w *world) number(u use, name string, otherwise float64) float64 {
	return w.tuple(u, name, otherwise)[0]
}

func (w *world) integer(u use, name string, otherwise int) int {
	return int(toIndex(w.number(u, name, float64(otherwise))))
}

func toIndex(v float64) int32 { return int32(max(math.MinInt32, min(v, math.MaxInt32))) }

func (w *world) vector(u use, name string, each float64) mgl64.Vec3 {
	return mgl64.Vec3(w.tuple(u, name, each, each, each))
}

func (w *world) rotation(u use, name string) mgl64.Mat4 {
	return rotation(w.tuple(u, name, 0, 0, 1, 0))
}

// rotation takes an axis of any length, and an angle.
func rotation(r []float64) mgl64.Mat4 {
	axis := mgl64.Vec3(r[:3])
	if axis.Len() == 0 || r[3] == 0 {
		return mgl64.Ident4()
	}
	return mgl64.HomogRotate3D(r[3], axis.Normalize())
}

func translation(v mgl64.Vec3) mgl64.Mat4 { return mgl64.Translate3D(v[0], v[1], v[2]) }

func scaling(v mgl64.Vec3) mgl64.Mat4 { return mgl64.Scale3D(v[0], v[1], v[2]) }

// transform returns the matrix of a Transform. The versions differ in the name
// of the scale.
func (w *world) transform(u use, scale string) mgl64.Mat4 {
	center, axes := w.vector(u, "center", 0), w.rotation(u, "scaleOrientation")
	return translation(w.vector(u, "translation", 0).Add(center)).Mul4(w.rotation(u, "rotation")).
		Mul4(axes).Mul4(scaling(w.vector(u, scale, 1))).Mul4(axes.Transpose()).Mul4(translation(center.Mul(-1)))
}

// flag reads a boolean whose default is TRUE, as all do that matter here.
func (w *world) flag(u use, name string) bool {
	switch v, owner := u.get(name); {
	case v == nil:
	case len(v.words) == 1:
		return !strings.EqualFold(v.words[0], "FALSE")
	case len(v.numbers) == 1:
		return v.numbers[0] != 0
	default:
		w.wrong(v, owner, "TRUE or FALSE")
	}
	return true
}

// word returns an enumeration's value, or "".
func (u use) word(name string) string {
	if v, _ := u.get(name); v != nil && len(v.words) > 0 {
		return v.words[0]
	}
	return ""
}

// child returns the node that is number i in a field, if there is one.
func (w *world) child(u use, name string, i int) use {
	v, owner := u.get(name)
	if v == nil || i < 0 || i >= len(v.nodes) {
		return use{}
	}
	return w.resolve(v.nodes[i], owner.in)
}

// convert returns a list in another form, which must not be changed.
func convert[S ~[]T, T any](w *world, u use, name string, width int, each func([]float64) T) S {
	v := w.list(u, name, width)
	if v == nil {
		return nil
	}
	list, ok := v.converted.(S)
	if !ok && !w.fail(u.node, w.job.Work(len(v.numbers)/2)) {
		list = make(S, len(v.numbers)/width)
		for i := range list {
			list[i] = each(v.numbers[i*width:][:width])
		}
		v.converted = list
	}
	return list
}

func (w *world) points(u use, name string) points {
	return convert[points](w, u, name, 3, func(v []float64) mgl32.Vec3 { return build.Narrow(mgl64.Vec3(v)) })
}

// coordinates is points for positions, which may be far out or missing.
func (w *world) coordinates(u use) coordinates {
	v := w.list(u, "point", 3)
	if v == nil {
		return coordinates{}
	}
	c, ok := v.converted.(coordinates)
	if !ok {
		c.points, c.origin = build.Positions(convert[[]mgl64.Vec3](w, u, "point", 3, func(v []float64) mgl64.Vec3 { return mgl64.Vec3(v) }))
		if v.converted = c; slices.ContainsFunc(c.points, build.Missing) {
			build.WarnMissing(w.job, u.place())
		}
	}
	return c
}

func (w *world) uvs(u use) uvs {
	return convert[uvs](w, u, "point", 2, func(v []float64) mgl32.Vec2 { return mgl32.Vec2{float32(v[0]), float32(v[1])} })
}

func (w *world) colors(u use) colors {
	return convert[colors](w, u, "color", 3, func(v []float64) color.NRGBA { return rgba(v, 1) })
}

func (w *world) indices(u use, name string) indices {
	return convert[indices](w, u, name, 1, func(v []float64) int32 { return toIndex(v[0]) })
}

func rgba(rgb []float64, opacity float64) color.NRGBA {
	return build.Color(rgb[0], rgb[1], rgb[2], opacity)
}
