// Code generated from the table of messages by sdk/internal/gen. DO NOT EDIT.

package sdk

// Camera is the message camera, which sets the camera's pose. Staged.
func (h *Host) Camera(pose Pose) {
	h.Emit("camera", pose)
}

// ChatMSG is the message chatMSG, which adds a line of chat to the message scroll.
func (h *Host) ChatMSG(text string) {
	h.Emit("chatMSG", text)
}

// Clear is the message clear, which removes all objects and lights. Meshes,
// textures and sounds stay. Staged.
func (h *Host) Clear() {
	h.Emit("clear")
}

// ClientReset is the message client.reset, which empties every ID space, and resets
// the camera, the fog and the sky. Staged.
func (h *Host) ClientReset() {
	h.Emit("client.reset")
}

// Config is the message config, which keeps a key=value string for code to read, in
// place of any with the same key. base=URL sets the base for this server's relative
// URLs, and base=/path/ means HTTP on its own host and port.
func (h *Host) Config(setting string) {
	h.Emit("config", setting)
}

// Contact is the message contact, which connects to one more server, which gets
// olleh and feeds the same scene.
func (h *Host) Contact(url string) {
	h.Emit("contact", url)
}

// ControlDef is the message controlDef, which defines a control, which gets a key
// at once and is answered with control id value. Kind 0 is one-shot and sends max
// on a press; kind 1 is continuous and sends each change.
func (h *Host) ControlDef(name string, description string, id int, min int, max int, kind int) {
	h.Emit("controlDef", name, description, id, min, max, kind)
}

// Cp is the message cp, which makes an independent copy. Staged.
func (h *Host) Cp(domain string, from int, to int) {
	h.Emit("cp", domain, from, to)
}

// Decontact is the message decontact, which says bye to every contact.
func (h *Host) Decontact() {
	h.Emit("decontact")
}

// Fog is the message fog, which fades things to a colour between two distances:
// kind 0 linearly, 1 exponentially, 2 by the exponent's square. out <= in turns it
// off. Staged.
func (h *Host) Fog(color int, kind int, in float64, out float64) {
	h.Emit("fog", color, kind, in, out)
}

// FxBurst is the message fx.burst, which throws out particles once. The style is
// blast (the default), fire, smoke, sparks, snow, magic, fountain or confetti. A
// colour of -1, or 0 for another number, keeps the style's own. Optional: color,
// count, speed, size, style.
func (h *Host) FxBurst(position Vec3, optional ...any) {
	h.Emit("fx.burst", withOptional(optional, position)...)
}

// FxCamera is the message fx.camera, which moves the camera gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxCamera(pose Pose, seconds float64, optional ...string) {
	h.Emit("fx.camera", withOptional(optional, pose, seconds)...)
}

// FxColor is the message fx.color, which changes an object's colour gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxColor(object int, color int, seconds float64, optional ...string) {
	h.Emit("fx.color", withOptional(optional, object, color, seconds)...)
}

// FxEmitter is the message fx.emitter, which starts or changes a named source of
// rate particles a second, with the styles and defaults of fx.burst. Optional:
// color, rate, speed, size.
func (h *Host) FxEmitter(name string, style string, position Vec3, optional ...any) {
	h.Emit("fx.emitter", withOptional(optional, name, style, position)...)
}

// FxFade is the message fx.fade, which changes an object's opacity gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxFade(object int, opacity float64, seconds float64, optional ...string) {
	h.Emit("fx.fade", withOptional(optional, object, opacity, seconds)...)
}

// FxFlash is the message fx.flash, which flashes the screen, in white for 0.3
// seconds unless told otherwise. Flashes past three a second are left out.
// Optional: color, seconds.
func (h *Host) FxFlash(optional ...any) {
	h.Emit("fx.flash", withOptional(optional)...)
}

// FxGlow is the message fx.glow, which changes an object's glow gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxGlow(object int, amount float64, seconds float64, optional ...string) {
	h.Emit("fx.glow", withOptional(optional, object, amount, seconds)...)
}

