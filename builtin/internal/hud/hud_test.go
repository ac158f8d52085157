package hud

import (
	"bytes"
	"encoding/json"
	"fmt"
	stdimage "image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/builtin/internal/base"
	"github.com/zstar-go/zstar/builtin/internal/look"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
	"github.com/zstar-go/zstar/runtime/ui/view"
	"github.com/zstar-go/zstar/sdk/wire"
)

type rig struct {
	*builtintest.Rig
	t *testing.T
	// raised are the events for code, and passed counts the input that got past the HUD.
	raised []string
	passed int
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t}
	r.Rig = builtintest.New(t, func(c *client.Client, v *view.View) {
		base.Add(c)
		look.Add(c, v)
		Add(c, v)
		c.Add(client.Module{Event: func(_ *client.Server, m wire.Message) { r.raised = append(r.raised, m.String()) }})
		v.Add(view.Layer{Handle: func(input.Event) bool { r.passed++; return false }})
	})
	return r
}

func (r *rig) rect(name string) canvas.Rect {
	r.t.Helper()
	var v [4]float32
	if err := json.Unmarshal([]byte(r.Dump("hud/"+name+"/rect")), &v); err != nil {
		r.t.Fatalf("%s is not shown", name)
	}
	return canvas.Rect{X: v[0], Y: v[1], W: v[2], H: v[3]}
}

func (r *rig) wantTexts(want ...string) {
	r.t.Helper()
	if got := r.Overlay().Texts(); !slices.Equal(got, want) {
		r.t.Errorf("texts:\n got %q\nwant %q", got, want)
	}
}

func TestElementsShowAtOnceAndKeepTheirOrderAndStyle(t *testing.T) {
	r := newRig(t)
	r.Want("hud", "{}")
	r.Send(`hud.text score "Score: 3"
hud.bar hp 7 Health
hud.slider v Volume 0.5
hud.checkbox c Sound 2
hud.button b Go
hud.color score 255
hud.text score "Score: 4\nBest: 9"`)
	r.wantTexts("Score: 4", "Best: 9", "Health", "0.50", "Volume", "Sound", "Go")
	r.Want("hud/score/color", "255")
	r.Want("hud/hp/value", "1")
	r.Want("hud/c/value", "1")
	if !r.Overlay().Equal(r.Overlay()) {
		t.Error("an unchanged HUD is drawn differently")
	}
	r.Send("hud.remove hp\nhud.remove hp\nhud.visible c 0\nhud.text score \"\"\nhud.value v 0.25")
	r.wantTexts("0.25", "Volume", "Go")
	r.Send("hud.clear")
	r.wantTexts()
	r.WantErrors()
}

func TestStacksFitTheirNinthOfTheWindow(t *testing.T) {
	r := newRig(t)
	for i, anchor := range anchors {
		r.Send(fmt.Sprintf("hud.text a Hello\nhud.bar b 1\nhud.place a %s\nhud.place b %[1]s", anchor))
		a, b := r.rect("a"), r.rect("b")
		ninth := canvas.Rect{X: float32(i%3) * 266, Y: float32(i/3) * 200, W: 266, H: 200}
		if a.Intersect(ninth) != a || b.Intersect(ninth) != b || b.Y < a.Y+a.H || a.X != b.X {
			t.Errorf("at %s: %v and %v", anchor, a, b)
		}
	}
	before := r.rect("b")
	r.Client.Do(func() { r.View.Width += 100 })
	if after := r.rect("b"); after.X != before.X+100 {
		t.Errorf("in a wider window %v went to %v", before, after)
	}
}

func TestImages(t *testing.T) {
	r := newRig(t)
	r.Send("hud.image i 5\nhud.place i center")
	if !r.Overlay().Empty() {
		t.Error("something is drawn for a texture that is not there")
	}
	r.Client.Do(func() {
		_ = r.Client.Scene.PutTexture(5, scene.NewTexture(stdimage.NewNRGBA(stdimage.Rect(0, 0, 512, 256))))
		r.Client.Scene.Touch()
	})
	r.Want("hud/i/rect", "[336,268,128,64]")
	for size, want := range map[string]string{"10": "[390,295,20,10]", "0 40": "[380,290,40,20]", "10 40": "[380,295,40,10]"} {
		r.Send("hud.size i " + size)
		r.Want("hud/i/rect", want)
	}
}

