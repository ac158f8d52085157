package look

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

// targets are what a field can set. The first six are a pose's values.
var targets = []string{"x", "y", "z", "pitch", "roll", "spin", "id", "mesh", "color", "_"}

const (
	targetID = 6 + iota
	targetMesh
	targetColor
	targetNone
	maxFields = 64
)

// numberType is how a field is stored, in little-endian order.
type numberType struct {
	size int
	// most is the largest magnitude that it can hold.
	most float64
	// read fills a column from numbers that start step bytes apart.
	read func(column []float64, data []byte, step int, scale, shift float64)
}

var le = binary.LittleEndian

// Each is written out, so that its loop makes no calls.
var numberTypes = map[string]numberType{
	"u8": {1, 1 << 8, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(b[i*step])*scale + shift
		}
	}},
	"i8": {1, 1 << 7, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(int8(b[i*step]))*scale + shift
		}
	}},
	"u16": {2, 1 << 16, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(le.Uint16(b[i*step:i*step+2]))*scale + shift
		}
	}},
	"i16": {2, 1 << 15, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(int16(le.Uint16(b[i*step:i*step+2])))*scale + shift
		}
	}},
	"u24": {3, 1 << 24, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(uint32(le.Uint16(b[i*step:i*step+2]))|uint32(b[i*step+2])<<16)*scale + shift
		}
	}},
	"u32": {4, 1 << 32, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(le.Uint32(b[i*step:i*step+4]))*scale + shift
		}
	}},
	"i32": {4, 1 << 31, func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(int32(le.Uint32(b[i*step:i*step+4])))*scale + shift
		}
	}},
	"f32": {4, math.Inf(1), func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = float64(math.Float32frombits(le.Uint32(b[i*step:i*step+4])))*scale + shift
		}
	}},
	"f64": {8, math.Inf(1), func(column []float64, b []byte, step int, scale, shift float64) {
		for i := range column {
			column[i] = math.Float64frombits(le.Uint64(b[i*step:i*step+8]))*scale + shift
		}
	}},
}

type field struct {
	numberType
	target, offset int
	scale, shift   float64
}

// layout is the shape of one record.
type layout struct {
	fields []field
	size   int
	has    [targetNone + 1]bool
	// posed lists the targets that are values of the pose.
	posed []int
}

var fieldSyntax = regexp.MustCompile(`^(\w+):(\w+)(?:\*(-?[\d.]+(?:[eE][-+]?\d+)?))?([-+][\d.]+(?:[eE][-+]?\d+)?)?$`)

func parseLayout(text string) (*layout, error) {
	l := &layout{}
	for word := range strings.FieldsSeq(text) {
		f, err := parseField(word)
		if err == nil && l.has[f.target] && f.target != targetNone {
			err = errors.New("it is there twice")
		}
		if err != nil {
			return nil, fmt.Errorf("layout field %q: %w", client.Abbreviate(word), err)
		}
		if len(l.fields) == maxFields {
			return nil, fmt.Errorf("more than the limit of %d fields in a layout", maxFields)
		}
		f.offset, l.has[f.target] = l.size, true
		l.fields, l.size = append(l.fields, f), l.size+f.size
		if f.target < targetID {
			l.posed = append(l.posed, f.target)
		}
	}
	if l.size == 0 {
		return nil, errors.New("the layout has no fields")
	}
	return l, nil
}

func parseField(word string) (f field, err error) {
	parts := fieldSyntax.FindStringSubmatch(word)
	if parts == nil {
		return f, errors.New("write it as NAME:TYPE, NAME:TYPE*SCALE or NAME:TYPE*SCALE+SHIFT")
	}
	f = field{numberType: numberTypes[parts[2]], target: slices.Index(targets, parts[1]), scale: 1}
	if f.target < 0 {
		return f, fmt.Errorf("the name must be one of %s", strings.Join(targets, " "))
	}
	if f.size == 0 {
		return f, errors.New("the type must be one of u8 i8 u16 i16 u24 u32 i32 f32 f64")
	}
	if parts[3] != "" {
		f.scale, err = strconv.ParseFloat(parts[3], 64)
	}
	if parts[4] != "" && err == nil {
		f.shift, err = strconv.ParseFloat(parts[4], 64)
	}
	return f, err
}

