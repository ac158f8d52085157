package fx

import (
	"cmp"
	"math"
)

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
		s := cmp.Or(e.styleOf(m.server, m.style), plainStyle)
		d := entry{"style": m.style, "position": m.point, "color": s.color, "rate": cmp.Or(m.rate, s.rate), "speed": cmp.Or(m.speed, s.speed), "size": cmp.Or(m.size, s.size)}
		if m.color.Set {
			d["color"] = m.color.ID
		}
		if m.paused {
			d["paused"] = true
		}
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
	all := entry{"tweens": tweens, "emitters": emitters, "particles": e.alive(), "shake": e.shake.level(e.now), "flash": flash}
	if opacity := e.fade.opacity(e.now); opacity > 0 {
		all["fade"] = entry{"color": e.fade.color, "opacity": opacity}
	}
	return all
}
