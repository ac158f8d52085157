package look_test

import (
	"math"
	"testing"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/runtime/scene"
)

func newRig(t *testing.T) *builtintest.Rig {
	r := builtintest.New(t, builtin.Add)
	r.Send("objectDef std:cube 1\nobject 1 1 []\nobject 2 1 []\nlight 1 1 [1 1 1]\nnext")
	return r
}

func TestMessages(t *testing.T) {
	for _, c := range []struct{ lines, path, want string }{
		{"look.color 1 0xff8800\nlook.texture 1 4", "look/objects", `{"1":{"color":16746496,"texture":4}}`},
		{"look.color 1 0\nlook.texture 1 4\nlook.plain 1", "look/objects", `{}`},
		{"look.scale 1 [2]", "look/objects/1/scale", "[2,2,2]"},
		{"look.scale 1 [2 3]", "look/objects/1/scale", "[2,3,1]"},
		{"look.opacity 1 0.5\nlook.glow 1 1\nlook.pointSize 1 5\nlook.visible 1 0", "look/objects/1", `{"glow":1,"opacity":0.5,"pointSize":5,"visible":false}`},
		{"look.color 1 5\nobject 1 2 [1]\ncp obj 1 3", "look/objects/3/color", "5"},
		{"look.color 1 5\nrm obj 1\nobject 1 1 []", "look/objects", "{}"},
		{"object 1 1 [1 2 3]\nlook.quaternion 1 [0 1 0 1]", "objects/1/pose", "[1,2,3,0,0,90]"},
		{"look.quaternion 1 [1 0 0 1]", "objects/1/pose", "[0,0,0,90,0,0]"},
		{"look.parent 1 2", "look/objects/1/parent", "2"},
		{"look.parent 1 2\nlook.parent 1", "look/objects", "{}"},
		{"meshPTS 5 0 [0 0 0 1 1 1]\nlook.uvs 5 1 [1 1]\nlook.normals 5 0 [0 1 0]\nlook.colors 5 0 [255 0]\nlook.lines 5 0 [0 1]\nlook.points 5 1",
			"look/meshes/5", `{"colors":2,"lines":1,"normals":1,"points":2,"uvs":2,"vertices":2}`},
		{"look.light 1 255 2 9\nlight 1 0 [3]\nlook.light 1 255 3", "look/lights/1", `{"color":255,"range":9,"strength":3}`},
		{"look.material 1 1 0.25", "look/objects/1", `{"metal":1,"rough":0.25}`},
		{"look.material 1 0 0\nlook.plain 1", "look/objects", "{}"},
		{"light 2 0 []\nlook.spot 2 [0 -1] 40\nlight 2 0 [1]", "look/lights/2/spot", `{"angle":40,"direction":[0,-1,0],"inner":30}`},
		{"light 2 0 []\nlook.spot 2 [1] 40 0\nlook.spot 2 [] 180", "look/lights", "{}"},
		{"look.environment 2", "look/environment", `{"strength":2}`},
		{"look.environment 1 7 1", "look/environment", `{"sky":true,"strength":1,"texture":7}`},
		{"look.environment 1 7 1\nlook.environment", "look/environment", ""},
		{"look.shadow 1", "look/shadow", "1"},
		{"look.shadow 1\nlook.shadow", "look/shadow", "null"},
		{"look.sky 1 2", "look/sky", `{"bottom":2,"horizon":2,"top":1}`},
		{"look.sky 1\nclient.reset", "look/sky", "null"},
		{"look.poses [2 1] [1 2 3 4 5 6]", "objects/1/pose", "[4,5,6,0,0,0]"},
		{"look.objects [7 8] 3 [1 2]", "objects/8", `{"mesh":3,"pose":[2,0,0,0,0,0]}`},
		{`object 7 1 [0 9]` + "\n" + `look.packed "id:u16 x:i16*0.01 z:i16*0.01 spin:u8*1.40625" b"BwBkAMj/QA=="`, "objects/7/pose", "[1,9,-0.56,0,0,90]"},
		{`look.packed "mesh:u8 _:u8 y:i8*2-1 color:u24" b"AwD/AQIDBAAFAAAA" 10`, "objects/10", `{"mesh":3,"pose":[0,-3,0,0,0,0]}`},
		{`look.packed "color:u24" b"AQIDBAUG" 1`, "look/objects", `{"1":{"color":197121},"2":{"color":394500}}`},
		{"camera [1]", "look/camera", `{"fov":60,"rig":"fixed"}`},
		{"look.fov 90\nlook.orbit [1 2 3]\ncamera [0 0 9]", "look/camera", `{"fov":90,"point":[1,2,3],"rig":"orbit"}`},
		{"camera [1]\nlook.orbit []", "look/camera/rig", `"automatic"`},
		{"look.fly 4", "look/camera", `{"fov":60,"rig":"fly","speed":4}`},
		{"look.follow 1 [0 2 5]", "look/camera", `{"fov":60,"object":1,"point":[0,2,5],"rig":"follow"}`},
		{"look.firstPerson 1 []\nlook.fixed", "look/camera/rig", `"fixed"`},
	} {
		t.Run(c.lines, func(t *testing.T) {
			r := newRig(t)
			r.Send(c.lines + "\nnext")
			r.Want(c.path, c.want)
			r.WantErrors()
		})
	}
}

