package serve

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

// maxSlots bounds the messages that are kept about one thing, such as those for plugins, or what is
// drawn on a canvas. Past it, the older half of them goes.
const maxSlots = 1 << 16

// record keeps the latest message of each kind about each thing.
type record struct {
	specs   map[string]*client.Spec
	formats map[string]wire.Format
	things  map[thing]map[string]*entry
	serial  int
	base    string
}

// thing is what messages are about: an ID or a name in some space.
type thing struct{ space, name string }

type entry struct {
	thing
	message wire.Message
	serial  int
	// base is that of its URL, if it has one.
	base string
	// ends is when a tween has got there, by the scene's clock. It is 0 until that is known, and below 0 for never.
	ends float64
}

// made is the slot of the message that makes a thing. A later one takes its place in the order.
const made = ""

func newRecord(specs []client.Spec) *record {
	r := &record{specs: map[string]*client.Spec{}, formats: map[string]wire.Format{}, things: map[thing]map[string]*entry{}, base: rootBase}
	for i, spec := range specs {
		r.specs[spec.Name] = &specs[i]
		r.formats[spec.Name], _ = wire.ParseFormat(spec.Format) // the client has checked it
	}
	return r
}

func (r *record) put(t thing, slot string, m wire.Message) {
	if r.things[t] == nil {
		r.things[t] = map[string]*entry{}
	}
	slots := r.things[t]
	r.serial++
	e := &entry{thing: t, message: wire.Clone(m), serial: r.serial, base: r.base}
	if old := slots[slot]; old != nil && slot == made {
		e.serial = old.serial
	}
	limit := maxSlots
	if t.space == "code" {
		limit = 2000
	}
	if slots[slot] = e; len(slots) > limit {
		middle := sorted(slices.Collect(maps.Values(slots)))[limit/2].serial
		maps.DeleteFunc(slots, func(slot string, e *entry) bool { return slot != made && e.serial < middle })
	}
}

func sorted(entries []*entry) []*entry {
	slices.SortFunc(entries, func(a, b *entry) int { return cmp.Or(a.serial-b.serial, cmp.Compare(a.name, b.name)) })
	return entries
}

// drop forgets the things in some spaces.
func (r *record) drop(spaces ...string) {
	maps.DeleteFunc(r.things, func(t thing, _ map[string]*entry) bool { return slices.Contains(spaces, t.space) })
}

// replace forgets a thing, and makes it anew.
func (r *record) replace(t thing, m wire.Message) {
	maps.DeleteFunc(r.things[t], func(slot string, _ *entry) bool { return slot != made })
	r.put(t, made, m)
}