// FxLight is the message fx.light, which changes a light's strength gradually, like
// fx.move. Optional: easing, ending.
func (h *Host) FxLight(light int, strength float64, seconds float64, optional ...string) {
	h.Emit("fx.light", withOptional(optional, light, strength, seconds)...)
}

// FxMove is the message fx.move, which moves an object to a position or a whole
// pose, over some seconds. The easing is smooth (the default), linear, in, out,
// back, elastic or bounce. The ending is stay (the default), loop, pingpong or
// remove. Optional: easing, ending.
func (h *Host) FxMove(object int, pose Pose, seconds float64, optional ...string) {
	h.Emit("fx.move", withOptional(optional, object, pose, seconds)...)
}

// FxRemove is the message fx.remove, which removes an object after some seconds.
func (h *Host) FxRemove(object int, seconds float64) {
	h.Emit("fx.remove", object, seconds)
}

// FxScale is the message fx.scale, which changes an object's scale gradually, like
// fx.move. One factor serves for all three. Optional: easing, ending.
func (h *Host) FxScale(object int, factors Vec3, seconds float64, optional ...string) {
	h.Emit("fx.scale", withOptional(optional, object, factors, seconds)...)
}

// FxShake is the message fx.shake, which shakes the camera, with a strength of 1
// for half a second unless told otherwise. Optional: strength, seconds.
func (h *Host) FxShake(optional ...float64) {
	h.Emit("fx.shake", withOptional(optional)...)
}

// FxStop is the message fx.stop, which stops an emitter, or all of this server's
// effects if the name is left out. Optional: name.
func (h *Host) FxStop(optional ...string) {
	h.Emit("fx.stop", withOptional(optional)...)
}

// FxStopObject is the message fx.stopObject, which stops an object's tweens where
// they are, its trails, and its fx.remove.
func (h *Host) FxStopObject(object int) {
	h.Emit("fx.stopObject", object)
}

// FxTrail is the message fx.trail, which starts or changes an emitter that follows
// an object, at an offset in its frame. An object can have one of each style.
// Optional: offset, color, rate, speed, size.
func (h *Host) FxTrail(object int, style string, optional ...any) {
	h.Emit("fx.trail", withOptional(optional, object, style)...)
}

// HudBar is the message hud.bar, which shows a bar that is filled by a fraction
// from 0 to 1. Optional: caption.
func (h *Host) HudBar(name string, fraction float64, optional ...string) {
	h.Emit("hud.bar", withOptional(optional, name, fraction)...)
}

// HudButton is the message hud.button, which shows a button, which sends
// hud.clicked NAME.
func (h *Host) HudButton(name string, caption string) {
	h.Emit("hud.button", name, caption)
}

// HudCheckbox is the message hud.checkbox, which shows a checkbox, which sends
// hud.changed NAME 1 or hud.changed NAME 0. Optional: checked.
func (h *Host) HudCheckbox(name string, caption string, optional ...int) {
	h.Emit("hud.checkbox", withOptional(optional, name, caption)...)
}

// HudClear is the message hud.clear, which removes all of this server's elements.
func (h *Host) HudClear() {
	h.Emit("hud.clear")
}

// HudClips is the message hud.clips, which plays the first clip of an object's mesh
// once that has arrived, and shows a button for each if there are more.
func (h *Host) HudClips(object int) {
	h.Emit("hud.clips", object)
}

// HudColor is the message hud.color, which colours an element's text, or a bar or
// widget, or tints an image.
func (h *Host) HudColor(name string, color int) {
	h.Emit("hud.color", name, color)
}

// HudImage is the message hud.image, which shows a texture, which may arrive later.
func (h *Host) HudImage(name string, texture int) {
	h.Emit("hud.image", name, texture)
}

// HudLabel is the message hud.label, which shows text on top of an object, or at an
// offset in its frame. Optional: offset.
func (h *Host) HudLabel(name string, object int, text string, optional ...Vec3) {
	h.Emit("hud.label", withOptional(optional, name, object, text)...)
}