func TestBadMessages(t *testing.T) {
	for lines, want := range map[string]string{
		"look.color 9 0":                     "test:6: look.color: there is no object 9",
		"look.color 1 -1":                    "a colour is from 0 to 0xffffff",
		"look.opacity 1 2":                   "the opacity must be from 0 to 1, not 2",
		"look.quaternion 1 [0 0 0 0]":        "not all zero",
		"look.parent 1 1":                    "cycle",
		"look.parent 1 2\nlook.parent 2 1":   "cycle",
		"look.parent 1 3\nmv obj 1 3":        "cycle",
		"look.material 1 0 1.5":              "rough must be from 0 to 1",
		"look.spot 1 [1] 20":                 "there is no point light 1",
		"look.spot 1 [] 20":                  "not all zero",
		"look.spot 1 [1] 20 30":              "the inner angle must be from 0 to 20",
		"look.environment -1":                "the strength must be",
		"look.light 9 0 1":                   "there is no light 9",
		"look.shadow 9":                      "there is no directional light 9",
		"look.uvs 1 0 [1]":                   "a multiple of 2",
		"look.fov 180":                       "from 1 to 170",
		"look.poses [1 2] [1 2 3]":           "do not make one pose",
		"look.poses [9 1] [1 2]":             "there is no object 9",
		"look.objects [-1] 1 []":             "negative",
		`look.packed "w:u8" b""`:             "the name must be one of",
		`look.packed "x:u7" b""`:             "the type must be one of",
		`look.packed "x:u8 x:u8" b""`:        "twice",
		`look.packed "" b""`:                 "no fields",
		`look.packed "x:u16" b"AA=="`:        "not a whole number of 2-byte records",
		`look.packed "x:f32" b"AADAfw==" 1`:  "record 1: NaN",
		`look.packed "id:u8 x:u8" b"CQE=" 1`: "record 1: there is no object 9",
	} {
		t.Run(lines, func(t *testing.T) {
			r := newRig(t)
			r.Send(lines + "\nnext")
			r.WantErrors(want)
		})
	}
}

func TestSmoothingShowsAMoveOverTheTick(t *testing.T) {
	r := newRig(t)
	r.Send("object 1 1 [0 0 0 0 0 350]\nlook.smooth 0.1\nlook.smooth 0 2\nobject 1 1 [6 0 0 0 0 20]\nobject 2 1 [6]\nnext")
	r.Frames(2)
	r.Want("objects/1/pose", "[6,0,0,0,0,20]")
	r.Want("look/objects/1/shown", "[3,0,0,0,0,5]") // the short way round
	r.Want("look/objects/2/shown", "")
	r.Send("object 1 1 [9]\nnext")
	r.Want("look/objects/1/shown", "[4,0,0,0,0,7.5]") // from where it was shown
	r.Send("look.teleport 1 [50]\nnext")
	r.Want("look/objects/1/shown", "")
}

func TestVelocityAndCycle(t *testing.T) {
	r := newRig(t)
	r.Send("objectDef std:plane 2\nlook.velocity 1 [60 0 0 0 0 120]\nlook.cycle 2 30 [1 2]\nnext")
	triangles := func() (count int) {
		r.Client.Do(func() {
			for p := range r.Client.Scene.Placements() {
				count += len(p.Mesh.Triangles)
			}
		})
		return count
	}
	first := triangles()
	r.Frames(1)
	r.Want("objects/1/pose", "[2,0,0,0,0,4]")
	if second := triangles(); first != 24 || second != 14 {
		t.Errorf("%d triangles and then %d, want two cubes and then a cube and a plane", first, second)
	}
	r.Send("look.velocity 1 []\nlook.cycle 2 0 []\nnext")
	var before, after uint64
	r.Client.Do(func() { before = r.Client.Scene.Version })
	r.Frames(5)
	r.Client.Do(func() { after = r.Client.Scene.Version })
	if before != after {
		t.Error("a scene at rest keeps changing")
	}
}

func TestChildrenTakePoseAndHidingButNotScale(t *testing.T) {
	r := newRig(t)
	r.Send("object 2 1 [10 0 0 0 0 90]\nlook.scale 2 [5]\nobject 1 1 [1]\nlook.parent 1 2\nlook.visible 2 0\nnext")
	r.Client.Do(func() {
		m, hidden, _ := r.Client.Scene.Transform(1)
		if math.Abs(float64(m[12]-10))+math.Abs(float64(m[14]+1)) > 1e-5 || !hidden || r.Client.Scene.Bounds() != (scene.Box{}) {
			t.Errorf("the child is at %v, hidden %v", m.Col(3), hidden)
		}
	})
}
