package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// document is the part of glTF's JSON that is read.
type document struct {
	Asset              struct{ Version string }
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Scene              *whole
	Scenes             []struct{ Nodes []whole }
	Nodes              []node
	Meshes             []mesh
	Skins              []skin
	Animations         []animation
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []buffer
	Materials          []*material
	Textures           []texture
	Samplers           []sampler
	Images             []picture
}

type node struct {
	Name               string
	Children           []whole
	Mesh, Skin         *whole
	Matrix             *[16]float64
	Translation, Scale *[3]float64
	Rotation           *[4]float64
	Weights            []float64
	Extensions         struct {
		Instancing *struct{ Attributes map[string]whole } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Primitives []primitive
	Weights    []float64
	// Extras is free for any use, and by custom has the names of the morph targets.
	Extras any
}

type primitive struct {
	Attributes              map[string]whole
	Indices, Material, Mode *whole
	Targets                 []map[string]whole
	Extensions              struct {
		Draco *dracoPrimitive `json:"KHR_draco_mesh_compression"`
	}
}

type skin struct {
	Joints              []whole
	InverseBindMatrices *whole
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []keyframes
}

type channel struct {
	Sampler whole
	Target  struct {
		Node *whole
		Path string
	}
}

type keyframes struct {
	Input, Output whole
	Interpolation string
}

type accessor struct {
	BufferView                       *whole
	ByteOffset, ComponentType, Count whole
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           whole
		Indices, Values struct{ BufferView, ByteOffset, ComponentType whole }
	}
}

type bufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride whole
	Extensions                                 meshoptExtensions[meshoptView]
	// decoded is the content of a view that was compressed, once it is known.
	decoded []byte
}

type buffer struct {
	URI string
	// A fallback is only for readers that lack the extension.
	Extensions meshoptExtensions[struct{ Fallback bool }]
}

// whole is an index, size or code. It may be written as 1.0 or 1e3, and is small
// enough for a product of two not to overflow.
type whole int64

// UnmarshalJSON implements json.Unmarshaler.
func (w *whole) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil || v < 0 || v > math.MaxInt32 || v != math.Trunc(v) {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[whole]()}
	}
	*w = whole(v)
	return nil
}

// or returns what p points to, or else the default.
func or[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}

// item returns an element of one of the document's lists.
func item[T any](list []T, name string, index whole) (*T, error) {
	if index >= whole(len(list)) {
		return nil, fmt.Errorf("there is no %s[%d]", name, index)
	}
	return &list[index], nil
}