// HudPick is the message hud.pick, which chooses what is reported: click sends
// hud.picked OBJECT [x y z] or hud.missed, hover adds hud.hovered OBJECT [x y z]
// and hud.unhovered OBJECT, and off stops both.
func (h *Host) HudPick(mode string) {
	h.Emit("hud.pick", mode)
}

// HudPlace is the message hud.place, which moves an element to topLeft, top,
// topRight, left, center, right, bottomLeft, bottom or bottomRight, and from there
// x to the right and y down. Elements at one place share a panel. Optional: x, y.
func (h *Host) HudPlace(name string, anchor string, optional ...float64) {
	h.Emit("hud.place", withOptional(optional, name, anchor)...)
}

// HudRemove is the message hud.remove, which removes an element, if it is there.
func (h *Host) HudRemove(name string) {
	h.Emit("hud.remove", name)
}

// HudSize is the message hud.size, which sets the size of an element's text (15 is
// usual) or an image's height, and its width. 0 is the default for either.
// Optional: width.
func (h *Host) HudSize(name string, size float64, optional ...float64) {
	h.Emit("hud.size", withOptional(optional, name, size)...)
}

// HudSlider is the message hud.slider, which shows a slider, from 0 to 1 unless
// told otherwise, which sends hud.changed NAME VALUE. Optional: low, high, step.
func (h *Host) HudSlider(name string, caption string, value float64, optional ...float64) {
	h.Emit("hud.slider", withOptional(optional, name, caption, value)...)
}

// HudText is the message hud.text, which shows some text, or changes it. Elements
// stack at the top left, in the order of their making, until hud.place moves them.
func (h *Host) HudText(name string, text string) {
	h.Emit("hud.text", name, text)
}

// HudTitle is the message hud.title, which shows larger, bold text.
func (h *Host) HudTitle(name string, text string) {
	h.Emit("hud.title", name, text)
}

// HudValue is the message hud.value, which sets the value of a bar, a slider or a
// checkbox.
func (h *Host) HudValue(name string, value float64) {
	h.Emit("hud.value", name, value)
}

// HudVisible is the message hud.visible, which hides an element (0), or shows it
// again (1).
func (h *Host) HudVisible(name string, visible int) {
	h.Emit("hud.visible", name, visible)
}

// Light is the message light, which creates or moves a light: kind 0 is a point, 1
// shines from the position towards the origin, and 2 is ambient. Staged.
func (h *Host) Light(light int, kind int, position Vec3) {
	h.Emit("light", light, kind, position)
}

// LoadJar is the message loadJar, which is another name for loadPlugin. It does not
// run Java.
func (h *Host) LoadJar(url string, name string) {
	h.Emit("loadJar", url, name)
}

// LoadPlugin is the message loadPlugin, which runs Go source: one file, a zip, or
// in a local world a folder. The name is that of the package whose Init runs, and
// loading it again replaces the plugin.
func (h *Host) LoadPlugin(url string, name string) {
	h.Emit("loadPlugin", url, name)
}

// LoadScript is the message loadScript, which runs a Tengo script in this server's
// script scope. If nothing is staged, its changes are committed at once.
func (h *Host) LoadScript(url string) {
	h.Emit("loadScript", url)
}

// LookAttach is the message look.attach, which is like look.parent, but to a named
// node or bone of the parent's mesh, wherever its clip takes that.
func (h *Host) LookAttach(object int, parent int, node string) {
	h.Emit("look.attach", object, parent, node)
}

// LookBlend is the message look.blend, which mixes a further looping clip over the
// one that plays, by a weight from 0 to 1. 0 takes it away.
func (h *Host) LookBlend(object int, clip string, weight float64) {
	h.Emit("look.blend", object, clip, weight)
}

// LookColor is the message look.color, which colours an object. The colour replaces
// those of its mesh's materials, and tints textures and vertex colours.
func (h *Host) LookColor(object int, color int) {
	h.Emit("look.color", object, color)
}

