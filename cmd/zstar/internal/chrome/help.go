package chrome

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zstar-go/zstar/builtin/controls"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
)

// helpPanel lists every control and key.
type helpPanel struct {
	// page counts from 1, and is 0 while the panel is closed.
	page, pages int
}

// helpRow is a heading if it has no keys.
type helpRow struct {
	text, detail string
	keys         []string
}

func (p *helpPanel) turnPage() {
	if p.page++; p.page > max(1, p.pages) {
		p.page = 0
	}
}

func (ch *Chrome) helpRows() (rows []helpRow) {
	if list := ch.controls.List(); len(list) > 0 {
		rows = append(rows, helpRow{text: "This world"})
		for _, c := range list {
			rows = append(rows, ch.controlRow(c))
		}
	}
	switch ch.client.Scene.Camera.Rig {
	case scene.Automatic, scene.Orbit:
		rows = append(rows, helpRow{text: "Camera"},
			helpRow{text: "Orbit", keys: []string{"Drag"}},
			helpRow{text: "Pan", keys: []string{"Right drag"}},
			helpRow{text: "Zoom", keys: []string{"Wheel"}},
			helpRow{text: "Back to the start", keys: []string{"Home"}})
	case scene.Fly:
		rows = append(rows, helpRow{text: "Camera"},
			helpRow{text: "Look", keys: []string{"Drag"}},
			helpRow{text: "Fly", keys: ch.keyLabels("w a s d q e")},
			helpRow{text: "Faster", keys: []string{"Shift"}})
	}
	if ch.hasTimeline() {
		rows = append(rows, helpRow{text: "Timeline"})
		for _, row := range [][2]string{{"Pause", "space"}, {"Back or on 5 s", "left right"}, {"Back or on a frame", "comma period"}, {"Slower or faster", "leftbracket rightbracket"}} {
			if first, _, _ := strings.Cut(row[1], " "); ch.isPlaybackKey(first) {
				rows = append(rows, helpRow{text: row[0], keys: ch.keyLabels(row[1])})
			}
		}
		rows = append(rows, helpRow{text: "Seek", detail: "or !seek, !step and !pause", keys: []string{"Click the bar"}})
	}
	return append(rows, helpRow{text: "zstar"},
		helpRow{text: "Chat and commands", detail: "!keybind changes keys", keys: []string{"Enter"}},
		helpRow{text: "Free the mouse", keys: []string{"Esc"}},
		helpRow{text: "Go to the world's buttons", detail: "or Tab, if that is free", keys: []string{"F6"}},
		helpRow{text: "Statistics", keys: []string{"F3"}},
		helpRow{text: "Inspector", detail: "or !inspect", keys: []string{"F12"}},
		helpRow{text: "Full screen", keys: []string{"F11"}})
}

func (ch *Chrome) controlRow(c *controls.Control) helpRow {
	row := helpRow{text: cmp.Or(c.Description, c.Name)}
	if row.text != c.Name {
		row.detail = c.Name
	}
	for _, b := range c.Bindings {
		key := ch.keyLabel(b.Input)
		if b.Reverse {
			key = "− " + key
		}
		row.keys = append(row.keys, key)
	}
	if len(row.keys) == 0 {
		row.keys = []string{"!control"}
	}
	return row
}

func (ch *Chrome) keyLabels(names string) (labels []string) {
	for name := range strings.FieldsSeq(names) {
		labels = append(labels, ch.keyLabel(name))
	}
	return labels
}

var keyLabels = map[string]string{
	"mouse1": "Click", "mouse2": "Right click", "mouse3": "Middle click", "mouse.x": "Mouse ↔", "mouse.y": "Mouse ↕",
	"wheelup": "Wheel ↑", "wheeldown": "Wheel ↓",
	"pad.leftx": "Left stick ↔", "pad.lefty": "Left stick ↕", "pad.rightx": "Right stick ↔", "pad.righty": "Right stick ↕",
}

func (ch *Chrome) keyLabel(name string) string {
	if text := keyLabels[name]; text != "" {
		return text
	}
	if button, ok := strings.CutPrefix(name, "pad."); ok {
		return "Pad " + strings.ToUpper(button)
	}
	parts := strings.Split(name, "+")
	for i, part := range parts {
		if ch.view.Device != nil {
			part = ch.view.Device.KeyLabel(part)
		}
		first, size := utf8.DecodeRuneInString(part)
		parts[i] = string(unicode.ToUpper(first)) + part[size:]
	}
	return strings.Join(parts, "+")
}

func (ch *Chrome) drawHelp(c *canvas.Canvas) {
	const height, inset = 24, 18
	rows, p := ch.helpRows(), &ch.help
	room := c.Height - addressHeight
	perPage := max(1, int((room-2*margin-inset)/height)-1)
	p.pages = (len(rows) + perPage - 1) / perPage
	p.page = min(p.page, p.pages)
	rows = rows[(p.page-1)*perPage : min(len(rows), p.page*perPage)]

	frame := canvas.Rect{W: min(620, c.Width-2*margin), H: float32(len(rows)+1)*height + inset}
	frame.X, frame.Y = (c.Width-frame.W)/2, addressHeight+(room-frame.H)/2
	card(c, frame)
	defer c.Clip(frame)()
	r := canvas.Rect{X: frame.X + inset, Y: frame.Y + inset/2, W: frame.W - 2*inset, H: height}
	for _, row := range rows {
		row.draw(c, r)
		r.Y += height
	}
	footer := "F1 closes this"
	if p.page < p.pages {
		footer = fmt.Sprintf("Page %d of %d · F1 shows the next", p.page, p.pages)
	}
	label(c, r.X+(r.W-small.Measure(footer))/2, r, footer, small)
}

func (row helpRow) draw(c *canvas.Canvas, r canvas.Rect) {
	if row.keys == nil {
		x := r.X + label(c, r.X, r, row.text, tint(heading, accent)) + margin
		c.Fill(canvas.Rect{X: x, Y: r.Y + r.H/2, W: r.X + r.W - x, H: 1}, 0, edge)
		return
	}
	right := r.X + r.W
	for _, key := range row.keys {
		right -= keycapWidth(key) + 4
	}
	x := right + 4
	for _, key := range row.keys {
		x += keycap(c, x, r, key) + 4
	}
	x = r.X + label(c, r.X, r, body.Truncate(oneLine(row.text), right-margin-r.X), body) + 8
	if room := right - margin - x; room > 40 {
		label(c, x, r, small.Truncate(oneLine(row.detail), room), small)
	}
}
