package glsl

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// typ is a type. Two that are the same are one pointer.
type typ struct {
	// name is the author's, and text is ours.
	name, text string
	// scalar is set for scalars, vectors and matrices. A vector has one column.
	scalar        *typ
	columns, rows int
	// An array has an element and a length, and a struct has fields.
	element *typ
	length  int
	fields  []field
	// numbers counts its scalars, and depth the types within types.
	numbers, depth int
}

type field struct {
	name, text string
	typ        *typ
}

func newScalar(name string) *typ {
	t := &typ{name: name, text: name, columns: 1, rows: 1, numbers: 1}
	t.scalar = t
	return t
}

var (
	floatType, intType, uintType, boolType = newScalar("float"), newScalar("int"), newScalar("uint"), newScalar("bool")

	voidType    = &typ{name: "void", text: "void"}
	samplerType = &typ{name: "sampler2D", text: "sampler2D"}

	vectorPrefixes = map[*typ]string{floatType: "vec", intType: "ivec", uintType: "uvec", boolType: "bvec"}
)

// basicTypes are by their names.
var basicTypes = sync.OnceValue(func() map[string]*typ {
	types := map[string]*typ{"void": voidType, "sampler2D": samplerType}
	add := func(name string, scalar *typ, columns, rows int) {
		types[name] = &typ{name: name, text: name, scalar: scalar, columns: columns, rows: rows, numbers: columns * rows}
	}
	for scalar, prefix := range vectorPrefixes {
		types[scalar.name] = scalar
		for n := 2; n <= 4; n++ {
			add(fmt.Sprint(prefix, n), scalar, 1, n)
		}
	}
	for columns := 2; columns <= 4; columns++ {
		for rows := 2; rows <= 4; rows++ {
			add(fmt.Sprintf("mat%dx%d", columns, rows), floatType, columns, rows)
		}
		square := types[fmt.Sprintf("mat%dx%[1]d", columns)]
		square.name = fmt.Sprint("mat", columns)
		types[square.name] = square
	}
	return types
})

func vectorOf(scalar *typ, n int) *typ {
	if n == 1 {
		return scalar
	}
	return basicTypes()[fmt.Sprint(vectorPrefixes[scalar], n)]
}

func matrixOf(columns, rows int) *typ { return basicTypes()[fmt.Sprintf("mat%dx%d", columns, rows)] }

func (t *typ) String() string { return t.name[:min(len(t.name), 60)] }

func (t *typ) isScalar() bool  { return t.scalar == t }
func (t *typ) isVector() bool  { return t.columns == 1 && t.rows > 1 }
func (t *typ) isMatrix() bool  { return t.columns > 1 }
func (t *typ) isInteger() bool { return t.scalar == intType || t.scalar == uintType }
func (t *typ) isNumeric() bool { return t.scalar != nil && t.scalar != boolType }

// zero returns the text of the type's zero value.
func (t *typ) zero() string {
	var parts []string
	switch {
	case t.element != nil:
		parts = slices.Repeat([]string{t.element.zero()}, t.length)
	case t.fields != nil:
		for _, f := range t.fields {
			parts = append(parts, f.typ.zero())
		}
	default:
		parts = []string{"0"}
	}
	return t.text + "(" + strings.Join(parts, ", ") + ")"
}

type arrayKey struct {
	element *typ
	length  int
}

// arrayOf returns an array type. With a length of 0, a constructor or an initialiser has yet to give it one.
func (p *parser) arrayOf(element *typ, length int) *typ {
	switch {
	case element.element != nil:
		p.fail("GLSL ES 3.00 has no arrays of arrays")
	case element.numbers == 0:
		p.fail("there are no arrays of %v", element)
	case length > maxNumbers/element.numbers:
		p.fail("the array has more than the limit of %d numbers", maxNumbers)
	}
	key := arrayKey{element, length}
	if p.arrays[key] == nil {
		p.arrays[key] = &typ{
			name: fmt.Sprintf("%v[%d]", element, length), text: fmt.Sprintf("%s[%d]", element.text, length),
			element: element, length: length, numbers: length * element.numbers, depth: element.depth,
		}
	}
	return p.arrays[key]
}

func typeNames(values []*expr) string {
	var names []string
	for _, v := range values[:min(len(values), 12)] {
		names = append(names, v.typ.String())
	}
	return strings.Join(names, ", ")
}