// LookColors is the message look.colors, which overwrites vertices' colours, one
// RGB number to a vertex.
func (h *Host) LookColors(mesh int, first int, colors []int) {
	h.Emit("look.colors", mesh, first, colors)
}

// LookCut is the message look.cut, which sets the camera's pose with no smoothing.
func (h *Host) LookCut(pose Pose) {
	h.Emit("look.cut", pose)
}

// LookCycle is the message look.cycle, which shows an object as each of some meshes
// in turn, rate of them a second. [] stops it.
func (h *Host) LookCycle(object int, rate float64, meshes []int) {
	h.Emit("look.cycle", object, rate, meshes)
}

// LookEnvironment is the message look.environment, which lights the world from all
// around, and gives shiny surfaces something to reflect: a built-in studio, or a
// texture that shows all directions, which may arrive later. With a sky of 1 that
// is also the background. With no arguments, there is none again. Optional:
// strength, texture, sky.
func (h *Host) LookEnvironment(optional ...any) {
	h.Emit("look.environment", withOptional(optional)...)
}

// LookFirstPerson is the message look.firstPerson, which puts the eye at an offset
// in an object, which is not drawn, and lets the user look around.
func (h *Host) LookFirstPerson(object int, offset Vec3) {
	h.Emit("look.firstPerson", object, offset)
}

// LookFixed is the message look.fixed, which gives the camera back to the camera
// message alone.
func (h *Host) LookFixed() {
	h.Emit("look.fixed")
}

// LookFly is the message look.fly, which lets the user fly freely, starting from
// the camera's pose.
func (h *Host) LookFly(speed float64) {
	h.Emit("look.fly", speed)
}

// LookFollow is the message look.follow, which has the camera trail an object, at
// an offset in the object's frame, and look at it.
func (h *Host) LookFollow(object int, offset Vec3) {
	h.Emit("look.follow", object, offset)
}

// LookFov is the message look.fov, which sets the vertical field of view, which is
// 60 at first.
func (h *Host) LookFov(degrees float64) {
	h.Emit("look.fov", degrees)
}

// LookGlow is the message look.glow, which makes an object give off its own colour:
// 0 is none, and 1 is all of it.
func (h *Host) LookGlow(object int, amount float64) {
	h.Emit("look.glow", object, amount)
}

// LookLight is the message look.light, which sets a light's colour, its strength (1
// at first), and the distance at which a point light has faded out (0, never, at
// first). Optional: reach.
func (h *Host) LookLight(light int, color int, strength float64, optional ...float64) {
	h.Emit("look.light", withOptional(optional, light, color, strength)...)
}

// LookLines is the message look.lines, which overwrites a mesh's lines, each a pair
// of vertex indices.
func (h *Host) LookLines(mesh int, first int, indices []int) {
	h.Emit("look.lines", mesh, first, indices)
}

// LookMaterial is the message look.material, which sets how metallic and how rough
// an object is, each from 0 to 1, in place of what its mesh's materials say.
func (h *Host) LookMaterial(object int, metal float64, rough float64) {
	h.Emit("look.material", object, metal, rough)
}

// LookMorph is the message look.morph, which holds the weight of a morph target, by
// its name, or its index if it has none. Without a weight, it goes back to the
// clips. Optional: weight.
func (h *Host) LookMorph(object int, target string, optional ...float64) {
	h.Emit("look.morph", withOptional(optional, object, target)...)
}

// LookNode is the message look.node, which hides a named node and its children (0),
// or shows them again (1).
func (h *Host) LookNode(object int, node string, visible int) {
	h.Emit("look.node", object, node, visible)
}

// LookNodePose is the message look.nodePose, which holds a node at a pose relative
// to its parent node, whatever the clips do. Three values hold only its position,
// and none lets it go. Optional: pose.
func (h *Host) LookNodePose(object int, node string, optional ...Pose) {
	h.Emit("look.nodePose", withOptional(optional, object, node)...)
}

