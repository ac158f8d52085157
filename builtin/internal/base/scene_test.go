package base_test

import (
	"testing"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/runtime/console"
)

func newRig(t *testing.T) *builtintest.Rig { return builtintest.New(t, builtin.Add) }

func TestChangesWaitForNext(t *testing.T) {
	r := newRig(t)
	r.Send("object 7 1 [0, 1.5, -4]\ncamera [0 0 5]\nlight 0 0 [0 9]\nfog 255 0 1 9\nobjectDef std:cube 1\nchatMSG now")
	for _, path := range []string{"objects", "lights", "meshes"} {
		r.Want(path, "{}")
	}
	r.Want("fog", "null")
	r.Want("camera", "[0,0,0,0,0,0]")
	r.Want("console", `[{"kind":"chat","text":"now"}]`)
	r.Send("next")
	r.Want("frames", "1")
	r.Want("objects", `{"7":{"mesh":1,"pose":[0,1.5,-4,0,0,0]}}`)
	r.Want("lights", `{"0":{"position":[0,9,0],"type":0}}`)
	r.Want("meshes", `{"1":{"area":6,"bounds":[-0.5,-0.5,-0.5,0.5,0.5,0.5],"triangles":12}}`)
	r.Want("fog", `{"color":255,"in":1,"out":9,"type":0}`)
	r.Want("camera", "[0,0,5,0,0,0]")
	r.WantErrors()
}

func TestMessages(t *testing.T) {
	const triangle = "meshPTS 1 0 [0 0 0 2 0 0 0 2 0]\nmeshTRI 1 0 [0 1 2]\n"
	for name, c := range map[string]struct{ lines, path, want string }{
		"a short pose keeps the rest": {"object 1 1 [1 2 3 4 5 6]\nobject 1 2 [9]", "objects/1", `{"mesh":2,"pose":[9,2,3,4,5,6]}`},
		"an empty pose keeps all":     {"object 1 1 [1 2]\nobject 1 3 []", "objects/1", `{"mesh":3,"pose":[1,2,0,0,0,0]}`},
		"a short camera pose":         {"camera [1 2 3 4]\ncamera [7]", "camera", "[7,2,3,4,0,0]"},
		"a light changes type":        {"light 1 0 [1 2 3]\nlight 1 1 []", "lights/1", `{"position":[1,2,3],"type":1}`},
		"clear removes objects":       {"object 1 1 []\nclear\nobject 2 1 []", "objects", `{"2":{"mesh":1,"pose":[0,0,0,0,0,0]}}`},
		"clear removes lights":        {"light 1 0 []\nclear", "lights", "{}"},
		"clear keeps meshes":          {triangle + "clear", "meshes/1/triangles", "1"},
		"fog turns off":               {"fog 1 0 1 9\nfog 1 0 5 5", "fog", "null"},
		"a triangle needs vertices":   {"meshTRI 1 0 [0 1 2]\nmeshPTS 1 0 [0 0 0 1 0 0]", "meshes/1/triangles", "0"},
		"vertices can come later":     {"meshTRI 1 0 [0 1 2]\nmeshPTS 1 0 [0 0 0 2 0 0 0 2 0]", "meshes/1/area", "2"},
		"a gap is zeros":              {"meshPTS 1 1 [2 0 0 0 2 0]\nmeshTRI 1 0 [0 1 2]", "meshes/1/bounds", "[0,0,0,2,2,0]"},
		"a gap draws no triangle":     {triangle + "meshTRI 1 5 [2 1 0]", "meshes/1/triangles", "2"},
		"vertices are overwritten":    {triangle + "meshPTS 1 1 [4 0 0]", "meshes/1/area", "4"},
		"a copy is independent":       {triangle + "cp mesh 1 2\nmeshPTS 1 1 [4 0 0]", "meshes/2/area", "2"},
		"mv replaces":                 {triangle + "objectDef std:cube 2\nmv mesh 1 2", "meshes", `{"2":{"area":2,"bounds":[0,0,0,2,2,0],"triangles":1}}`},
		"mv leaves objects' numbers":  {triangle + "object 5 1 []\nmv mesh 1 2", "objects/5/mesh", "1"},
		"mv onto itself":              {"object 5 1 []\nmv obj 5 5", "objects/5/mesh", "1"},
		"mv of an object":             {"object 5 1 [1]\nmv obj 5 6", "objects", `{"6":{"mesh":1,"pose":[1,0,0,0,0,0]}}`},
		"cp of an object":             {"object 5 1 [1]\ncp obj 5 6\nobject 5 1 [2]", "objects/6/pose", "[1,0,0,0,0,0]"},
		"cp and mv of a light":        {"light 1 2 []\ncp light 1 2\nmv light 1 3\nrm light 2", "lights", `{"3":{"position":[0,0,0],"type":2}}`},
		"rm of what is absent":        {"rm obj 1\nrm mesh 1\nrm tex 1\nrm light 1", "objects", "{}"},
		"rm of a mesh":                {triangle + "rm mesh 1", "meshes", "{}"},
		"ID spaces are separate":      {triangle + "object 1 1 []\nrm obj 1", "meshes/1/triangles", "1"},
		"reset empties meshes":        {triangle + "next\nclient.reset", "meshes", "{}"},
		"reset takes its place":       {"camera [1]\nclient.reset\nobject 1 1 []", "objects/1/mesh", "1"},
		"reset resets the camera":     {"camera [1]\nnext\nclient.reset", "camera", "[0,0,0,0,0,0]"},
		"config keeps a key's last":   {"config a=1\nconfig \"b=x y\"\nconfig a=2", "config", `["a=2","b=x y"]`},
		"the two kinds of line":       {"chatMSG 42 0\nsystemMSG \"b\"", "console", `[{"kind":"chat","text":"42"},{"kind":"system","text":"b"}]`},
		"meshVRML takes shapes":       {"meshVRML std:plane 1", "meshes/1/area", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Send(c.lines + "\nnext")
			r.Want(c.path, c.want)
			r.WantErrors()
		})
	}
}

