package fx

import "math"

type entry = map[string]any

func (e *effects) dump() entry {
	tweens, emitters := []entry{}, []entry{}
	for i, p := range properties {
		for _, id := range e.tweens[i].IDs() {
			t := e.tweens[i].Get(id)
			tweens = append(tweens, entry{
				p.of: id, "property": p.name, "to": t.to[:t.n], "seconds": t.seconds,
				"elapsed": math.Round((e.now-t.start)*1e6) / 1e6, "easing": t.easing, "ending": t.ending,
			})
		}
	}
	for _, m := range e.emitters {
		d := entry{"style": m.style, "position": m.point, "color": m.color, "rate": m.rate, "speed": m.speed, "size": m.size}
		if m.object.Set {
			d["object"] = m.object.ID
		} else {
			d["name"] = m.name
		}
		emitters = append(emitters, d)
	}
	var flash entry
	if level := e.flash.level(e.now); level > 0 {
		flash = entry{"color": e.flash.color, "opacity": level}
	}
	return entry{"tweens": tweens, "emitters": emitters, "particles": len(e.particles), "shake": e.shake.level(e.now), "flash": flash}
}
