package chrome

import (
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/zstar-go/zstar/cmd/zstar/internal/diagnose"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/ui/canvas"
	"github.com/zstar-go/zstar/runtime/ui/editor"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// The inspector's tabs.
const (
	sceneTab = iota
	assetsTab
	messagesTab
	codeTab
)

var tabNames = [...]string{"Scene", "Assets", "Messages", "Code"}

const (
	inspectorWidth, tabHeight, lineHeight = 440, 28, 18
	// refreshEvery is how often the lists are made anew, unless that takes over a twentieth of the time.
	refreshEvery = 250 * time.Millisecond
)

var tiny = canvas.Style{Font: canvas.Mono, Size: 12, Color: bright}

// inspector is the panel that shows what a world is made of. While it is closed it keeps nothing and sees nothing.
type inspector struct {
	*Chrome
	open, searching bool
	tab             int
	search          editor.Editor
	// The list has count lines, of which top is the first in view. details go below it.
	count   int
	line    func(i int) (text string, chosen bool)
	top     float32
	details []string
	due     time.Time

	tree     tree
	selected scene.Ref
	traffic  traffic
	guests   []string
	asking   bool
	// pressed is where the left button went down on the world.
	pressed mgl32.Vec2
}

// Toggle opens or closes it.
func (in *inspector) Toggle() {
	*in = inspector{Chrome: in.Chrome, open: !in.open, search: editor.Editor{Limit: 200}, tree: tree{expanded: map[int]bool{}}}
	if in.client.Observer = nil; in.open {
		in.client.Observer = in.traffic.observe
	}
}

// Select opens it on an object.
func (in *inspector) Select(id int) {
	if !in.open {
		in.Toggle()
	}
	in.tab, in.selected = sceneTab, scene.To(id)
	in.tree.reveal(in.client.Scene, id)
	in.refresh()
	if i, rows := float32(in.tree.index(id)), in.rowsInView(); i >= 0 && (i < in.top || i >= in.top+rows) {
		in.top = i - float32(int(rows/2))
	}
}

// parts returns where the panel is, and in it the search field, the list and the details.
func (in *inspector) parts() (whole, search, list, details canvas.Rect) {
	v := in.view
	whole = canvas.Rect{Y: addressHeight, W: min(inspectorWidth, v.Width), H: v.Height - addressHeight}
	whole.X = v.Width - whole.W
	search = canvas.Rect{X: whole.X + 8, Y: whole.Y + tabHeight + 6, W: whole.W - 16, H: 26}
	list = canvas.Rect{X: whole.X, Y: search.Y + search.H + 6, W: whole.W}
	list.H = whole.Y + whole.H - list.Y
	details = canvas.Rect{X: whole.X, W: whole.W, H: min(list.H*0.7, float32(len(in.details))*lineHeight+min(8, float32(len(in.details))*8))}
	list.H -= details.H
	details.Y = list.Y + list.H
	return whole, search, list, details
}

func (in *inspector) rowsInView() float32 {
	_, _, list, _ := in.parts()
	return max(1, float32(int(list.H/lineHeight)))
}

func (in *inspector) handleSearch(e input.Event) bool {
	switch {
	case strings.HasPrefix(e.Name, "mouse") || e.Kind == input.Move || e.Kind == input.Wheel:
		return false
	case e.Kind == input.Down && (e.Name == "escape" || e.Name == "enter"):
		in.searching = false
	default:
		in.search.Handle(e, in.view.Device)
		in.top, in.due = 0, time.Time{}
	}
	return true
}

// handle takes the mouse's events on the panel. A click in the world selects, and goes on to the world.
func (in *inspector) handle(e input.Event) bool {
	if !in.open || e.Kind != input.Wheel && !strings.HasPrefix(e.Name, "mouse") {
		return false
	}
	whole, search, list, _ := in.parts()
	at, click := mgl32.Vec2{e.X, e.Y}, e.Kind == input.Down && e.Name == input.MouseLeft
	if click {
		in.searching, in.pressed = search.Contains(e.X, e.Y), at
	}
	switch {
	case !whole.Contains(e.X, e.Y):
		if e.Kind == input.Up && e.Name == input.MouseLeft && at.Sub(in.pressed).Len() <= 4 {
			in.pick(e.X, e.Y)
		}
		return false
	case e.Kind == input.Wheel:
		in.top -= 3 * e.DY
	case click && e.Y < whole.Y+tabHeight:
		in.tab, in.top, in.due = min(len(tabNames)-1, int((e.X-whole.X)/whole.W*float32(len(tabNames)))), 0, time.Time{}
	case click && list.Contains(e.X, e.Y) && e.X > list.X+list.W-14:
		in.top = float32(in.count) * (e.Y - list.Y) / list.H
	case click && list.Contains(e.X, e.Y) && in.tab == sceneTab:
		if i := int(in.top) + int((e.Y-list.Y)/lineHeight); i < len(in.tree.rows) {
			id := in.tree.rows[i].id
			in.tree.expanded[id] = !in.tree.expanded[id] || in.selected != scene.To(id)
			in.selected, in.due = scene.To(id), time.Time{}
		}
	}
	return true
}

func (in *inspector) pick(x, y float32) {
	v := in.view
	if hit, found := v.Rays.Cast(in.client.Scene, v.Eye().PickRay(x, y, v.Width, v.Height)); found {
		in.Select(hit.Object)
	}
}

// refresh makes the tab's lists anew.
func (in *inspector) refresh() {
	start, filter := time.Now(), strings.ToLower(strings.TrimSpace(in.search.String()))
	var lines, details []string
	switch in.tab {
	case sceneTab:
		in.tree.build(in.client, filter)
		if in.selected.Set {
			details = in.describe(in.selected.ID)
		}
	case assetsTab:
		lines = assetLines(in.client)
	case messagesTab:
		lines, details = in.traffic.rates(), in.traffic.latest(filter)
	case codeTab:
		lines = in.guestLines()
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return in.tab != codeTab && !strings.Contains(strings.ToLower(line), filter) })
	in.count, in.details, in.line = len(lines), details, func(i int) (string, bool) { return lines[i], false }
	if in.tab == sceneTab {
		in.count, in.line = len(in.tree.rows), func(i int) (string, bool) {
			return in.tree.line(in.client, i), in.selected == scene.To(in.tree.rows[i].id)
		}
	}
	in.due = time.Now().Add(max(refreshEvery, 20*time.Since(start)))
}

