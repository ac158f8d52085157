package look_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"github.com/zstar-go/zstar/sdk/wire"
)

func TestManyPackedRecords(t *testing.T) {
	const count, bad = 300, 200
	var created, moved []byte
	for i := range count {
		created = binary.LittleEndian.AppendUint16(append(created, 1), uint16(i))
		y := float32(i)
		if i == bad {
			y = float32(math.Inf(1))
		}
		moved = binary.LittleEndian.AppendUint32(moved, math.Float32bits(y))
	}
	r := newRig(t)
	r.Send(fmt.Sprintf("%v\n%v\nnext", wire.Must("look.packed", "mesh:u8 x:u16*2+1", created, 10), wire.Must("look.packed", "y:f32", moved, 10)))
	r.WantErrors("record 201: NaN and infinities are not allowed")
	for i, y := range map[int]int{0: 0, 127: 127, 128: 128, bad: 0, bad + 1: bad + 1, count - 1: count - 1} {
		r.Want(fmt.Sprintf("objects/%d/pose", 10+i), fmt.Sprintf("[%d,%d,0,0,0,0]", 2*i+1, y))
	}
}

func TestPackedMovesAreSmoothed(t *testing.T) {
	r := newRig(t)
	r.Send("look.smooth 0.1\n" + wire.Must("look.packed", "x:u8", []byte{6}, 1).String() + "\nnext")
	r.Frames(2)
	r.Want("look/objects/1/shown", "[3,0,0,0,0,0]")
}

func TestAScaleCanMakeAPackedIntegerTooLarge(t *testing.T) {
	r := newRig(t)
	r.Send(wire.Must("look.packed", "id:u8 x:u8*1e38", []byte{1, 4, 1, 0}).String() + "\nnext")
	r.WantErrors("record 1: NaN and infinities are not allowed")
}

func TestTheLastPackedRecordForAnObjectWins(t *testing.T) {
	r := newRig(t)
	r.Send(wire.Must("look.packed", "id:u8 x:u8 y:u8", []byte{1, 4, 5, 1, 6, 7}).String() + "\nnext")
	r.Want("objects/1/pose", "[6,7,0,0,0,0]")
}