// blockSize is how many records are decoded at a time, one field after another.
const blockSize = 128

type block struct {
	// ids has one for each record.
	ids     []int
	columns [targetNone][blockSize]float64
	// unfit marks the records with a value that does not fit a float32.
	unfit [blockSize]bool
}

// decode fills in the columns that the layout has, from some whole records. Those
// with no ID are numbered from first.
func (l *layout) decode(data []byte, first int, b *block) {
	b.ids = slices.Grow(b.ids[:0], blockSize)[:len(data)/l.size]
	clear(b.unfit[:])
	for _, f := range l.fields {
		if f.target == targetNone {
			continue
		}
		column := b.columns[f.target][:len(b.ids)]
		f.read(column, data[f.offset:], l.size, f.scale, f.shift)
		if fits(f.most*math.Abs(f.scale) + math.Abs(f.shift)) {
			continue
		}
		for i, v := range column {
			if !fits(v) {
				b.unfit[i] = true
			}
		}
	}
	for i := range b.ids {
		if b.ids[i] = first + i; l.has[targetID] {
			b.ids[i] = int(b.columns[targetID][i])
		}
	}
}

func fits(v float64) bool { return math.Abs(v) <= math.MaxFloat32 }

func packed(c *client.Call) error {
	l, err := parseLayout(c.Text(0))
	if err != nil {
		return err
	}
	if n := len(c.Bytes(1)); n%l.size != 0 {
		return fmt.Errorf("%d bytes are not a whole number of %d-byte records", n, l.size)
	}
	data, first, checkID := bytes.Clone(c.Bytes(1)), c.Int(2), c.Client.CheckID
	return c.Stage(func(s *scene.Scene) (firstErr error) {
		var b block
		done := 0
		for records := range slices.Chunk(data, blockSize*l.size) {
			l.decode(records, first+done, &b)
			if !l.moveAll(s, &b) {
				for i, id := range b.ids {
					if err := l.apply(s, id, &b, i, checkID); err != nil && firstErr == nil {
						firstErr = fmt.Errorf("record %d: %w", done+i+1, err)
					}
				}
			}
			done += len(b.ids)
		}
		return firstErr
	})
}

// moveAll is the quick way for a block that only sets the poses of objects that
// exist and do not glide. For any other it does nothing, and returns false.
func (l *layout) moveAll(s *scene.Scene, b *block) bool {
	var poses [blockSize]*scene.Pose
	if l.has[targetMesh] || l.has[targetColor] || b.unfit != [blockSize]bool{} || !s.FindPoses(b.ids, poses[:]) {
		return false
	}
	for _, target := range l.posed {
		for i, v := range b.columns[target][:len(b.ids)] {
			poses[i][target] = float32(v)
		}
	}
	return true
}

var errNotFinite = errors.New("NaN and infinities are not allowed")

// apply updates an object from a block's record i. One that is absent is created, but
// only if the record gives its mesh.
func (l *layout) apply(s *scene.Scene, id int, b *block, i int, checkID func(int) error) error {
	if b.unfit[i] {
		return errNotFinite
	}
	var pose scene.Pose
	o := s.Objects.Edit(id)
	if o != nil {
		pose = o.Pose
	}
	for _, target := range l.posed {
		pose[target] = float32(b.columns[target][i])
	}
	switch {
	case l.has[targetMesh]:
		if err := checkID(id); err != nil {
			return err
		}
		if err := s.Place(id, int(b.columns[targetMesh][i]), pose[:]); err != nil {
			return err
		}
		o = s.Objects.Edit(id)
	case o == nil:
		return arg.NoObject(id)
	default:
		s.Move(id, o, pose[:])
	}
	if l.has[targetColor] {
		o.Color, o.Colored = scene.RGB(int64(b.columns[targetColor][i])&0xffffff), true
	}
	return nil
}
