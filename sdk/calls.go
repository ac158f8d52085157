// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package sdk

import (
	"github.com/zstar-go/zstar/sdk/wire"
)

// Camera is the message camera, which sets the camera's pose. Staged.
func (h *Host) Camera(pose Pose) {
	emit(h, wire.Build("camera").Vector(pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin))
}

// ChatMSG is the message chatMSG, which adds a line of chat to the message scroll.
func (h *Host) ChatMSG(text string) {
	emit(h, wire.Build("chatMSG").Text(text))
}

// Clear is the message clear, which removes all objects and lights. Meshes,
// textures and sounds stay. Staged.
func (h *Host) Clear() {
	emit(h, wire.Build("clear"))
}

// ClientBind is the message client.bind, which suggests a control's
// [inputs](controls.md), such as space pad.a or -q e. The user's own bindings win.
func (h *Host) ClientBind(control string, inputs string) {
	emit(h, wire.Build("client.bind").Text(control).Text(inputs))
}

// ClientReset is the message client.reset, which empties every ID space, and resets
// the camera, the fog and the sky. Staged.
func (h *Host) ClientReset() {
	emit(h, wire.Build("client.reset"))
}

// ClientStore is the message client.store, which keeps a value in this origin's
// [storage](storage.md), for its code to load on a later visit. An empty one
// deletes the key.
func (h *Host) ClientStore(key string, value []byte) {
	emit(h, wire.Build("client.store").Text(key).Bytes(value))
}

// Config is the message config, which keeps a key=value string for code to read, in
// place of any with the same key. base=URL sets the base for this server's relative
// URLs, and base=/path/ means HTTP on its own host and port.
func (h *Host) Config(setting string) {
	emit(h, wire.Build("config").Text(setting))
}

// Contact is the message contact, which connects to one more server, which gets
// olleh and feeds the same scene.
func (h *Host) Contact(url string) {
	emit(h, wire.Build("contact").Text(url))
}

// ControlDef is the message controlDef, which defines a control, which gets a key
// at once and is answered with control id value. Kind 0 is one-shot and sends max
// on a press; kind 1 is continuous and sends each change.
func (h *Host) ControlDef(name string, description string, id int, min int, max int, kind int) {
	emit(h, wire.Build("controlDef").Text(name).Text(description).Int(id).Int(min).Int(max).Int(kind))
}

// Cp is the message cp, which makes an independent copy. Staged.
func (h *Host) Cp(domain string, from int, to int) {
	emit(h, wire.Build("cp").Text(domain).Int(from).Int(to))
}

// Decontact is the message decontact, which says bye to every contact.
func (h *Host) Decontact() {
	emit(h, wire.Build("decontact"))
}

// Fog is the message fog, which fades things to a colour between two distances:
// kind 0 linearly, 1 exponentially, 2 by the exponent's square. out <= in turns it
// off. Staged.
func (h *Host) Fog(color int, kind int, in float64, out float64) {
	emit(h, wire.Build("fog").Int(color).Int(kind).Float(in).Float(out))
}

// FxAim is the message fx.aim, which turns an emitter, so that what it would throw
// upwards goes in a direction.
func (h *Host) FxAim(name string, direction Vec3) {
	emit(h, wire.Build("fx.aim").Text(name).Vector(direction.X, direction.Y, direction.Z))
}

