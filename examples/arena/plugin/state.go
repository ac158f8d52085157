package actors

import "github.com/zstar-go/zstar/sdk"

// The kinds of entity.
const (
	Robot = iota + 1
	Rocket
	Bomb
	Meteor
)

// The bits of a robot's Flags.
const (
	Airborne = 1 << iota
	Lit
	Firing
	Hurt
	Shielded
	Wrecked
)

// State is all that the server tells everyone of one entity.
type State struct {
	// Owner is the seat of the player whose robot or rocket it is.
	ID, Kind, Owner, Flags int
	Pose                   sdk.Pose
	Velocity               sdk.Vec3
}

// Pack returns the two arrays of an arena.motion message.
func Pack(states []State) (ints []int, floats []float64) {
	for _, s := range states {
		ints = append(ints, s.ID, s.Kind, s.Owner, s.Flags)
		floats = append(floats, s.Pose.X, s.Pose.Y, s.Pose.Z, s.Pose.Pitch, 0, s.Pose.Spin, s.Velocity.X, s.Velocity.Y, s.Velocity.Z)
	}
	return ints, floats
}

func unpack(ints []int32, floats []float32) (states []State) {
	for ; len(ints) >= 4 && len(floats) >= 9; ints, floats = ints[4:], floats[9:] {
		states = append(states, State{int(ints[0]), int(ints[1]), int(ints[2]), int(ints[3]), sdk.PoseOf(floats), sdk.VecOf(floats[6:])})
	}
	return states
}