// LookNodeTurn is the message look.nodeTurn, which turns a node about its own axes,
// on top of what the clips do, as to aim a head.
func (h *Host) LookNodeTurn(object int, node string, pitch float64, roll float64, spin float64) {
	h.Emit("look.nodeTurn", object, node, pitch, roll, spin)
}

// LookNormals is the message look.normals, which overwrites vertices' normals.
// Those that are missing or zero are computed.
func (h *Host) LookNormals(mesh int, first int, xyz []float32) {
	h.Emit("look.normals", mesh, first, xyz)
}

// LookObjects is the message look.objects, which creates or moves many objects with
// one mesh, likewise.
func (h *Host) LookObjects(objects []int, mesh int, values []float32) {
	h.Emit("look.objects", objects, mesh, values)
}

// LookOpacity is the message look.opacity, which sets an object's opacity, from 0
// to 1.
func (h *Host) LookOpacity(object int, opacity float64) {
	h.Emit("look.opacity", object, opacity)
}

// LookOrbit is the message look.orbit, which lets the user orbit a point, starting
// from the camera's position. With [] the camera frames the whole scene, as it does
// at first.
func (h *Host) LookOrbit(point Vec3) {
	h.Emit("look.orbit", point)
}

// LookPacked is the message look.packed, which updates many objects from packed
// records, by a layout such as id:u16 x:i16*0.01 spin:u8*1.40625. With no id field
// they count up from first. Optional: first.
func (h *Host) LookPacked(layout string, records []byte, optional ...int) {
	h.Emit("look.packed", withOptional(optional, layout, records)...)
}

// LookParent is the message look.parent, which makes an object's pose relative to
// another's, or to the world again if the parent is left out. Scale is not passed
// on. Optional: parent.
func (h *Host) LookParent(object int, optional ...int) {
	h.Emit("look.parent", withOptional(optional, object)...)
}

// LookPlain is the message look.plain, which takes an object's own colour, texture
// and material away.
func (h *Host) LookPlain(object int) {
	h.Emit("look.plain", object)
}

// LookPlay is the message look.play, which plays a clip of an object's mesh, by its
// name or else its index, from its start. It blends from what was playing over fade
// seconds. Speed is 1 unless given, and 0 holds the pose. The ending is loop (the
// default) or stay. Optional: speed, fade, ending.
func (h *Host) LookPlay(object int, clip string, optional ...any) {
	h.Emit("look.play", withOptional(optional, object, clip)...)
}

// LookPlaySpeed is the message look.playSpeed, which changes the speed of that
// clip, from where it is. 0 pauses it.
func (h *Host) LookPlaySpeed(object int, speed float64) {
	h.Emit("look.playSpeed", object, speed)
}

// LookPointSize is the message look.pointSize, which sets the width of an object's
// points and lines, which is 2 at first.
func (h *Host) LookPointSize(object int, pixels float64) {
	h.Emit("look.pointSize", object, pixels)
}

// LookPoints is the message look.points, which draws every vertex of a mesh as a
// point (1), which makes a point cloud, or stops (0).
func (h *Host) LookPoints(mesh int, on int) {
	h.Emit("look.points", mesh, on)
}

// LookPoses is the message look.poses, which moves many objects. Each gets the same
// number of values: 3 for a position, 6 for a whole pose.
func (h *Host) LookPoses(objects []int, values []float32) {
	h.Emit("look.poses", objects, values)
}

// LookQuaternion is the message look.quaternion, which sets an object's three
// angles from a quaternion.
func (h *Host) LookQuaternion(object int, xyzw Quat) {
	h.Emit("look.quaternion", object, xyzw)
}

// LookScale is the message look.scale, which scales an object along its own axes.
// One factor serves for all three.
func (h *Host) LookScale(object int, factors Vec3) {
	h.Emit("look.scale", object, factors)
}

// LookSeek is the message look.seek, which moves to a time in the clip that an
// object plays.
func (h *Host) LookSeek(object int, seconds float64) {
	h.Emit("look.seek", object, seconds)
}