func (in *inspector) guestLines() (lines []string) {
	if !in.asking { // the answer may take a while, and a frame must not wait for it
		in.asking = true
		in.client.Go(func() { in.guests, in.asking = in.shell.Guests(), false })
	}
	for _, guest := range in.guests {
		lines = append(lines, in.wrap(guest)...)
	}
	return lines
}

func (in *inspector) wrap(text string) []string {
	return tiny.Wrap(oneLine(text), min(inspectorWidth, in.view.Width)-20)
}

func (in *inspector) draw(c *canvas.Canvas) {
	if !time.Now().Before(in.due) {
		in.refresh()
	}
	in.drawHighlight(c)
	whole, search, list, details := in.parts()
	c.Fill(whole, 0, panel)
	c.Fill(canvas.Rect{X: whole.X, Y: whole.Y, W: 1, H: whole.H}, 0, edge)
	for i, name := range tabNames {
		tab, style := canvas.Rect{Y: whole.Y, W: whole.W / float32(len(tabNames)), H: tabHeight}, tint(body, dim)
		if tab.X = whole.X + float32(i)*tab.W; i == in.tab {
			c.Fill(canvas.Rect{X: tab.X, Y: tab.Y + tab.H - 2, W: tab.W, H: 2}, 0, accent)
			style = body
		}
		label(c, tab.X+(tab.W-style.Measure(name))/2, tab, name, style)
	}
	c.Fill(search, 5, raised)
	inside, cursor := canvas.Rect{X: search.X + 8, Y: search.Y, W: search.W - 16, H: search.H}, faded(accent, 0)
	if in.searching {
		cursor = accent
	} else if in.search.String() == "" {
		label(c, inside.X, inside, [...]string{"Search by ID, file, mesh 3, or hidden", "Search", "Filter by name", ""}[in.tab], tint(tiny, dim))
	}
	in.search.Draw(c, inside, tiny, cursor)

	rows := in.rowsInView()
	in.top = max(0, min(in.top, float32(in.count)-rows))
	r := canvas.Rect{X: list.X + 10, Y: list.Y, W: list.W - 24, H: lineHeight}
	if in.count == 0 {
		label(c, r.X, r, "nothing", tint(tiny, dim))
	}
	for i := int(in.top); i < min(in.count, int(in.top+rows)); i, r.Y = i+1, r.Y+lineHeight {
		text, chosen := in.line(i)
		if chosen {
			c.Fill(canvas.Rect{X: list.X, Y: r.Y, W: list.W, H: r.H}, 0, faded(accent, 0.25))
		}
		label(c, r.X, r, tiny.Truncate(oneLine(text), r.W), tiny)
	}
	if hidden := float32(in.count) - rows; hidden > 0 {
		thumb := max(16, list.H*rows/float32(in.count))
		c.Fill(canvas.Rect{X: list.X + list.W - 8, Y: list.Y + (list.H-thumb)*in.top/hidden, W: 4, H: thumb}, 2, dim)
	}
	defer c.Clip(details)()
	c.Fill(details, 0, solid)
	c.Fill(canvas.Rect{X: details.X, Y: details.Y, W: details.W, H: 1}, 0, edge)
	r.Y = details.Y + 4
	for _, text := range in.details {
		label(c, r.X, r, tiny.Truncate(oneLine(text), r.W), tiny)
		r.Y += lineHeight
	}
}

// drawHighlight draws the edges of the selected object's box, as far as they are ahead of the eye.
func (in *inspector) drawHighlight(c *canvas.Canvas) {
	p, shown := in.client.Scene.Placement(in.selected.ID)
	if !in.selected.Set || !shown || !p.Extent().Filled {
		return
	}
	eye := in.view.Eye()
	p.Face(&eye.Eye)
	corners := diagnose.Corners(&p)
	for i, from := range corners {
		for bit := 1; bit < len(corners); bit *= 2 {
			x0, y0, ahead := eye.Project(from, c.Width, c.Height)
			if x1, y1, too := eye.Project(corners[i|bit], c.Width, c.Height); i&bit == 0 && ahead && too {
				c.Line(canvas.Point{X: x0, Y: y0}, canvas.Point{X: x1, Y: y1}, 2, amber)
			}
		}
	}
}