// add notes a message, and reports whether the state's own scene must have it.
func (r *record) add(m wire.Message) (forScene bool) {
	name, spec := m.Name(), r.specs[m.Name()]
	if spec == nil || name == "tclcmd" { // for code, in which the first argument is taken to say what it is about
		key := m.Text(0)
		if m.Len() < 2 && spec == nil {
			key = ""
		}
		r.put(thing{"code", ""}, name+" "+key, m)
		return false
	}
	if format := r.formats[name]; format.Conform(m) != nil {
		return false
	}
	first, _, _ := strings.Cut(spec.Args, " ")
	at := func(space string, i int) thing { return thing{space, m.Text(i)} }
	switch {
	case r.addAsset(m, first):
		return name == "rm" || name == "cp" || name == "mv"
	case name == "client.reset":
		r.drop("mesh", "tex", "shader", "obj", "light", "look", "hud", "fx", "style")
		return true
	case strings.HasPrefix(name, "hud."):
		r.addHUD(m)
	case isTween(spec) && name != "fx.stopObject":
		r.put(cmp.Or(map[string]thing{"object": at("obj", 0), "light": at("light", 0)}[first], thing{"camera", ""}), name, m)
		return true
	case name == "fx.stopObject":
		delete(r.things, at("obj", 0))
		return true
	case name == "fx.trail":
		r.put(at("obj", 0), name+" "+m.Text(1), m)
	case name == "fx.stop" && m.Len() == 0:
		r.drop("fx", "obj", "light", "camera")
	case name == "fx.stop":
		delete(r.things, at("fx", 0))
	case name == "fx.emitter":
		r.put(at("fx", 0), made, m)
	case name == "fx.aim" || name == "fx.pause":
		r.put(at("fx", 0), name, m)
	case name == "fx.style":
		r.replace(at("style", 0), m)
	case name == "fx.set":
		r.put(at("style", 0), m.Text(1), m)
	case name == "controlDef":
		r.put(at("control", 0), made, m)
	case name == "client.bind":
		r.put(at("control", 0), name, m)
	case name == "loadPlugin" || name == "loadJar":
		r.put(at("plugin", 1), made, m)
	case name == "loadScript" || name == "contact":
		r.put(at(name, 0), made, m)
	case name == "decontact":
		r.drop("contact")
	case name == "primary":
		r.put(thing{name, ""}, name, m)
	case name == "config":
		r.addConfig(m)
	case slices.Contains([]string{"look.orbit", "look.fly", "look.follow", "look.firstPerson", "look.fixed"}, name):
		r.replace(thing{"look", "rig"}, m)
	case name == "look.aim":
		r.put(thing{"look", "rig"}, name, m)
	case slices.Contains(settings, name):
		r.put(thing{"look", ""}, name, m)
	default:
		return isStaged(spec) // and the rest, such as chat and bursts, pass
	}
	return false
}

// settings are the messages of which only the latest counts.
var settings = strings.Fields(`fog look.sky look.shadow look.environment look.bloom look.vignette look.fov look.up fx.sky fx.screen fx.fadeScreen fx.preview`)

func (r *record) addConfig(m wire.Message) {
	key, value, _ := strings.Cut(m.Text(0), "=")
	if key != "base" {
		r.put(thing{"config", key}, made, m)
	} else if ref, err := url.Parse(value); err == nil {
		base, _ := url.Parse(r.base) // it came of this
		if r.base = base.ResolveReference(ref).String(); strings.HasPrefix(value, "/") {
			r.base = value
		}
	}
}

func (r *record) addHUD(m wire.Message) {
	t := thing{"hud", m.Text(0)}
	switch kind := strings.TrimPrefix(m.Name(), "hud."); kind {
	case "focus":
	case "clear":
		r.drop("hud")
	case "remove":
		delete(r.things, t)
	case "pick":
		r.put(thing{"look", ""}, m.Name(), m)
	case "mouse", "clips":
		r.put(thing{"hud", ""}, kind, m)
	case "value", "place", "color", "size", "visible", "parent", "modal", "occlude", "line", "polygon", "rect", "write", "blit":
		if r.specs[m.Name()].Flags&client.Staged != 0 {
			kind = fmt.Sprint("shape ", r.serial)
		}
		if r.things[t] != nil {
			r.put(t, kind, m)
		}
	default:
		maps.DeleteFunc(r.things[t], func(slot string, _ *entry) bool { return slot == "value" || strings.HasPrefix(slot, "shape ") })
		r.put(t, made, m)
	}
}

// assetMakers has the space of what each message makes, and which argument is its ID.
var assetMakers = map[string]struct {
	space string
	id    int
}{
	"objectDef": {"mesh", 1}, "meshVRML": {"mesh", 1}, "look.text": {"mesh", 0}, "fx.shader": {"shader", 1},
	"textureSet": {"tex", 1}, "look.pixels": {"tex", 0}, "fx.paint": {"tex", 0}, "sndload": {"sound", 2}, "snd.stream": {"sound", 0},
}