func TestLabelsFollowVisibleObjects(t *testing.T) {
	r := newRig(t)
	r.Send("hud.label a 1 Near\nhud.label b 2 Far\nhud.label c 3 Behind")
	r.wantTexts()
	r.Send("objectDef std:cube 1\ncamera [0 0 5]\nobject 1 1 []\nobject 2 1 [0 0 -9]\nobject 3 1 [0 0 9]\nnext")
	r.wantTexts("Far", "Near")
	r.Send("look.visible 2 0\nlook.scale 1 [1 20 1]\nnext")
	r.wantTexts() // its top is out of sight
	r.Send("hud.label a 1 Near [0 0 0]")
	r.wantTexts("Near")
}

func TestTheTopStripIsTheClients(t *testing.T) {
	r := newRig(t)
	r.Send("hud.button b Allow\nhud.place b topLeft 0 -58")
	b := r.rect("b")
	if b.Y+b.H > reserved || b.Y+b.H < reserved-4 {
		t.Fatalf("the button is at %v", b)
	}
	r.wantTexts()
	r.click(b.X+5, b.Y+b.H/2)
	r.wantSent()
}

func TestBadArguments(t *testing.T) {
	r := newRig(t)
	r.Send("hud.text a A\nhud.label l 1 L")
	before := r.Dump("hud")
	for _, c := range [][2]string{
		{"hud.color b 1", `there is no element "b"`},
		{"hud.color a -1", "a colour is from"},
		{"hud.place a middle", "topLeft, top, topRight"},
		{"hud.place a top 1e9", "x must be from"},
		{"hud.place l top", "stays with its object"},
		{"hud.size a 129", "the size must be from 0 to 128"},
		{"hud.value a 1", "not a bar"},
		{"hud.slider a A 0 5 5", "must be above the low end"},
		{"hud.slider a A 0 -1e308 1e308", "the range must lie"},
		{"hud.slider a A 0 0 1 -1", "the step must be"},
		{`hud.text "" A`, "a name must have"},
		{"hud.text a " + strings.Repeat("x", maxText+1), "limit of 4 KiB"},
	} {
		r.Send(c[0])
		r.WantErrors(c[1])
	}
	r.Want("hud", before)
}

func TestLimits(t *testing.T) {
	r := newRig(t)
	fill := func(count, length int) {
		var lines bytes.Buffer
		for i := range count {
			fmt.Fprintf(&lines, "hud.text %d %s\n", i, strings.Repeat("x", length))
		}
		r.Send(lines.String())
	}
	fill(maxAllText/maxText+1, maxText)
	r.WantErrors("limit of 64 KiB")
	fill(maxElements+1, 1)
	r.WantErrors("limit of 1000 elements")
}

func TestElementsBelongToTheirServer(t *testing.T) {
	r := newRig(t)
	if err := os.WriteFile(filepath.Join(r.Dir, "other.zstar"), []byte("hud.clear\nhud.text a Theirs\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Send("hud.text a Mine\ncontact other.zstar\nnext")
	r.wantTexts("Mine", "Theirs")
	r.Want("hud/a#2/text", `"Theirs"`)
	r.Send("decontact")
	r.wantTexts("Mine")
}

func TestAResetSparesWhatComesAfterIt(t *testing.T) {
	r := newRig(t)
	r.Send("hud.text a Old\nhud.text b Old\nhud.color b 255\nclient.reset\nhud.text b New\nnext")
	r.wantTexts("New")
	r.Want("hud/b/color", "")
}

func TestElementsGoWithPrivateIDs(t *testing.T) {
	r := newRig(t)
	var id int
	r.Client.Do(func() { id, _ = r.Client.TakeIDs() })
	r.Send(fmt.Sprintf("hud.text %d Gone\nhud.label l %[1]d Gone\nhud.text 1 Stays", id))
	r.Client.Do(func() { _ = r.Client.ReleaseIDs([]int{id})(r.Client.Scene) })
	r.wantTexts("Stays")
	r.Want("hud/l", "")
}
