package script

import (
	"fmt"
	"slices"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// maxIDs is the most objects that a scene can have.
	maxIDs = 1_000_000
	// maxKey is far longer than any name that is worth asking for.
	maxKey = 64 << 10
)

// query asks the client a question. The answer is empty if there is none.
func (s *scope) query(name string, values ...any) (wire.Message, error) {
	for i, value := range values {
		switch value := value.(type) {
		case []int:
			if len(value) > maxIDs {
				return wire.Message{}, fmt.Errorf("more than the limit of %d objects", maxIDs)
			}
			values[i] = guest.PackIDs(value)
		case string:
			if len(value) > maxKey {
				return wire.Message{}, fmt.Errorf("argument %d is longer than the limit of %d KiB", i+1, maxKey>>10)
			}
		}
	}
	return s.link.Query(name, values...), nil
}

func newPoses(values []float32) tengo.Object {
	const poseLength = 6
	return newArray(slices.Collect(slices.Chunk(values, poseLength)), func(pose []float32) tengo.Object { return newArray(pose, widen) })
}
