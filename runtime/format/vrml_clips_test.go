package format

import "testing"

const (
	unitBox = "Shape { geometry Box { size 2 2 2 } }"
	timer   = "DEF Clock TimeSensor { cycleInterval 4 loop TRUE } ROUTE Clock.fraction_changed TO Keys.set_fraction\n"
	slide   = "DEF Keys PositionInterpolator { key [0 1] keyValue [0 0 0, 8 0 0] }\n"
	turn    = "DEF Keys OrientationInterpolator { key [0 0.5 1] keyValue [0 0 1 0, 0 0 1 1.5707963, 0 0 1 3.1415926] }\n"
	moved   = "DEF T Transform { children " + unitBox + " }\n"
	sliding = moved + slide + timer + "ROUTE Keys.value_changed TO T.set_translation\n"
)

func TestVRMLClips(t *testing.T) {
	for name, c := range map[string]struct {
		text, clip string
		seconds    float64
		box        []float32
	}{
		"a slide": {sliding, "Clock", 1, []float32{1, -1, -1, 3, 1, 1}},
		"a turn about a centre": {
			"DEF T Transform { center 2 0 0 children " + unitBox + " }" + turn + timer + "ROUTE Keys . value_changed TO T.rotation",
			"0", 2, []float32{1, -3, -1, 3, -1, 1},
		},
		"scaling along its own axes": {
			"DEF T Transform { scaleOrientation 0 0 1 1.5707963 children " + unitBox + " }" +
				"DEF Keys PositionInterpolator { key [0 1] keyValue [1 1 1, 5 1 1] }" + timer + "ROUTE Keys.value_changed TO T.scale",
			"0", 2, []float32{-1, -3, -1, 1, 3, 1},
		},
		"under a stretch and a turn": {
			"Transform { scale 1 3 1 children Transform { rotation 0 0 1 1.5707963 children [" + sliding[:len(moved)] + "] } }" + sliding[len(moved):],
			"0", 1, []float32{-1, 3, -1, 1, 9, 1},
		},
		"each use moves": {sliding + "Transform { translation 0 5 0 children USE T }", "0", 1, []float32{1, -1, -1, 3, 6, 1}},
		"into a prototype": {
			"PROTO Joint [exposedField SFVec3f place 0 0 0] { Transform { translation IS place children " + unitBox + " } }" +
				"DEF J Joint {}" + slide + timer + "ROUTE Keys.value_changed TO J.set_place",
			"0", 1, []float32{1, -1, -1, 3, 1, 1},
		},
		"within a prototype": {
			"PROTO Mover [field MFVec3f way []] { " + moved + "DEF Keys PositionInterpolator { key [0 1] keyValue IS way }" + timer +
				"ROUTE Keys.value_changed TO T.translation } Mover { way [0 0 0, 4 0 0] } Mover { way [0 0 0, 0 -8 0] }",
			"all", 1, []float32{-1, -3, -1, 2, 1, 1},
		},
		"two rates at once": {
			sliding + "DEF U Transform { children " + unitBox + "} DEF Up PositionInterpolator { key [0 1] keyValue [0 0 0, 0 6 0] }" +
				"DEF Fast TimeSensor { cycleInterval 3 loop TRUE } ROUTE Fast.fraction_changed TO Up.set_fraction ROUTE Up.value_changed TO U.translation",
			"0", 7, []float32{-1, -1, -1, 7, 3, 1},
		},
		"coordinates": {
			"Shape { geometry IndexedFaceSet { coord DEF C Coordinate { point [0 0 0, 1 0 0, 0 1 0] } coordIndex [0 1 2] } }" +
				"DEF Keys CoordinateInterpolator { key [0 1] keyValue [0 0 0, 1 0 0, 0 1 0,  0 0 4, 5 0 0, 0 1 0] }" + timer + "ROUTE Keys.value_changed TO C.point",
			"0", 1, []float32{0, 0, 0, 2, 1, 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			shown, _ := posed(t, mesh(t, "#VRML V2.0 utf8\n"+c.text), c.clip, c.seconds)
			_, box, _ := shown.Measure()
			equal(t, "box", append(box.Min[:], box.Max[:]...), c.box)
		})
	}
}

func TestVRMLAnimationsThatAreNotPlayed(t *testing.T) {
	const header = "#VRML V2.0 utf8\n"
	warned(t, file(header+"Shape { appearance Appearance { material DEF M Material {} } geometry Box {} }\n"+
		"DEF Keys ColorInterpolator { key [0] keyValue [1 0 0] }"+timer+"ROUTE Keys.value_changed TO M.set_diffuseColor"),
		`main:4: the animation of "Material.diffuseColor" is not played`)
	warned(t, file(header+moved+"DEF Keys PositionInterpolator { key [1 0] keyValue [0 0 0] }"+timer+"ROUTE Keys.value_changed TO T.scale"),
		`main:4: the animation of "Transform.scale" is not played`)
}

func FuzzVRMLClips(f *testing.F) { fuzz(f, alone, "#VRML V2.0 utf8\n"+sliding) }
