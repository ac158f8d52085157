package sdk

// These send one message for many objects, which is cheaper than a call for each. So do
// LookPacked, which applies packed records by a layout, and LookVelocity, which
// keeps an object moving with no further calls.

// SetPoses moves each of some objects to its pose.
func (h *Host) SetPoses(ids []int, poses []Pose) { h.LookPoses(ids, flatPoses(poses)) }

// SetPositions moves each of some objects, and leaves its angles alone.
func (h *Host) SetPositions(ids []int, positions []Vec3) {
	values := make([]float32, 0, 3*len(positions))
	for _, p := range positions {
		values = append(values, float32(p.X), float32(p.Y), float32(p.Z))
	}
	h.LookPoses(ids, values)
}

// SetObjects creates or moves some objects that have the same mesh.
func (h *Host) SetObjects(ids []int, mesh int, poses []Pose) {
	h.LookObjects(ids, mesh, flatPoses(poses))
}

// NewIDs returns n IDs from NewID.
func (h *Host) NewIDs(n int) []int {
	ids := make([]int, n)
	for i := range ids {
		ids[i] = h.NewID()
	}
	return ids
}

// PosesOf returns a pose for each six values, as in a message's array.
func PosesOf(values []float32) []Pose {
	poses := make([]Pose, len(values)/6)
	for i := range poses {
		poses[i] = PoseOf(values[6*i:])
	}
	return poses
}

func flatPoses(poses []Pose) []float32 {
	values := make([]float32, 0, 6*len(poses))
	for _, p := range poses {
		values = append(values, float32(p.X), float32(p.Y), float32(p.Z), float32(p.Pitch), float32(p.Roll), float32(p.Spin))
	}
	return values
}