// LookShadow is the message look.shadow, which makes one directional light cast
// shadows, or none if it is left out. Optional: light.
func (h *Host) LookShadow(optional ...int) {
	h.Emit("look.shadow", withOptional(optional)...)
}

// LookSky is the message look.sky, which sets the background to one colour, or to a
// gradient of two or three. With none, it is the fog's colour again. Optional: top,
// horizon, bottom.
func (h *Host) LookSky(optional ...int) {
	h.Emit("look.sky", withOptional(optional)...)
}

// LookSmooth is the message look.smooth, which shows each later move gradually,
// over the time between the server's ticks: for one object, or if that is left out
// for the camera and every object without a time of its own. 0 turns it off.
// Optional: object.
func (h *Host) LookSmooth(seconds float64, optional ...int) {
	h.Emit("look.smooth", withOptional(optional, seconds)...)
}

// LookSpot is the message look.spot, which makes a point light a spot that shines
// along a direction. It fades out between inner and angle degrees from that; inner
// is three quarters of the angle unless given. An angle of 180 makes it shine all
// around again. Optional: inner.
func (h *Host) LookSpot(light int, direction Vec3, angle float64, optional ...float64) {
	h.Emit("look.spot", withOptional(optional, light, direction, angle)...)
}

// LookStop is the message look.stop, which ends an object's clips, and goes back to
// the file's own pose over fade seconds. Optional: fade.
func (h *Host) LookStop(object int, optional ...float64) {
	h.Emit("look.stop", withOptional(optional, object)...)
}

// LookTeleport is the message look.teleport, which moves an object with no
// smoothing.
func (h *Host) LookTeleport(object int, pose Pose) {
	h.Emit("look.teleport", object, pose)
}

// LookTexture is the message look.texture, which covers an object with a texture,
// which may arrive later.
func (h *Host) LookTexture(object int, texture int) {
	h.Emit("look.texture", object, texture)
}

// LookUvs is the message look.uvs, which overwrites vertices' texture coordinates.
// (0, 0) is a picture's bottom left corner.
func (h *Host) LookUvs(mesh int, first int, uv []float32) {
	h.Emit("look.uvs", mesh, first, uv)
}

// LookVelocity is the message look.velocity, which adds to an object's pose every
// second: up to three speeds, then three rates of turn. [] stops it.
func (h *Host) LookVelocity(object int, rates Pose) {
	h.Emit("look.velocity", object, rates)
}

// LookVisible is the message look.visible, which hides an object and its children
// (0), or shows them again (1).
func (h *Host) LookVisible(object int, visible int) {
	h.Emit("look.visible", object, visible)
}

// MeshPTS is the message meshPTS, which overwrites a mesh's vertices from the first
// one on, creating or growing it. A gap is zeros. Staged.
func (h *Host) MeshPTS(mesh int, first int, xyz []float32) {
	h.Emit("meshPTS", mesh, first, xyz)
}

// MeshTRI is the message meshTRI, which overwrites a mesh's triangles likewise.
// Each is drawn, from both sides, once its vertices exist. Staged.
func (h *Host) MeshTRI(mesh int, first int, indices []int) {
	h.Emit("meshTRI", mesh, first, indices)
}

// MeshVRML is the message meshVRML, which loads a VRML scene as one mesh. Staged.
func (h *Host) MeshVRML(url string, mesh int) {
	h.Emit("meshVRML", url, mesh)
}

// Mv is the message mv, which renumbers, replacing what had the new number. Objects
// keep the mesh number that they had. Staged.
func (h *Host) Mv(domain string, from int, to int) {
	h.Emit("mv", domain, from, to)
}

// Object is the message object, which creates or moves an object and binds its
// mesh, which may arrive later. A short pose leaves the other values alone. Staged.
func (h *Host) Object(object int, mesh int, pose Pose) {
	h.Emit("object", object, mesh, pose)
}