func TestBadMessagesCostOnlyThemselves(t *testing.T) {
	for line, want := range map[string]string{
		"object 1 1":                "test:2: object: takes 3 arguments (object, mesh, pose; format ii[nf), got 2",
		"object x 1 []":             `test:2: object: argument 1 (object) must be an integer, not "x"`,
		"object 1 1 [1 2":           "test:2: object: argument 3: the array has no closing ]",
		"object -1 1 []":            "ID -1 is negative",
		"chatmsg hi":                `test:2: unknown message "chatmsg"; did you mean chatMSG?`,
		"light 1 3 []":              "the type must be 0 (point)",
		"fog 0x1000000 0 1 2":       "a colour is from 0 to 0xffffff",
		"fog 0 3 1 2":               "the type must be 0, 1 or 2",
		"fog 0 0 1 1e300":           "out must be from",
		"fog 0 0 1 nan":             "NaN and infinities",
		"meshPTS 1 0 [1 2]":         "a multiple of 3",
		"meshPTS 1 -1 [1 2 3]":      "must not be negative",
		"meshPTS 1 8000000 [1 2 3]": "test:2: meshPTS: more than the limit of 8000000",
		"meshTRI 1 0 [0 1 -2]":      "must not be negative",
		"meshTRI 1 0 [0 1 2.5]":     "not an array with 2.5 in it",
		"rm object 1":               "the domain must be light, mesh, obj, shader or tex",
		"cp mesh 8 9":               "test:2: cp: there is no mesh 8",
		"objectDef std:cub 1":       "no such shape",
		"objectDef missing.obj 1":   "test:2: objectDef: missing.obj: ",
		"textureSet ../up.png 1":    "not allowed",
		"config novalue":            "key=value",
		"next 1":                    "takes no arguments",
	} {
		t.Run(line, func(t *testing.T) {
			r := newRig(t)
			r.Send("object 100 1 []\n" + line + "\nobject 101 1 []\nnext")
			r.WantErrors(want)
			r.Want("objects", `{"100":{"mesh":1,"pose":[0,0,0,0,0,0]},"101":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
			if sent := r.Sent(); len(sent) == 0 {
				t.Error("the server was not told")
			}
		})
	}
}

func TestErrorsThatDifferInLineAreFolded(t *testing.T) {
	r := newRig(t)
	r.Send("bogus 1\nbogus 2\nbogus 3\nother")
	r.WantErrors(`test:1: unknown message "bogus" (3 times)`, `test:4: unknown message "other"`)
}

func TestLongPoseWarns(t *testing.T) {
	r := newRig(t)
	r.Send("object 1 1 [1 2 3 4 5 6 7]\nnext")
	r.Want("objects/1/pose", "[1,2,3,4,5,6]")
	if got := r.Lines(console.Warning); len(got) != 1 {
		t.Errorf("warnings: %q", got)
	}
	r.WantErrors()
}
