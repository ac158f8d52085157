package editor

import (
	"image/color"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

type clipboard struct{ text string }

func (c *clipboard) Clipboard() string        { return c.text }
func (c *clipboard) SetClipboard(text string) { c.text = text }

func TestKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"shift+left backspace":                   "one caf|",
		"ctrl+shift+left ctrl+x home ctrl+v":     "cafe\u0301|one ",
		"ctrl+a left":                            "|one cafe\u0301",
		"home shift+right shift+right delete":    "|e cafe\u0301",
		"ctrl+a ctrl+v":                          "a b|",
		"home shift+end shift+left right ctrl+k": "one caf|",
	} {
		ed, clip := Editor{Limit: 20}, &clipboard{"a\r\nb\n"}
		ed.Insert("one cafe\u0301")
		for key := range strings.FieldsSeq(keys) {
			e := input.Event{Kind: input.Down, Name: key[strings.LastIndex(key, "+")+1:]}
			for name, mod := range map[string]input.Mods{"ctrl+": input.Ctrl, "shift+": input.Shift} {
				if strings.Contains(key, name) {
					e.Mods |= mod
				}
			}
			ed.Handle(e, clip)
		}
		if before, after := ed.Parts(); before+"|"+after != want {
			t.Errorf("%s gives %q, want %q", keys, before+"|"+after, want)
		}
	}
}

func TestShortcutsFollowTheLayout(t *testing.T) {
	for _, c := range []struct{ place, label, want string }{{"z", "w", "one "}, {"w", "z", "one two"}, {"w", "ц", "one "}} {
		ed := Editor{Limit: 20}
		ed.Insert("one two")
		if ed.Handle(input.Event{Kind: input.Down, Name: c.place, Label: c.label, Mods: input.Ctrl}, nil); ed.String() != c.want {
			t.Errorf("Ctrl+%s gives %q", c.label, ed.String())
		}
	}
}

func TestPointing(t *testing.T) {
	ed, style := Editor{Limit: 20}, canvas.Style{Size: 20}
	ed.Insert("one two")
	ed.Point(style.Measure("one")+1, style, false)
	ed.Point(999, style, true)
	if ed.Insert("!"); ed.String() != "one!" {
		t.Errorf("got %q", ed.String())
	}
}

func TestALongLineScrollsToTheCursor(t *testing.T) {
	ed, style, box := Editor{Limit: 5000}, canvas.Style{Size: 20}, canvas.Rect{W: 200, H: 30}
	ed.Insert(strings.Repeat("x", 4000) + ">")
	ed.Draw(canvas.New(800, 600, 1), box, style, color.NRGBA{})
	ed.Point(box.W-style.Measure(">"), style, false)
	if _, after := ed.Parts(); after != ">" {
		t.Errorf("the right edge is %d characters from the end", len(after))
	}
}