// ObjectDef is the message objectDef, which loads a mesh file, or one of std:cube,
// std:sphere, std:cylinder, std:cone, std:plane, std:grid and std:axes, which are
// of size 1. Staged.
func (h *Host) ObjectDef(url string, mesh int) {
	h.Emit("objectDef", url, mesh)
}

// Primary is the message primary, which follows a link: that server gets hello and
// the controls, and this one gets bye after its next next. The scene and the
// contacts stay.
func (h *Host) Primary(url string) {
	h.Emit("primary", url)
}

// Rm is the message rm, which removes a light, mesh, obj or tex, if it is there.
// Staged.
func (h *Host) Rm(domain string, id int) {
	h.Emit("rm", domain, id)
}

// SndFollow is the message snd.follow, which has a sound come from an object,
// wherever that goes.
func (h *Host) SndFollow(sound int, object int) {
	h.Emit("snd.follow", sound, object)
}

// SndFree is the message snd.free, which stops and removes a sound, if it is there.
func (h *Host) SndFree(sound int) {
	h.Emit("snd.free", sound)
}

// SndOverlap is the message snd.overlap, which plays a sound once more, on top of
// its other plays. The volume multiplies the sound's own, and a position is for
// this play alone. Optional: volume, position.
func (h *Host) SndOverlap(sound int, optional ...any) {
	h.Emit("snd.overlap", withOptional(optional, sound)...)
}

// SndPosition is the message snd.position, which has a sound come from a point in
// the world, as heard from the camera. With [] it has no place, as at first.
func (h *Host) SndPosition(sound int, position Vec3) {
	h.Emit("snd.position", sound, position)
}

// SndReach is the message snd.reach, which sets the distance within which a sound
// that has a place is at its full volume, 10 at first. At twice that it is at half.
func (h *Host) SndReach(sound int, distance float64) {
	h.Emit("snd.reach", sound, distance)
}

// SndVolume is the message snd.volume, which sets a sound's volume, from 0 to 16.
// It is 1 at first, which is the file's own level.
func (h *Host) SndVolume(sound int, volume float64) {
	h.Emit("snd.volume", sound, volume)
}

// Sndload is the message sndload, which loads a clip (kind 1: WAV, AU, AIFF, Ogg,
// FLAC or MP3) or a tracker song (kind 0: MOD, S3M, XM or IT).
func (h *Host) Sndload(url string, kind int, sound int) {
	h.Emit("sndload", url, kind, sound)
}

// Sndloop is the message sndloop, which plays a sound from the start, over and over
// with no gap.
func (h *Host) Sndloop(sound int) {
	h.Emit("sndloop", sound)
}

// Sndpause is the message sndpause, which pauses every play of a sound.
func (h *Host) Sndpause(sound int) {
	h.Emit("sndpause", sound)
}

// Sndplay is the message sndplay, which plays a sound once, from the start.
func (h *Host) Sndplay(sound int) {
	h.Emit("sndplay", sound)
}

// Sndres is the message sndres, which resumes a paused sound, looping if it was.
func (h *Host) Sndres(sound int) {
	h.Emit("sndres", sound)
}

// Sndstop is the message sndstop, which stops every play of a sound.
func (h *Host) Sndstop(sound int) {
	h.Emit("sndstop", sound)
}

// SystemMSG is the message systemMSG, which adds a system line to the message
// scroll.
func (h *Host) SystemMSG(text string) {
	h.Emit("systemMSG", text)
}

// Tclcmd is the message tclcmd, which runs one line of Tengo in that scope,
// likewise.
func (h *Host) Tclcmd(line string) {
	h.Emit("tclcmd", line)
}

// TextureSet is the message textureSet, which loads a PNG, JPEG, GIF, BMP, WebP,
// TGA or Radiance picture. Staged.
func (h *Host) TextureSet(url string, texture int) {
	h.Emit("textureSet", url, texture)
}

// withOptional appends the arguments that may be left out to the others.
func withOptional[T any](optional []T, args ...any) []any {
	for _, v := range optional {
		args = append(args, v)
	}
	return args
}
