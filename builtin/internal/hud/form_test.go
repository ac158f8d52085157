package hud

import (
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

// press presses some keys, and types the words that are in quotes.
func (r *rig) press(keys string) {
	for key := range strings.FieldsSeq(keys) {
		if text, quoted := strings.CutPrefix(key, "'"); quoted {
			r.Input(input.Event{Kind: input.Text, Text: text})
		} else {
			r.Input(input.Event{Kind: input.Down, Name: key}, input.Event{Kind: input.Up, Name: key})
		}
	}
}

func TestAFieldSendsNothingBeforeEnter(t *testing.T) {
	r := newRig(t)
	r.Send("hud.input who Name An\nhud.focus who")
	r.press(`'n 'é"`)
	r.Send("hud.input who Name An")
	r.wantSent()
	r.press("enter")
	r.wantSent(`hud.submitted "who" "Anné\""`)
	r.Send("hud.input who Name \"\"\nhud.focus who")
	r.press("pad.y pad.right pad.y pad.y pad.x pad.a")
	r.wantSent(`hud.submitted "who" "ba"`)
}

func TestEscapeTakesTheKeyboardBackUntilAClick(t *testing.T) {
	r := newRig(t)
	r.Send("hud.input who Name\nhud.focus who")
	r.Want("hud/who/focused", "true")
	r.press("escape w")
	r.Send("hud.focus who\nhud.modal who 1\nnext")
	r.Want("hud/who/focused", "")
	r.click(r.middle("who"))
	r.Want("hud/who/focused", "true")
}

func TestEveryWidgetByKeyboardAndGamepad(t *testing.T) {
	for _, keys := range []string{
		"tab enter right space down right down down down enter",
		"pad.back pad.a pad.right pad.a pad.down pad.right pad.down pad.down pad.down pad.a",
	} {
		r := newRig(t)
		r.Send(`hud.group row
hud.button go Go
hud.checkbox on On
hud.parent go row
hud.parent on row
hud.slider far Far 0 0 10 2
hud.list pick "one" -1
hud.imageButton gem 1 "3"`)
		if a, b := r.rect("go"), r.rect("on"); b.X < a.X+a.W || b.Y > a.Y+a.H {
			t.Errorf("%v and %v are no row", a, b)
		}
		r.press(keys)
		r.wantSent(`hud.clicked "go"`, `hud.changed "on" 1`, `hud.changed "far" 2.0`, `hud.changed "pick" 0`, `hud.clicked "gem"`)
	}
}

func TestAModalGridScrollsToTheFocus(t *testing.T) {
	r := newRig(t)
	r.Send("hud.button other Other\nhud.group grid 2 60\nhud.place grid center\nhud.modal grid 1")
	for _, name := range strings.Split("abcdefgh", "") {
		r.Send("hud.button " + name + " X\nhud.parent " + name + " grid")
	}
	r.Send("next")
	r.click(r.middle("other"))
	r.click(r.middle("h"))
	r.wantSent()
	r.press("down down down right")
	if grid, last := r.rect("grid"), r.rect("h"); last.Y+last.H > grid.Y+grid.H || grid.H != 60 {
		t.Errorf("%v is not in %v", last, grid)
	}
	r.press("enter escape")
	r.wantSent(`hud.clicked "h"`, `hud.dismissed "grid"`)
	r.Send("hud.group inner\nhud.parent inner grid\nhud.parent grid inner\nhud.parent a b")
	r.WantErrors("cannot hold themselves", `no group "b"`)
}

func TestACanvasChangesAtCommits(t *testing.T) {
	r := newRig(t)
	r.Send("hud.canvas map 100 100\nhud.write map [5 5] one 255\nhud.line map [0 0 9 9] 255\nhud.polygon map [0 0 9 0 0 9] 255\nnext")
	r.Send("hud.canvas map 100 100\nhud.write map [5 5] two 255\nhud.rect map [1 2 3] 0\nhud.line nothing [0 0 1 1] 0")
	r.WantErrors("pairs of numbers", `no canvas "nothing"`)
	r.wantTexts("one")
	r.Send("next")
	r.wantTexts("two")
}

func TestAPlotKeepsItsLatestValues(t *testing.T) {
	r := newRig(t)
	r.Send("hud.plot p Speed [1 2 3]\nhud.value p 4")
	r.Want("hud/p/values", "[2,3,4]")
	r.wantTexts("4", "Speed")
}

func TestALabelIsHiddenByWallsAndDistance(t *testing.T) {
	r := newRig(t)
	r.Send("objectDef std:cube 1\nobject 1 1 []\nobject 2 1 [0 0.3 3]\ncamera [0 0 5]\nhud.label l 1 Ann\nnext")
	r.wantTexts("Ann")
	r.Send("hud.occlude l 1")
	r.wantTexts()
	r.Send("object 2 1 [3 0 3]\nnext")
	r.wantTexts("Ann")
	r.Send("hud.occlude l 1 4")
	r.wantTexts()
}