// FxBurst is the message fx.burst, which throws out particles once. The style is
// blast (the default), fire, smoke, sparks, snow, magic, fountain, confetti, ribbon
// or one from fx.style. A colour of -1, or 0 for another number, keeps the style's
// own. Optional: color, count, speed, size, style.
func (h *Host) FxBurst(position Vec3, optional ...any) {
	b := wire.Build("fx.burst").Vector(position.X, position.Y, position.Z)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// FxCamera is the message fx.camera, which moves the camera gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxCamera(pose Pose, seconds float64, optional ...string) {
	b := wire.Build("fx.camera").Vector(pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxChannel is the message fx.channel, which gives a shader's iChannel0 to
// iChannel3 a texture, which may arrive later.
func (h *Host) FxChannel(shader int, channel int, texture int) {
	h.report(link(h).EmitNumbers(21, "fx.channel", []int{shader, channel, texture}, nil))
}

// FxColor is the message fx.color, which changes an object's colour gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxColor(object int, color int, seconds float64, optional ...string) {
	b := wire.Build("fx.color").Int(object).Int(color).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxEmitter is the message fx.emitter, which starts or changes a named source of
// rate particles a second, with the styles and defaults of fx.burst. Optional:
// color, rate, speed, size.
func (h *Host) FxEmitter(name string, style string, position Vec3, optional ...any) {
	b := wire.Build("fx.emitter").Text(name).Text(style).Vector(position.X, position.Y, position.Z)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// FxFade is the message fx.fade, which changes an object's opacity gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxFade(object int, opacity float64, seconds float64, optional ...string) {
	b := wire.Build("fx.fade").Int(object).Float(opacity).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxFadeScreen is the message fx.fadeScreen, which fades the world's picture to a
// colour (1), or back (0), in a second and to black unless told otherwise.
// Optional: seconds, color.
func (h *Host) FxFadeScreen(opacity float64, optional ...any) {
	b := wire.Build("fx.fadeScreen").Float(opacity)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// FxFlash is the message fx.flash, which flashes the screen, in white for 0.3
// seconds unless told otherwise. Flashes past three a second are left out.
// Optional: color, seconds.
func (h *Host) FxFlash(optional ...any) {
	b := wire.Build("fx.flash")
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// FxGlow is the message fx.glow, which changes an object's glow gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxGlow(object int, amount float64, seconds float64, optional ...string) {
	b := wire.Build("fx.glow").Int(object).Float(amount).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxLight is the message fx.light, which changes a light's strength gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxLight(light int, strength float64, seconds float64, optional ...string) {
	b := wire.Build("fx.light").Int(light).Float(strength).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxMove is the message fx.move, which moves an object to a position or a whole
// pose, over some seconds. The easing is smooth (the default), linear, in, out,
// back, elastic or bounce. The ending is stay (the default), loop, pingpong or
// remove. Optional: easing, ending.
func (h *Host) FxMove(object int, pose Pose, seconds float64, optional ...string) {
	b := wire.Build("fx.move").Int(object).Vector(pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxPaint is the message fx.paint, which has a shader draw a texture, every frame
// if it changes. A channel that names the same texture gets its last frame. Staged.
func (h *Host) FxPaint(texture int, shader int, width int, height int) {
	h.report(link(h).EmitNumbers(30, "fx.paint", []int{texture, shader, width, height}, nil))
}

// FxPause is the message fx.pause, which has an emitter rest (1), or go on (0).
func (h *Host) FxPause(name string, paused int) {
	emit(h, wire.Build("fx.pause").Text(name).Int(paused))
}

// FxPreview is the message fx.preview, which shows a shader as zstar FILE.glsl
// does: on the screen, as the sky, or on a sphere whose object and mesh have the
// shader's ID. Staged.
func (h *Host) FxPreview(shader int) {
	h.report(link(h).EmitNumbers(32, "fx.preview", []int{shader}, nil))
}

// FxRemove is the message fx.remove, which removes an object after some seconds.
func (h *Host) FxRemove(object int, seconds float64) {
	emit(h, wire.Build("fx.remove").Int(object).Float(seconds))
}

// FxScale is the message fx.scale, which changes an object's scale gradually, like
// fx.move. One factor serves for all three. Optional: easing, ending.
func (h *Host) FxScale(object int, factors Vec3, seconds float64, optional ...string) {
	b := wire.Build("fx.scale").Int(object).Vector(factors.X, factors.Y, factors.Z).Float(seconds)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxScreen is the message fx.screen, which runs shaders in order over the world's
// picture, under the HUD. iChannel0 is the picture so far, and [] ends it. Staged.
func (h *Host) FxScreen(shaders []int) {
	emit(h, wire.Build("fx.screen").Ints(shaders))
}

// FxSet is the message fx.set, which sets a [property](fx.md#your-own-styles) of a
// particle style, such as life, gravity, size or color, for the particles to come.
func (h *Host) FxSet(style string, property string, values []float32) {
	emit(h, wire.Build("fx.set").Text(style).Text(property).Floats(values))
}

// FxShader is the message fx.shader, which loads a [shader](shaders.md) in GLSL ES
// 3.00. Staged.
func (h *Host) FxShader(url string, shader int) {
	emit(h, wire.Build("fx.shader").Text(url).Int(shader))
}

// FxShake is the message fx.shake, which shakes the camera, with a strength of 1
// for half a second unless told otherwise. Optional: strength, seconds.
func (h *Host) FxShake(optional ...float64) {
	b := wire.Build("fx.shake")
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// FxSky is the message fx.sky, which has a shader draw the background, or none if
// it is left out. Staged. Optional: shader.
func (h *Host) FxSky(optional ...int) {
	b := wire.Build("fx.sky")
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// FxStop is the message fx.stop, which stops an emitter, or all of this server's
// effects if the name is left out. Optional: name.
func (h *Host) FxStop(optional ...string) {
	b := wire.Build("fx.stop")
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxStopObject is the message fx.stopObject, which stops an object's tweens where
// they are, its trails, and its fx.remove.
func (h *Host) FxStopObject(object int) {
	h.report(link(h).EmitNumbers(41, "fx.stopObject", []int{object}, nil))
}

// FxStyle is the message fx.style, which makes a particle style afresh, as a
// built-in one or as plain white dots. Optional: base.
func (h *Host) FxStyle(name string, optional ...string) {
	b := wire.Build("fx.style").Text(name)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// FxTrail is the message fx.trail, which starts or changes an emitter that follows
// an object, at an offset in its frame. An object can have one of each style.
// Optional: offset, color, rate, speed, size.
func (h *Host) FxTrail(object int, style string, optional ...any) {
	b := wire.Build("fx.trail").Int(object).Text(style)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// FxUniform is the message fx.uniform, which sets a shader's uniform of any scalar,
// vector or matrix type, or an array of them. It may come before the load ends.
func (h *Host) FxUniform(shader int, name string, values []float32) {
	emit(h, wire.Build("fx.uniform").Int(shader).Text(name).Floats(values))
}

// HudBar is the message hud.bar, which shows a bar that is filled by a fraction
// from 0 to 1. Optional: caption.
func (h *Host) HudBar(name string, fraction float64, optional ...string) {
	b := wire.Build("hud.bar").Text(name).Float(fraction)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// HudBlit is the message hud.blit, which draws a texture over a rectangle, tinted
// by a colour. Staged. Optional: color, opacity.
func (h *Host) HudBlit(name string, rect []float32, texture int, optional ...any) {
	b := wire.Build("hud.blit").Text(name).Floats(rect).Int(texture)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// HudButton is the message hud.button, which shows a button, which sends
// hud.clicked NAME.
func (h *Host) HudButton(name string, caption string) {
	emit(h, wire.Build("hud.button").Text(name).Text(caption))
}

// HudCanvas is the message hud.canvas, which shows a [canvas](hud.md#canvases), or
// with no size one that covers the window. If it is there, the next commit empties
// it. Optional: width, height.
func (h *Host) HudCanvas(name string, optional ...float64) {
	b := wire.Build("hud.canvas").Text(name)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudCheckbox is the message hud.checkbox, which shows a checkbox, which sends
// hud.changed NAME 1 or hud.changed NAME 0. Optional: checked.
func (h *Host) HudCheckbox(name string, caption string, optional ...int) {
	b := wire.Build("hud.checkbox").Text(name).Text(caption)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// HudClear is the message hud.clear, which removes all of this server's elements.
func (h *Host) HudClear() {
	emit(h, wire.Build("hud.clear"))
}

// HudClips is the message hud.clips, which plays the first clip of an object's mesh
// once that has arrived, and shows a button for each if there are more.
func (h *Host) HudClips(object int) {
	h.report(link(h).EmitNumbers(52, "hud.clips", []int{object}, nil))
}

// HudColor is the message hud.color, which colours an element's text, or a bar or
// widget, or tints an image.
func (h *Host) HudColor(name string, color int) {
	emit(h, wire.Build("hud.color").Text(name).Int(color))
}

// HudFocus is the message hud.focus, which gives a widget the
// [keyboard](hud.md#keyboard-and-gamepad), until Escape takes it back.
func (h *Host) HudFocus(name string) {
	emit(h, wire.Build("hud.focus").Text(name))
}

// HudGroup is the message hud.group, which makes a row for other elements, or with
// columns a column or a grid. What does not fit a height scrolls. Optional:
// columns, height.
func (h *Host) HudGroup(name string, optional ...int) {
	b := wire.Build("hud.group").Text(name)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// HudImage is the message hud.image, which shows a texture, which may arrive later.
func (h *Host) HudImage(name string, texture int) {
	emit(h, wire.Build("hud.image").Text(name).Int(texture))
}

// HudImageButton is the message hud.imageButton, which shows a texture as a square
// button, with a caption in its corner, which sends hud.clicked NAME. Optional:
// caption.
func (h *Host) HudImageButton(name string, texture int, optional ...string) {
	b := wire.Build("hud.imageButton").Text(name).Int(texture)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// HudInput is the message hud.input, which shows a text field, in which Enter sends
// hud.submitted NAME TEXT. Optional: text.
func (h *Host) HudInput(name string, caption string, optional ...string) {
	b := wire.Build("hud.input").Text(name).Text(caption)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// HudLabel is the message hud.label, which shows text on top of an object, or at an
// offset in its frame. Optional: offset.
func (h *Host) HudLabel(name string, object int, text string, optional ...Vec3) {
	b := wire.Build("hud.label").Text(name).Int(object).Text(text)
	for _, v := range optional {
		b.Vector(v.X, v.Y, v.Z)
	}
	emit(h, b)
}

// HudLine is the message hud.line, which draws a line through some points, each an
// x and a y, on a canvas. Staged. Optional: opacity, width.
func (h *Host) HudLine(name string, points []float32, color int, optional ...float64) {
	b := wire.Build("hud.line").Text(name).Floats(points).Int(color)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudList is the message hud.list, which shows a list with an item for each line of
// items, which sends hud.changed NAME INDEX. None is chosen, and 6 rows show,
// unless given. Optional: chosen, rows.
func (h *Host) HudList(name string, items string, optional ...int) {
	b := wire.Build("hud.list").Text(name).Text(items)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// HudModal is the message hud.modal, which has an element's panel dim all else, and
// take the mouse, the keyboard and the gamepad while it shows (1), or no more (0).
// Escape hides the element, and sends hud.dismissed NAME.
func (h *Host) HudModal(name string, on int) {
	emit(h, wire.Build("hud.modal").Text(name).Int(on))
}

// HudMouse is the message hud.mouse, which frees a captured mouse for a menu (1),
// or gives it back to looking around (0).
func (h *Host) HudMouse(free int) {
	h.report(link(h).EmitNumbers(63, "hud.mouse", []int{free}, nil))
}

// HudOcclude is the message hud.occlude, which hides a label behind walls (1) or
// not (0), and beyond a distance unless that is 0. Optional: distance.
func (h *Host) HudOcclude(name string, walls int, optional ...float64) {
	b := wire.Build("hud.occlude").Text(name).Int(walls)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudParent is the message hud.parent, which puts an element in a group, or takes
// it out. Optional: group.
func (h *Host) HudParent(name string, optional ...string) {
	b := wire.Build("hud.parent").Text(name)
	for _, v := range optional {
		b.Text(v)
	}
	emit(h, b)
}

// HudPick is the message hud.pick, which chooses what is reported: click sends
// hud.picked OBJECT [x y z] or hud.missed, hover adds hud.hovered OBJECT [x y z]
// and hud.unhovered OBJECT, and off stops both.
func (h *Host) HudPick(mode string) {
	emit(h, wire.Build("hud.pick").Text(mode))
}

// HudPicker is the message hud.picker, which shows a colour picker, which sends
// hud.changed NAME COLOR.
func (h *Host) HudPicker(name string, caption string, color int) {
	emit(h, wire.Build("hud.picker").Text(name).Text(caption).Int(color))
}

// HudPlace is the message hud.place, which moves an element to topLeft, top,
// topRight, left, center, right, bottomLeft, bottom or bottomRight, and from there
// x to the right and y down. Elements at one place share a panel. Optional: x, y.
func (h *Host) HudPlace(name string, anchor string, optional ...float64) {
	b := wire.Build("hud.place").Text(name).Text(anchor)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudPlot is the message hud.plot, which shows a graph of some values, between
// their least and greatest unless told otherwise. hud.value adds one at its end.
// Optional: low, high.
func (h *Host) HudPlot(name string, caption string, values []float32, optional ...float64) {
	b := wire.Build("hud.plot").Text(name).Text(caption).Floats(values)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudPolygon is the message hud.polygon, which fills the shape with those corners.
// Staged. Optional: opacity.
func (h *Host) HudPolygon(name string, points []float32, color int, optional ...float64) {
	b := wire.Build("hud.polygon").Text(name).Floats(points).Int(color)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudRect is the message hud.rect, which fills a rectangle [x y width height], or
// draws only a border of some width. A radius rounds its corners, up to a circle.
// Staged. Optional: opacity, radius, border.
func (h *Host) HudRect(name string, rect []float32, color int, optional ...float64) {
	b := wire.Build("hud.rect").Text(name).Floats(rect).Int(color)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudRemove is the message hud.remove, which removes an element, if it is there.
func (h *Host) HudRemove(name string) {
	emit(h, wire.Build("hud.remove").Text(name))
}

// HudSize is the message hud.size, which sets the size of an element's text (15 is
// usual) or an image's height, and its width. 0 is the default for either.
// Optional: width.
func (h *Host) HudSize(name string, size float64, optional ...float64) {
	b := wire.Build("hud.size").Text(name).Float(size)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudSlider is the message hud.slider, which shows a slider, from 0 to 1 unless
// told otherwise, which sends hud.changed NAME VALUE. Optional: low, high, step.
func (h *Host) HudSlider(name string, caption string, value float64, optional ...float64) {
	b := wire.Build("hud.slider").Text(name).Text(caption).Float(value)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// HudText is the message hud.text, which shows some text, or changes it. Elements
// stack at the top left, in the order of their making, until hud.place moves them.
func (h *Host) HudText(name string, text string) {
	emit(h, wire.Build("hud.text").Text(name).Text(text))
}

// HudTitle is the message hud.title, which shows larger, bold text.
func (h *Host) HudTitle(name string, text string) {
	emit(h, wire.Build("hud.title").Text(name).Text(text))
}

// HudValue is the message hud.value, which sets the value of a bar, a slider, a
// checkbox, a colour picker or a list, or adds one to a plot.
func (h *Host) HudValue(name string, value float64) {
	emit(h, wire.Build("hud.value").Text(name).Float(value))
}

// HudVisible is the message hud.visible, which hides an element (0), or shows it
// again (1).
func (h *Host) HudVisible(name string, visible int) {
	emit(h, wire.Build("hud.visible").Text(name).Int(visible))
}

// HudWrite is the message hud.write, which writes a line of text whose top is at [x
// y]. align is 0 to start there, 0.5 to centre it and 1 to end there. Staged.
// Optional: opacity, size, align.
func (h *Host) HudWrite(name string, at []float32, text string, color int, optional ...float64) {
	b := wire.Build("hud.write").Text(name).Floats(at).Text(text).Int(color)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// Light is the message light, which creates or moves a light: kind 0 is a point, 1
// shines from the position towards the origin, and 2 is ambient. Staged.
func (h *Host) Light(light int, kind int, position Vec3) {
	h.report(link(h).EmitNumbers(80, "light", []int{light, kind}, []float64{position.X, position.Y, position.Z}))
}

// LoadJar is the message loadJar, which is another name for loadPlugin. It does not
// run Java.
func (h *Host) LoadJar(url string, name string) {
	emit(h, wire.Build("loadJar").Text(url).Text(name))
}

// LoadPlugin is the message loadPlugin, which runs Go source or a [compiled
// plugin](wasm.md): one file, a zip, or in a local world a folder. The name is that
// of the package whose Init runs, and loading it again replaces the plugin.
func (h *Host) LoadPlugin(url string, name string) {
	emit(h, wire.Build("loadPlugin").Text(url).Text(name))
}

// LoadScript is the message loadScript, which runs a Tengo script in this server's
// script scope. If nothing is staged, its changes are committed at once.
func (h *Host) LoadScript(url string) {
	emit(h, wire.Build("loadScript").Text(url))
}

// LookAdditive is the message look.additive, which has an object add its light to
// what is behind it (1), as a flame or a hologram does, or cover that again (0).
func (h *Host) LookAdditive(object int, on int) {
	h.report(link(h).EmitNumbers(84, "look.additive", []int{object, on}, nil))
}

// LookAim is the message look.aim, which has the following camera look at an offset
// from its object. With mouse 1, the captured mouse turns it, and the object's own
// turns do not. Optional: mouse.
func (h *Host) LookAim(offset Vec3, optional ...int) {
	b := wire.Build("look.aim").Vector(offset.X, offset.Y, offset.Z)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookAlphas is the message look.alphas, which overwrites the opacities of
// vertices' colours, each from 0 to 1.
func (h *Host) LookAlphas(mesh int, first int, opacities []float32) {
	emit(h, wire.Build("look.alphas").Int(mesh).Int(first).Floats(opacities))
}

// LookAttach is the message look.attach, which is like look.parent, but to a named
// node or bone of the parent's mesh, wherever its clip takes that.
func (h *Host) LookAttach(object int, parent int, node string) {
	emit(h, wire.Build("look.attach").Int(object).Int(parent).Text(node))
}

// LookBillboard is the message look.billboard, which turns an object's Z axis to
// the eye, fully (1), or only about the vertical (2), or no more (0). std:quad
// faces that way.
func (h *Host) LookBillboard(object int, mode int) {
	h.report(link(h).EmitNumbers(88, "look.billboard", []int{object, mode}, nil))
}

// LookBlend is the message look.blend, which mixes a further looping clip over the
// one that plays, by a weight from 0 to 1. 0 takes it away.
func (h *Host) LookBlend(object int, clip string, weight float64) {
	emit(h, wire.Build("look.blend").Int(object).Text(clip).Float(weight))
}

// LookBloom is the message look.bloom, which gives a halo to what is brighter than
// white, as with a look.glow above 1. 0, as at first, turns it off.
func (h *Host) LookBloom(strength float64) {
	emit(h, wire.Build("look.bloom").Float(strength))
}

// LookColor is the message look.color, which colours an object. The colour replaces
// those of its mesh's materials, and tints textures and vertex colours.
func (h *Host) LookColor(object int, color int) {
	h.report(link(h).EmitNumbers(91, "look.color", []int{object, color}, nil))
}

// LookColors is the message look.colors, which overwrites vertices' colours, one
// RGB number to a vertex.
func (h *Host) LookColors(mesh int, first int, colors []int) {
	emit(h, wire.Build("look.colors").Int(mesh).Int(first).Ints(colors))
}

// LookCut is the message look.cut, which sets the camera's pose with no smoothing.
func (h *Host) LookCut(pose Pose) {
	emit(h, wire.Build("look.cut").Vector(pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin))
}

// LookCycle is the message look.cycle, which shows an object as each of some meshes
// in turn, rate of them a second. [] stops it.
func (h *Host) LookCycle(object int, rate float64, meshes []int) {
	emit(h, wire.Build("look.cycle").Int(object).Float(rate).Ints(meshes))
}

// LookEnvironment is the message look.environment, which lights the world from all
// around, and gives shiny surfaces something to reflect: a built-in studio, or a
// texture that shows all directions, which may arrive later. With a sky of 1 that
// is also the background. With no arguments, there is none again. Optional:
// strength, texture, sky.
func (h *Host) LookEnvironment(optional ...any) {
	b := wire.Build("look.environment")
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// LookFirstPerson is the message look.firstPerson, which puts the eye at an offset
// in an object, which is not drawn, and lets the user look around.
func (h *Host) LookFirstPerson(object int, offset Vec3) {
	h.report(link(h).EmitNumbers(96, "look.firstPerson", []int{object}, []float64{offset.X, offset.Y, offset.Z}))
}

// LookFixed is the message look.fixed, which gives the camera back to the camera
// message alone.
func (h *Host) LookFixed() {
	emit(h, wire.Build("look.fixed"))
}

// LookFly is the message look.fly, which lets the user fly freely, starting from
// the camera's pose.
func (h *Host) LookFly(speed float64) {
	emit(h, wire.Build("look.fly").Float(speed))
}

// LookFollow is the message look.follow, which has the camera trail an object, at
// an offset in the object's frame, and look at it. It comes nearer where a wall is
// in the way.
func (h *Host) LookFollow(object int, offset Vec3) {
	h.report(link(h).EmitNumbers(99, "look.follow", []int{object}, []float64{offset.X, offset.Y, offset.Z}))
}

// LookFov is the message look.fov, which sets the vertical field of view, which is
// 60 at first.
func (h *Host) LookFov(degrees float64) {
	emit(h, wire.Build("look.fov").Float(degrees))
}

// LookGlow is the message look.glow, which makes an object give off its own colour:
// 0 is none, and 1 is all of it.
func (h *Host) LookGlow(object int, amount float64) {
	emit(h, wire.Build("look.glow").Int(object).Float(amount))
}

// LookLight is the message look.light, which sets a light's colour, its strength (1
// at first), and the distance at which a point light has faded out (0, never, at
// first). Optional: reach.
func (h *Host) LookLight(light int, color int, strength float64, optional ...float64) {
	b := wire.Build("look.light").Int(light).Int(color).Float(strength)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// LookLines is the message look.lines, which overwrites a mesh's lines, each a pair
// of vertex indices.
func (h *Host) LookLines(mesh int, first int, indices []int) {
	emit(h, wire.Build("look.lines").Int(mesh).Int(first).Ints(indices))
}

// LookMaterial is the message look.material, which sets how metallic and how rough
// an object is, each from 0 to 1, in place of what its mesh's materials say.
func (h *Host) LookMaterial(object int, metal float64, rough float64) {
	emit(h, wire.Build("look.material").Int(object).Float(metal).Float(rough))
}

// LookMorph is the message look.morph, which holds the weight of a morph target, by
// its name, or its index if it has none. Without a weight, it goes back to the
// clips. Optional: weight.
func (h *Host) LookMorph(object int, target string, optional ...float64) {
	b := wire.Build("look.morph").Int(object).Text(target)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// LookNode is the message look.node, which hides a named node and its children (0),
// or shows them again (1).
func (h *Host) LookNode(object int, node string, visible int) {
	emit(h, wire.Build("look.node").Int(object).Text(node).Int(visible))
}

// LookNodePose is the message look.nodePose, which holds a node at a pose relative
// to its parent node, whatever the clips do. Three values hold only its position,
// and none lets it go. Optional: pose.
func (h *Host) LookNodePose(object int, node string, optional ...Pose) {
	b := wire.Build("look.nodePose").Int(object).Text(node)
	for _, v := range optional {
		b.Vector(v.X, v.Y, v.Z, v.Pitch, v.Roll, v.Spin)
	}
	emit(h, b)
}

// LookNodeTurn is the message look.nodeTurn, which turns a node about its own axes,
// on top of what the clips do, as to aim a head.
func (h *Host) LookNodeTurn(object int, node string, pitch float64, roll float64, spin float64) {
	emit(h, wire.Build("look.nodeTurn").Int(object).Text(node).Float(pitch).Float(roll).Float(spin))
}

// LookNormals is the message look.normals, which overwrites vertices' normals.
// Those that are missing or zero are computed.
func (h *Host) LookNormals(mesh int, first int, xyz []float32) {
	emit(h, wire.Build("look.normals").Int(mesh).Int(first).Floats(xyz))
}

// LookObjects is the message look.objects, which creates or moves many objects with
// one mesh, likewise.
func (h *Host) LookObjects(objects []int, mesh int, values []float32) {
	emit(h, wire.Build("look.objects").Ints(objects).Int(mesh).Floats(values))
}

// LookOpacity is the message look.opacity, which sets an object's opacity, from 0
// to 1.
func (h *Host) LookOpacity(object int, opacity float64) {
	emit(h, wire.Build("look.opacity").Int(object).Float(opacity))
}

// LookOrbit is the message look.orbit, which lets the user orbit a point, starting
// from the camera's position. With [] the camera frames the whole scene, as it does
// at first.
func (h *Host) LookOrbit(point Vec3) {
	emit(h, wire.Build("look.orbit").Vector(point.X, point.Y, point.Z))
}

// LookPacked is the message look.packed, which updates many objects from packed
// records, by a layout such as id:u16 x:i16*0.01 spin:u8*1.40625. With no id field
// they count up from first. Optional: first.
func (h *Host) LookPacked(layout string, records []byte, optional ...int) {
	b := wire.Build("look.packed").Text(layout).Bytes(records)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookParent is the message look.parent, which makes an object's pose relative to
// another's, or to the world again if the parent is left out. Scale is not passed
// on. Optional: parent.
func (h *Host) LookParent(object int, optional ...int) {
	b := wire.Build("look.parent").Int(object)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookPatch is the message look.patch, which overwrites a part of a texture, from x
// pixels right and y down, with bytes as for look.pixels.
func (h *Host) LookPatch(texture int, x int, y int, width int, height int, bytes []byte) {
	emit(h, wire.Build("look.patch").Int(texture).Int(x).Int(y).Int(width).Int(height).Bytes(bytes))
}

// LookPixels is the message look.pixels, which sets a texture from grey, RGB or
// RGBA bytes, told apart by their number, top row first.
func (h *Host) LookPixels(texture int, width int, height int, bytes []byte) {
	emit(h, wire.Build("look.pixels").Int(texture).Int(width).Int(height).Bytes(bytes))
}

// LookPlain is the message look.plain, which takes an object's own colour, texture
// and material away.
func (h *Host) LookPlain(object int) {
	h.report(link(h).EmitNumbers(117, "look.plain", []int{object}, nil))
}

// LookPlay is the message look.play, which plays a clip of an object's mesh, by its
// name or else its index, from its start. It blends from what was playing over fade
// seconds. Speed is 1 unless given, and 0 holds the pose. The ending is loop (the
// default) or stay. Optional: speed, fade, ending.
func (h *Host) LookPlay(object int, clip string, optional ...any) {
	b := wire.Build("look.play").Int(object).Text(clip)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// LookPlaySpeed is the message look.playSpeed, which changes the speed of that
// clip, from where it is. 0 pauses it.
func (h *Host) LookPlaySpeed(object int, speed float64) {
	emit(h, wire.Build("look.playSpeed").Int(object).Float(speed))
}

// LookPointSize is the message look.pointSize, which sets the width of an object's
// points and lines, which is 2 at first.
func (h *Host) LookPointSize(object int, pixels float64) {
	emit(h, wire.Build("look.pointSize").Int(object).Float(pixels))
}

// LookPoints is the message look.points, which draws every vertex of a mesh as a
// point (1), which makes a point cloud, or stops (0).
func (h *Host) LookPoints(mesh int, on int) {
	h.report(link(h).EmitNumbers(121, "look.points", []int{mesh, on}, nil))
}

// LookPoses is the message look.poses, which moves many objects. Each gets the same
// number of values: 3 for a position, 6 for a whole pose.
func (h *Host) LookPoses(objects []int, values []float32) {
	emit(h, wire.Build("look.poses").Ints(objects).Floats(values))
}

// LookQuaternion is the message look.quaternion, which sets an object's three
// angles from a quaternion.
func (h *Host) LookQuaternion(object int, xyzw Quat) {
	h.report(link(h).EmitNumbers(123, "look.quaternion", []int{object}, []float64{xyzw.X, xyzw.Y, xyzw.Z, xyzw.W}))
}

// LookScale is the message look.scale, which scales an object along its own axes.
// One factor serves for all three.
func (h *Host) LookScale(object int, factors Vec3) {
	h.report(link(h).EmitNumbers(124, "look.scale", []int{object}, []float64{factors.X, factors.Y, factors.Z}))
}

// LookSeek is the message look.seek, which moves to a time in the clip that an
// object plays.
func (h *Host) LookSeek(object int, seconds float64) {
	emit(h, wire.Build("look.seek").Int(object).Float(seconds))
}

// LookShader is the message look.shader, which gives an object a [surface
// shader](shaders.md#surfaces), which may arrive later, or takes it away. Optional:
// shader.
func (h *Host) LookShader(object int, optional ...int) {
	b := wire.Build("look.shader").Int(object)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookShadow is the message look.shadow, which makes one directional light cast
// shadows, or none if it is left out. Optional: light.
func (h *Host) LookShadow(optional ...int) {
	b := wire.Build("look.shadow")
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookSky is the message look.sky, which sets the background to one colour, or to a
// gradient of two or three. With none, it is the fog's colour again. Optional: top,
// horizon, bottom.
func (h *Host) LookSky(optional ...int) {
	b := wire.Build("look.sky")
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookSmooth is the message look.smooth, which shows each later move gradually,
// over the time between the server's ticks: for one object, or if that is left out
// for the camera and every object without a time of its own. Steady moves wait in a
// [jitter buffer](games.md#other-players). 0 turns it off. Optional: object.
func (h *Host) LookSmooth(seconds float64, optional ...int) {
	b := wire.Build("look.smooth").Float(seconds)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// LookSolid is the message look.solid, which lets rays, clicks and the following
// camera pass through an object (0), or stops them again (1).
func (h *Host) LookSolid(object int, solid int) {
	h.report(link(h).EmitNumbers(130, "look.solid", []int{object, solid}, nil))
}

// LookSpot is the message look.spot, which makes a point light a spot that shines
// along a direction. It fades out between inner and angle degrees from that; inner
// is three quarters of the angle unless given. An angle of 180 makes it shine all
// around again. Optional: inner.
func (h *Host) LookSpot(light int, direction Vec3, angle float64, optional ...float64) {
	b := wire.Build("look.spot").Int(light).Vector(direction.X, direction.Y, direction.Z).Float(angle)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// LookStop is the message look.stop, which ends an object's clips, and goes back to
// the file's own pose over fade seconds. Optional: fade.
func (h *Host) LookStop(object int, optional ...float64) {
	b := wire.Build("look.stop").Int(object)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// LookTeleport is the message look.teleport, which moves an object with no
// smoothing.
func (h *Host) LookTeleport(object int, pose Pose) {
	h.report(link(h).EmitNumbers(133, "look.teleport", []int{object}, []float64{pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin}))
}

// LookText is the message look.text, which makes a mesh of centred text that faces
// +Z, with letters of size 1. It is flat unless it has a depth. Optional: depth.
func (h *Host) LookText(mesh int, text string, optional ...float64) {
	b := wire.Build("look.text").Int(mesh).Text(text)
	for _, v := range optional {
		b.Float(v)
	}
	emit(h, b)
}

// LookTexture is the message look.texture, which covers an object with a texture,
// which may arrive later.
func (h *Host) LookTexture(object int, texture int) {
	h.report(link(h).EmitNumbers(135, "look.texture", []int{object, texture}, nil))
}

// LookUp is the message look.up, which says which axis is up, y or z, for the
// user's camera, the sky, ambient light, labels and particles. Poses mean what they
// did.
func (h *Host) LookUp(axis string) {
	emit(h, wire.Build("look.up").Text(axis))
}

// LookUvs is the message look.uvs, which overwrites vertices' texture coordinates.
// (0, 0) is a picture's bottom left corner.
func (h *Host) LookUvs(mesh int, first int, uv []float32) {
	emit(h, wire.Build("look.uvs").Int(mesh).Int(first).Floats(uv))
}

// LookVelocity is the message look.velocity, which adds to an object's pose every
// second: up to three speeds, then three rates of turn. [] stops it.
func (h *Host) LookVelocity(object int, rates Pose) {
	h.report(link(h).EmitNumbers(138, "look.velocity", []int{object}, []float64{rates.X, rates.Y, rates.Z, rates.Pitch, rates.Roll, rates.Spin}))
}

// LookVignette is the message look.vignette, which darkens the picture's corners,
// by 0 (not at all, as at first) to 1.
func (h *Host) LookVignette(strength float64) {
	emit(h, wire.Build("look.vignette").Float(strength))
}

// LookVisible is the message look.visible, which hides an object and its children
// (0), or shows them again (1).
func (h *Host) LookVisible(object int, visible int) {
	h.report(link(h).EmitNumbers(140, "look.visible", []int{object, visible}, nil))
}

// MeshPTS is the message meshPTS, which overwrites a mesh's vertices from the first
// one on, creating or growing it. A gap is zeros. Staged.
func (h *Host) MeshPTS(mesh int, first int, xyz []float32) {
	emit(h, wire.Build("meshPTS").Int(mesh).Int(first).Floats(xyz))
}

// MeshTRI is the message meshTRI, which overwrites a mesh's triangles likewise.
// Each is drawn, from both sides, once its vertices exist. Staged.
func (h *Host) MeshTRI(mesh int, first int, indices []int) {
	emit(h, wire.Build("meshTRI").Int(mesh).Int(first).Ints(indices))
}

// MeshVRML is the message meshVRML, which loads a VRML scene as one mesh. Staged.
func (h *Host) MeshVRML(url string, mesh int) {
	emit(h, wire.Build("meshVRML").Text(url).Int(mesh))
}

// Mv is the message mv, which renumbers, replacing what had the new number. Objects
// keep the mesh number that they had. Staged.
func (h *Host) Mv(domain string, from int, to int) {
	emit(h, wire.Build("mv").Text(domain).Int(from).Int(to))
}

// Object is the message object, which creates or moves an object and binds its
// mesh, which may arrive later. A short pose leaves the other values alone. Staged.
func (h *Host) Object(object int, mesh int, pose Pose) {
	h.report(link(h).EmitNumbers(146, "object", []int{object, mesh}, []float64{pose.X, pose.Y, pose.Z, pose.Pitch, pose.Roll, pose.Spin}))
}

// ObjectDef is the message objectDef, which loads a mesh file, or one of std:cube,
// std:sphere, std:cylinder, std:cone, std:plane, std:quad, std:grid and std:axes,
// which are of size 1. Staged.
func (h *Host) ObjectDef(url string, mesh int) {
	emit(h, wire.Build("objectDef").Text(url).Int(mesh))
}

// Primary is the message primary, which follows a link: that server gets hello and
// the controls, and this one gets bye after its next next. The scene and the
// contacts stay.
func (h *Host) Primary(url string) {
	emit(h, wire.Build("primary").Text(url))
}

// Rm is the message rm, which removes a light, mesh, obj, shader or tex, if it is
// there. Staged.
func (h *Host) Rm(domain string, id int) {
	emit(h, wire.Build("rm").Text(domain).Int(id))
}

// SndFollow is the message snd.follow, which has a sound come from an object,
// wherever that goes.
func (h *Host) SndFollow(sound int, object int) {
	h.report(link(h).EmitNumbers(150, "snd.follow", []int{sound, object}, nil))
}

// SndFree is the message snd.free, which stops and removes a sound, if it is there.
func (h *Host) SndFree(sound int) {
	h.report(link(h).EmitNumbers(151, "snd.free", []int{sound}, nil))
}

// SndOverlap is the message snd.overlap, which plays a sound once more, on top of
// its other plays. The volume and pitch multiply the sound's own, and a position is
// for this play alone. Optional: volume, position, pitch.
func (h *Host) SndOverlap(sound int, optional ...any) {
	b := wire.Build("snd.overlap").Int(sound)
	for _, v := range optional {
		b.Values(v)
	}
	emit(h, b)
}

// SndPitch is the message snd.pitch, which plays a sound faster and higher, or
// slower and lower, by a factor from 1/16 to 16. 2 is an octave up.
func (h *Host) SndPitch(sound int, factor float64) {
	emit(h, wire.Build("snd.pitch").Int(sound).Float(factor))
}

// SndPosition is the message snd.position, which has a sound come from a point in
// the world, as heard from the camera. With [] it has no place, as at first.
func (h *Host) SndPosition(sound int, position Vec3) {
	h.report(link(h).EmitNumbers(154, "snd.position", []int{sound}, []float64{position.X, position.Y, position.Z}))
}

// SndReach is the message snd.reach, which sets the distance within which a sound
// that has a place is at its full volume, 10 at first. At twice that it is at half.
func (h *Host) SndReach(sound int, distance float64) {
	emit(h, wire.Build("snd.reach").Int(sound).Float(distance))
}

// SndStream is the message snd.stream, which makes and starts a sound that plays
// what snd.write gives it, at 44,100 Hz with one channel unless told otherwise.
// Optional: rate, channels.
func (h *Host) SndStream(sound int, optional ...int) {
	b := wire.Build("snd.stream").Int(sound)
	for _, v := range optional {
		b.Int(v)
	}
	emit(h, b)
}

// SndVolume is the message snd.volume, which sets a sound's volume, from 0 to 16.
// It is 1 at first, which is the file's own level.
func (h *Host) SndVolume(sound int, volume float64) {
	emit(h, wire.Build("snd.volume").Int(sound).Float(volume))
}

// SndWrite is the message snd.write, which adds samples from -1 to 1 to the end of
// such a sound, left and right in turn if it has two channels.
func (h *Host) SndWrite(sound int, samples []float32) {
	emit(h, wire.Build("snd.write").Int(sound).Floats(samples))
}

// Sndload is the message sndload, which loads a clip (kind 1: WAV, AU, AIFF, Ogg,
// FLAC or MP3) or a tracker song (kind 0: MOD, S3M, XM or IT).
func (h *Host) Sndload(url string, kind int, sound int) {
	emit(h, wire.Build("sndload").Text(url).Int(kind).Int(sound))
}

// Sndloop is the message sndloop, which plays a sound from the start, over and over
// with no gap.
func (h *Host) Sndloop(sound int) {
	h.report(link(h).EmitNumbers(160, "sndloop", []int{sound}, nil))
}

// Sndpause is the message sndpause, which pauses every play of a sound.
func (h *Host) Sndpause(sound int) {
	h.report(link(h).EmitNumbers(161, "sndpause", []int{sound}, nil))
}

// Sndplay is the message sndplay, which plays a sound once, from the start.
func (h *Host) Sndplay(sound int) {
	h.report(link(h).EmitNumbers(162, "sndplay", []int{sound}, nil))
}

// Sndres is the message sndres, which resumes a paused sound, looping if it was.
func (h *Host) Sndres(sound int) {
	h.report(link(h).EmitNumbers(163, "sndres", []int{sound}, nil))
}

// Sndstop is the message sndstop, which stops every play of a sound.
func (h *Host) Sndstop(sound int) {
	h.report(link(h).EmitNumbers(164, "sndstop", []int{sound}, nil))
}

// SystemMSG is the message systemMSG, which adds a system line to the message
// scroll.
func (h *Host) SystemMSG(text string) {
	emit(h, wire.Build("systemMSG").Text(text))
}

// Tclcmd is the message tclcmd, which runs one line of Tengo in that scope,
// likewise.
func (h *Host) Tclcmd(line string) {
	emit(h, wire.Build("tclcmd").Text(line))
}

// TextureSet is the message textureSet, which loads a PNG, JPEG, GIF, BMP, WebP,
// TGA or Radiance picture. Staged.
func (h *Host) TextureSet(url string, texture int) {
	emit(h, wire.Build("textureSet").Text(url).Int(texture))
}
