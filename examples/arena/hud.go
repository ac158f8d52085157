package arena

import (
	"fmt"
	"math"
	"strings"

	"github.com/zstar-go/zstar/examples/arena/internal/art"
	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
)

const help = "W A S D or arrows: move   Mouse: aim   Click or Ctrl: fire\nSpace: jump, and again for the jets   Tab or right click: lamp"

// hud is what a session's screen shows over the world.
type hud struct {
	// shown has the last content of each element, so that only changes are sent.
	shown         map[string]any
	title, detail string
	// These are the seconds for which the title shows, and the crosshair is red.
	bannerLeft, hitLeft float64
}

func (h *hud) banner(title, detail string, seconds float64) {
	h.title, h.detail, h.bannerLeft = title, detail, seconds
}

// hit tells a player that their rocket has hurt someone.
func (s *session) hit() {
	if s.hitLeft <= 0 {
		s.client.SndOverlap(int(sounds.Hit))
	}
	s.hitLeft = 0.25
}

// report is a line of news, and the tick until which it shows.
type report struct {
	text  string
	until int
}

func (g *game) report(text string) {
	const lines, seconds = 3, 5
	g.news = append(g.news[max(0, len(g.news)+1-lines):], report{text, g.tick + seconds*actors.TickRate})
}

func rankName(i int) string { return fmt.Sprint("rank", i) }

// layOut makes every element, empty.
func (s *session) layOut() {
	c := s.client
	s.shown = map[string]any{}
	c.HudImage("crosshair", crosshairTexture)
	c.HudPlace("crosshair", "center")
	c.HudSize("crosshair", 26)
	c.HudBar("health", 1)
	c.HudPlace("health", "bottomRight")
	c.HudSize("health", 14, 250)
	place := func(name, anchor string, size float64) {
		c.HudPlace(name, anchor)
		c.HudSize(name, size)
	}
	c.HudText("status", "")
	place("status", "bottomRight", 14)
	c.HudText("news", "")
	place("news", "topLeft", 12)
	c.HudTitle("clock", "")
	place("clock", "topRight", 22)
	for i := range seats {
		c.HudText(rankName(i), "")
		place(rankName(i), "topRight", 13)
	}
	c.HudTitle("title", "")
	c.HudText("detail", "")
	for name, size := range map[string]float64{"title": 24, "detail": 14} {
		c.HudPlace(name, "top", 0, 34)
		c.HudSize(name, size)
	}
}

// changed notes an element's content, and reports whether it is new.
func (h *hud) changed(name string, content any) bool {
	old := h.shown[name]
	h.shown[name] = content
	return old != content
}

func (s *session) text(name, text string) {
	if s.changed(name, text) {
		s.client.HudText(name, text)
	}
}

func (s *session) heading(name, text string) {
	if s.changed(name, text) {
		s.client.HudTitle(name, text)
	}
}

func (s *session) tint(name string, color int) {
	if s.changed(name+" colour", color) {
		s.client.HudColor(name, color)
	}
}

func (g *game) updateHUD(s *session) {
	s.statusBar()
	var news []string
	for _, r := range g.news {
		if g.tick < r.until {
			news = append(news, r.text)
		}
	}
	s.text("news", strings.Join(news, "\n"))
	left := int(math.Ceil(max(0, roundTime-g.clock)))
	s.heading("clock", fmt.Sprintf("%d:%02d", left/60, left%60))
	ranks := g.ranking()
	for i := range seats {
		line := ""
		if i < len(ranks) {
			if line = fmt.Sprintf("%s   %d", ranks[i].name, ranks[i].score); ranks[i] == s.player {
				line = "►  " + line
			}
			s.tint(rankName(i), seats[ranks[i].seat].color)
		}
		s.text(rankName(i), line)
	}
	s.bannerLeft, s.hitLeft = s.bannerLeft-dt, s.hitLeft-dt
	switch {
	case !s.began && (s.bannerLeft <= 0 || s.detail == help):
		s.banner("Wreck the most robots", help, 2)
	case s.bannerLeft <= 0:
		s.banner("", "", 0)
	}
	s.heading("title", s.title)
	s.text("detail", s.detail)
	s.tint("crosshair", art.Mix(0xffffff, 0xff3020, float64(bit(s.hitLeft > 0, 1))))
}

func (s *session) statusBar() {
	p := s.player
	if health := math.Ceil(p.health); s.changed("health", health) {
		s.client.HudBar("health", health/fullHealth, fmt.Sprintf("%s   %v", p.name, health))
		s.tint("health", art.Mix(0xe8433a, 0x2fb86a, health/50-0.5))
	}
	weapon, lamp := p.weapon.name, "off"
	if p.weapon != launcher {
		weapon += fmt.Sprint(" × ", p.ammo)
	}
	if p.lamp {
		lamp = "on"
	}
	s.text("status", fmt.Sprintf("%s   ·   Lamp %s   ·   Score %d", weapon, lamp, p.score))
}
