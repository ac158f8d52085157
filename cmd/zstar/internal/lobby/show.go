package lobby

import (
	"cmp"
	"fmt"
	"math"

	"github.com/zstar-go/zstar/sdk"
)

const (
	soft  = 0xaab3d6
	alarm = 0xff9c8a
	amber = 0xffc46b
)

// gates is the first object of the first demo's gate.
const gates = 100

// The parts of a gate.
const (
	partPlinth = iota
	partRim
	partRing
	partPane
	partCount
)

func part(demo, kind int) int { return gates + partCount*demo + kind }

// demoOf returns the number of the demo whose gate has an object, or -1.
func (v *visit) demoOf(object int) int {
	if object < gates || object >= part(len(v.Demos), 0) {
		return -1
	}
	return (object - gates) / partCount
}

func buttonName(server int) string { return fmt.Sprint("recent.", server) }

func labelName(demo int) string { return fmt.Sprint("demo.", demo) }

func (v *visit) hue(demo int) float64 {
	return math.Mod(35+360*float64(demo)/float64(len(v.Demos)), 360)
}

// show sends the whole lobby to a client whose scene is blank.
func (v *visit) show() {
	// The camera backs off until the row of gates fits a window of 4 by 3.
	eye := sdk.Vec3{Y: 3, Z: 2 + 1.08*gateSpacing*float64(max(4, len(v.Demos)))}
	v.Camera(sdk.LookAt(eye, sdk.Vec3{Y: 1.7}))
	v.LookFixed()
	v.LookFov(38)
	sendBackdrop(v.Dest, eye.Z)
	for i := range v.Demos {
		v.showGate(i)
	}
	// These are one-shot, so that a click does not capture the mouse.
	v.ControlDef("generic.turn.x", "Choose a demo", controlAcross, -1, 1, 0)
	v.ControlDef("generic.turn.y", "Choose a recent server", controlUp, -1, 1, 0)
	v.ControlDef("generic.fire", "Open it", controlOpen, 0, 1, 0)
	v.HudPick("hover")

	v.HudTitle("name", "")
	v.HudText("about", "")
	v.HudText("status", "")
	v.HudSize("about", 0, 540)
	v.HudSize("status", 12, 540)
	for _, name := range []string{"name", "about", "status"} {
		v.HudPlace(name, "bottom", 0, -26) // clear of the scroll's last line
	}
	if len(v.servers) > 0 || v.damage != nil {
		v.showRecent()
	}
	v.showSelection()
	v.Next()
}

const gateSpacing = 2.7

// gatePose returns the pose at some height over the foot of a demo's gate.
func (v *visit) gatePose(demo int, y float64) sdk.Pose {
	x := gateSpacing * (float64(demo) - float64(len(v.Demos)-1)/2)
	// The row curves towards the eye at its ends.
	bend := x / float64(max(5, len(v.Demos)))
	return sdk.Pose{X: x, Y: y, Z: 1.1 * bend * bend, Spin: -22 * bend}
}

func (v *visit) showGate(demo int) {
	at := func(y float64) sdk.Pose { return v.gatePose(demo, y) }
	color := sdk.HSV(v.hue(demo), 0.62, 1)
	place := func(kind, mesh int, pose sdk.Pose, scale sdk.Vec3, color int) int {
		id := part(demo, kind)
		v.Object(id, mesh, pose)
		v.LookScale(id, scale)
		v.LookColor(id, color)
		return id
	}
	place(partPlinth, meshCylinder, at(0.13), sdk.Vec3{X: 1.9, Y: 0.26, Z: 1.9}, 0x4a4a86)
	place(partRim, meshCylinder, at(0.03), sdk.Vec3{X: 2, Y: 0.06, Z: 2}, color)
	ring := place(partRing, meshRing, at(1.5), one, color)
	pane := place(partPane, meshDisc, at(1.5), one, color)
	if file := "pictures/" + v.Demos[demo].Name + ".jpg"; isPicture(file) {
		v.TextureSet(file, demo)
		v.LookColor(pane, 0xffffff)
		v.LookTexture(pane, demo)
	}
	v.HudLabel(labelName(demo), ring, cmp.Or(v.Demos[demo].Title, v.Demos[demo].Name), sdk.Vec3{Y: 1.08})
	v.HudSize(labelName(demo), 13)
}

func (v *visit) showRecent() {
	heading := "Recent servers   ↑ ↓"
	if v.damage != nil {
		heading = shorten(v.damage.Error(), 300)
	}
	v.HudText("recent", heading)
	v.HudSize("recent", 12, 200)
	v.HudColor("recent", soft)
	v.HudPlace("recent", "topRight")
	v.HudGroup("recents", 1, 76) // which stays above the gates
	v.HudPlace("recents", "topRight")
	for i, url := range v.servers {
		v.HudButton(buttonName(i), shorten(label(url), 34))
		v.HudSize(buttonName(i), 12, 200)
		v.HudParent(buttonName(i), "recents")
	}
}

// showSelection lights up the selected choice, and dims the others.
func (v *visit) showSelection() {
	const seconds = 0.2
	for i, d := range v.Demos {
		glow, light, text := 0.15, 0.25, soft
		if i == v.selected {
			glow, light, text = 0.9, 0.55, 0xffffff
			v.describe(cmp.Or(d.Title, d.Name), d.About+"  (zstar demo "+d.Name+")", sdk.HSV(v.hue(i), 0.5, 1))
		}
		v.FxGlow(part(i, partRing), glow, seconds)
		v.FxGlow(part(i, partRim), glow, seconds)
		v.FxGlow(part(i, partPane), light, seconds)
		v.HudColor(labelName(i), text)
	}
	if v.selected < len(v.Demos) {
		at := v.gatePose(v.selected, 0)
		v.FxEmitter("sparkle", "magic", at.Apply(sdk.Vec3{Y: 0.4}), sdk.HSV(v.hue(v.selected), 0.5, 1), 24)
		v.Light(lightSelection, 0, at.Apply(sdk.Vec3{Y: 1.6, Z: 2.2}))
		v.LookLight(lightSelection, sdk.HSV(v.hue(v.selected), 0.6, 1), 1.6, 4.5)
	} else {
		v.Rm("light", lightSelection)
		v.FxStop("sparkle")
	}
	for i, url := range v.servers {
		color := 0x39406b
		if len(v.Demos)+i == v.selected {
			color = amber
			v.describe(shorten(label(url), 40), "A server that you opened before", amber)
		}
		v.HudColor(buttonName(i), color)
	}
	v.showStatus("← → choose   ·   Space or click: open   ·   Enter: type an address   ·   !back returns", soft)
}

func (v *visit) describe(name, about string, color int) {
	v.HudTitle("name", name)
	v.HudColor("name", color)
	v.HudText("about", about)
}

func (v *visit) showStatus(text string, color int) {
	v.HudText("status", text)
	v.HudColor("status", color)
}
