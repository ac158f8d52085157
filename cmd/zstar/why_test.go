package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// typeInto runs a world headless with some console lines.
func typeInto(t *testing.T, dir, world, lines string) *zstartest.Result {
	t.Helper()
	p := zstartest.Command(t, dir, "--headless", "--repl", "--dump", "$dump", world)
	p.Stdin = strings.NewReader(lines)
	return p.Start().Wait()
}

func TestOrdinaryMistakesAreWarnings(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"world.zstar": `objectDef std:cube 1
object 1 9 [0 0 0]
meshPTS 2 0 [0 0 0 1 0 0 0 1 0]
object 2 2 [0 0 0]
meshPTS 3 0 [0 0 0 1 0 0 0 1 0]
meshTRI 3 0 [0 1 7]
object 3 3 [0 0 0]
object 4 1 [0 0 0]
look.parent 4 77
look.texture 4 55
next
`})
	for _, args := range [][]string{{"check", "world.zstar"}, {"--headless", "--strict", "world.zstar"}} {
		r := zstartest.Run(t, dir, args...)
		if r.Code != 0 {
			t.Errorf("%v: exit code %d", args, r.Code)
		}
		wantIn(t, r.Stdout+r.Stderr, "mesh 9, which does not exist", "look.points", "indices past the end of its 3 vertices, up to 7", "parent 77", "texture 55")
	}
}

func TestWhyExplainsAnObject(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"world.zstar": `objectDef std:cube 1
camera [0 0 5]
object 1 1 [0 0 0]
object 2 1 [0 0 20]
object 3 9 [0 0 0]
object 4 1 [2 0 0]
look.visible 4 0
object 5 1 [0 1 0]
look.parent 5 4
object 6 1 [500 0 -5000]
next
`})
	r := typeInto(t, dir, "world.zstar", "!why 1\n!why 2\n!why 3\n!why 5\n!why 6\n!why 7\n")
	r.WantErrors()
	wantIn(t, strings.Join(r.Lines("system"), "\n"), "object 1 shows", "object 2 is behind the camera", "object 3 has no mesh",
		"object 5 is hidden by its parent: object 4", "object 6 is too small", "object 7 does not exist")
}

func TestASeekGivesWhatPlayingThereGives(t *testing.T) {
	const plugin = `package p

import "github.com/zstar-go/zstar/sdk"

func Init(h *sdk.Host) error {
	sum := 0.0
	h.Handle("add", "f", func(m sdk.Message) {
		sum += m.Float(0)
		h.Object(100, 1, sdk.Pose{Y: sum})
	})
	return nil
}
`
	world := func(steps int) string {
		text := "loadPlugin p.go p\nobjectDef std:cube 1\n"
		for i := 1; i <= steps; i++ {
			text += fmt.Sprintf("object %d 1 [%[1]d 0 0]\nadd %[1]d\nnext\nchatMSG \"step %[1]d\" 0\nclient.wait 1\n", i)
		}
		return text
	}
	dir := zstartest.Folder(t, map[string]string{"p.go": plugin, "world.zstar": world(5), "short.zstar": world(3)})
	want := typeInto(t, dir, "short.zstar", "").Get("objects")
	// At this speed, only a seek moves it on.
	p := zstartest.Command(t, dir, "--size", "200x150", "--speed", "0.02", "--seek", "4.5", "--repl", "--dump", "$dump", "world.zstar")
	p.Env = append(p.Env, zstartest.Display(t))
	keyboard, err := p.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.Start().Await("step 5")
	fmt.Fprintln(keyboard, "!self back\n!seek 2.5")
	p.Await("back\nchat: step 1\nchat: step 2\nchat: step 3")
	r := p.Interrupt()
	r.WantErrors()
	r.Want("objects", want)
}

func TestWhatJSONPrintsIsRead(t *testing.T) {
	r := zstartest.World(t, map[string]string{"world.zstar": "meshPTS 1 0 [[0, 0, 0], [NaN, 9, 9], [1, 2, 3]]\nlook.points 1 true\nobject 1 1 [0, 0, 0]\nnext\n"})
	r.WantErrors()
	r.Want("meshes/1/bounds", "[0,0,0,1,2,3]")
	if warnings := r.Lines("warning"); len(warnings) != 1 {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestTraceFiltersAndShortens(t *testing.T) {
	files := map[string]string{"world.zstar": "objectDef std:cube 1\nmeshPTS 2 0 [" + strings.Repeat("1 ", 3000) + "]\nobject 1 1 [1 2 3]\nnext\n"}
	short := zstartest.World(t, files, "--trace=object,mesh*").Stderr
	wantIn(t, short, "< object 1 1", "< meshPTS 2 0")
	if whole := zstartest.World(t, files, "--trace-whole").Stderr; strings.Contains(short, "objectDef") || len(short) > 2000 || len(whole) < 6000 {
		t.Errorf("%d bytes whole, and short:\n%s", len(whole), short)
	}
}
