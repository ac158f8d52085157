package meshopt

import "slices"

// recent remembers the last 16 values.
type recent[T any] struct {
	values [16]T
	count  uint8
}

func (r *recent[T]) push(v T) {
	r.values[r.count%16] = v
	r.count++
}

// back returns the value that was pushed before the last n.
func (r *recent[T]) back(n byte) T { return r.values[(r.count-1-n)%16] }

// triangles is the state of a decoder of triangles, each of which a byte describes by
// recent edges and vertices.
type triangles struct {
	input
	edges    recent[[2]uint32]
	vertices recent[uint32]
	// next is the lowest vertex that is yet to be used, and last the latest one that was spelled out.
	next, last uint32
}

// The codes of a vertex that is not a recent one.
const (
	codeNext     = 0
	codeLastDown = 13
	codeLastUp   = 14
	codeSpelled  = 15
)

func decodeTriangles(out []byte, stride int, data []byte) bool {
	const tableBytes = 16
	count := len(out) / stride / 3
	if len(data) < 1+count+tableBytes || data[0] != 0xe1 {
		return false
	}
	table := data[len(data)-tableBytes:]
	d := triangles{input: input{rest: data[1+count : len(data)-tableBytes]}}
	for i, code := range data[1:][:count] {
		var t [3]uint32
		if code < 0xf0 {
			t = d.onEdge(code)
		} else {
			t = d.alone(code, table)
			d.edges.push([2]uint32{t[1], t[0]})
		}
		d.edges.push([2]uint32{t[2], t[1]})
		d.edges.push([2]uint32{t[0], t[2]})
		for k, v := range t {
			put(out[(3*i+k)*stride:][:stride], v)
		}
	}
	return d.finished()
}

// onEdge returns a triangle that has a recent edge.
func (d *triangles) onEdge(code byte) [3]uint32 {
	edge := d.edges.back(code >> 4)
	var third uint32
	switch code &= 15; code {
	case codeNext, codeSpelled:
		third = d.unseen(code)
	case codeLastDown:
		d.last--
		third = d.last
	case codeLastUp:
		d.last++
		third = d.last
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.back(code)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// alone returns a triangle that has none. The codes of its last two vertices are in the table, or in the data.
func (d *triangles) alone(code byte, table []byte) (t [3]uint32) {
	first, others := byte(codeNext), table[code&15]
	if code >= 0xfe {
		if others = d.take(1)[0]; others == 0 {
			d.next = 0
		}
		if code == 0xff {
			first = codeSpelled
		}
	}
	before := d.vertices
	for k, code := range [3]byte{first, others >> 4, others & 15} {
		if code == codeNext || code == codeSpelled {
			t[k] = d.unseen(code)
			d.vertices.push(t[k])
		} else {
			t[k] = before.back(code - 1)
		}
	}
	return t
}

func (d *triangles) unseen(code byte) uint32 {
	if code == codeNext {
		d.next++
		return d.next - 1
	}
	d.last += unzigzag(d.varint())
	return d.last
}

// decodeIndices reads differences, each from the last index of one of two runs.
func decodeIndices(out []byte, stride int, data []byte) bool {
	const padding = 4
	if len(data) <= padding || data[0] != 0xd1 {
		return false
	}
	in := input{rest: data[1 : len(data)-padding]}
	var last [2]uint32
	for index := range slices.Chunk(out, stride) {
		v := in.varint()
		last[v&1] += unzigzag(v >> 1)
		put(index, last[v&1])
	}
	return in.finished()
}

// put writes as many of a number's bytes as fit, lowest first.
func put(to []byte, v uint32) {
	for i := range to {
		to[i] = byte(v >> (8 * i))
	}
}
