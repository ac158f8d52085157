package script

import (
	"fmt"
	"slices"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	poseLength = 6
	// maxPoses is the most objects that a scene can have.
	maxPoses = 1_000_000
	// maxKey is far longer than any key that is worth asking for.
	maxKey = 64 << 10
)

// defineReading adds z.read. What is absent reads as undefined.
func (s *scope) defineReading(z *namespace) {
	floats := func(m wire.Message, i int) tengo.Object { return newArray(m.Floats(i), widen) }
	z.define("read.object(object int)", func(a arguments) (tengo.Object, error) {
		m := s.link.Query("object", a.int(0))
		if m.Len() == 0 {
			return nil, nil
		}
		return &tengo.Map{Value: fields{
			"mesh": newInt(m.Int(0)), "pose": floats(m, 1), "scale": floats(m, 2), "color": newInt(m.Int(3)),
			"opacity": widen(float32(m.Float(4))), "visible": newBool(m.Int(5) != 0), "world": floats(m, 6),
		}}, nil
	})
	z.define("read.pose(object int)", func(a arguments) (tengo.Object, error) {
		if m := s.link.Query("object", a.int(0)); m.Len() > 0 {
			return floats(m, 1), nil
		}
		return nil, nil
	})
	z.define("read.objects()", func(arguments) (tengo.Object, error) {
		return newArray(guest.UnpackIDs(s.link.Query("objects").Bytes(0)), newInt), nil
	})
	z.define("read.poses(objects ids)", func(a arguments) (tengo.Object, error) {
		list, _ := elements(a[0])
		if len(list) > maxPoses {
			return nil, fmt.Errorf("more than the limit of %d objects", maxPoses)
		}
		ids := make([]int, len(list))
		for i := range ids {
			ids[i] = arguments(list).int(i)
		}
		poses := slices.Collect(slices.Chunk(s.link.Query("poses", guest.PackIDs(ids)).Floats(0), poseLength))
		return newArray(poses, func(pose []float32) tengo.Object { return newArray(pose, widen) }), nil
	})
	for _, name := range []string{"camera", "eye"} {
		z.define("read."+name+"()", func(arguments) (tengo.Object, error) { return floats(s.link.Query(name), 0), nil })
	}
	z.define("read.config(key string)", func(a arguments) (tengo.Object, error) {
		if len(a.text(0)) > maxKey {
			return nil, fmt.Errorf("the key is longer than the limit of %d KiB", maxKey>>10)
		}
		if m := s.link.Query("config", a.text(0)); m.Len() > 0 {
			return newString(m.Text(0)), nil
		}
		return nil, nil
	})
}