// addAsset notes a message about a texture, a shader, a sound or a mesh from a file, and reports whether it was one.
func (r *record) addAsset(m wire.Message, firstArg string) bool {
	name := m.Name()
	t := thing{map[string]string{"texture": "tex"}[firstArg], m.Text(0)}
	t.space = cmp.Or(t.space, firstArg)
	switch maker, makes := assetMakers[name]; {
	case name == "fx.shader":
		r.put(thing{"shader", m.Text(1)}, made, m) // which keeps its uniforms
	case makes:
		r.replace(thing{maker.space, m.Text(maker.id)}, m)
	case name == "rm":
		delete(r.things, thing{m.Text(0), m.Text(1)})
	case name == "cp" || name == "mv":
		r.transfer(thing{m.Text(0), m.Text(1)}, thing{m.Text(0), m.Text(2)}, name == "mv")
	case t.space == "mesh" && r.things[t] != nil:
		r.put(t, fmt.Sprint(name, m.Int(1)*min(1, m.Len()-2), len(m.Floats(2))), m)
	case name == "look.patch":
		r.put(t, fmt.Sprint(m.Int(1), m.Int(2), m.Int(3), m.Int(4)), m)
	case name == "fx.uniform" || name == "fx.channel":
		r.put(t, name+m.Text(1), m)
	case name == "snd.free":
		delete(r.things, t)
	case name == "sndplay" || name == "sndstop":
		delete(r.things[t], "sndloop")
		delete(r.things[t], "sndpause")
	case name == "sndres":
		delete(r.things[t], "sndpause")
	case t.space == "sound" && name != "snd.overlap" && name != "snd.write" && r.things[t] != nil:
		r.put(t, name, m)
	default:
		return false
	}
	return true
}

// transfer copies or moves the messages about an asset to another ID.
func (r *record) transfer(from, to thing, move bool) {
	if from == to {
		return
	}
	entries := r.things[from]
	if delete(r.things, to); move {
		delete(r.things, from)
	}
	if from.space == "obj" || from.space == "light" || entries == nil {
		return
	}
	r.things[to] = map[string]*entry{}
	for slot, e := range entries {
		values := make([]any, e.message.Len())
		for i := range values {
			values[i] = e.message.Value(i)
		}
		values[assetMakers[e.message.Name()].id], _ = strconv.Atoi(to.name) // it was an integer
		r.things[to][slot] = &entry{thing: to, message: wire.Must(e.message.Name(), values...), serial: e.serial, base: e.base}
	}
}

// prune forgets the tweens that have ended, and what was about objects that are gone.
func (r *record) prune(s *scene.Scene) {
	for t, slots := range r.things {
		if t.space != "obj" && t.space != "light" && t.space != "camera" {
			continue
		}
		maps.DeleteFunc(slots, func(_ string, e *entry) bool {
			m, args := e.message, strings.Fields(r.specs[e.message.Name()].Args)
			if ending := m.Text(len(args) - 1); ending == "loop" || ending == "pingpong" || m.Name() == "fx.trail" {
				e.ends = -1
			} else if e.ends == 0 {
				e.ends = s.Time + m.Float(slices.Index(args, "seconds"))
			}
			return e.ends >= 0 && e.ends < s.Time || t.space == "obj" && s.Objects.Get(m.Int(0)) == nil || t.space == "light" && s.Lights.Get(m.Int(0)) == nil
		})
		if len(slots) == 0 {
			delete(r.things, t)
		}
	}
}

func isAsset(t thing) bool { return t.space == "mesh" || t.space == "tex" || t.space == "shader" }

func (r *record) sendAssets(to server.Dest) { r.send(to, isAsset) }

func (r *record) sendRest(to server.Dest) { r.send(to, func(t thing) bool { return !isAsset(t) }) }

func (r *record) send(to server.Dest, chosen func(thing) bool) {
	var entries []*entry
	for t, slots := range r.things {
		if chosen(t) {
			entries = slices.AppendSeq(entries, maps.Values(slots))
		}
	}
	base := ""
	for _, e := range sorted(entries) {
		if spec := r.specs[e.message.Name()]; spec != nil && strings.Contains(spec.Args, "url") && e.base != cmp.Or(base, r.base) {
			base = e.base
			to.Config("base=" + base)
		}
		to.Send(e.message.Name(), e.message)
	}
	if base != "" && base != r.base {
		to.Config("base=" + r.base)
	}
}
