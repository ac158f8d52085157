// Package pipe is what the glTF reader and the guest that decodes Draco say to each other,
// in the way of package decoder.
package pipe

// Request is followed by its Attributes, and then by Size bytes of Draco data.
type Request struct {
	Attributes, Size uint32
	// Most bounds the number of vertices, and that of triangles.
	Most uint32
}

// Attribute asks for one value of each vertex.
type Attribute struct {
	// ID is the attribute's "unique id" in the Draco data.
	ID uint32
	// ComponentType is one of glTF's. A value has Components of those, and is Bytes long.
	ComponentType, Components, Bytes uint32
}

// Counts starts an answer. Unless either is above the request's Most, there follow three
// 32-bit indices for each triangle, and then all of each attribute's values in turn.
type Counts struct{ Vertices, Triangles uint32 }

// TriangleBytes is the size of a triangle in an answer.
const TriangleBytes = 12
