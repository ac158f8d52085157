package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/moby/sys/atomicwriter"

	"github.com/zstar-go/zstar/examples/game/internal/art"
)

// bag is what a player keeps from visit to visit.
type bag struct {
	Gems        [len(art.Kinds)]int
	Found, Tags int
	// Color is that of the gem which they wear, or 0.
	Color int
}

// bags is the file that has each player's bag, by their identity.
type bags struct {
	Version int
	Of      map[string]bag
	path    string
}

func (b *bags) open(path string) error {
	*b = bags{1, map[string]bag{}, path}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil && (json.Unmarshal(data, b) != nil || b.Version != 1 || b.Of == nil) {
		err = fmt.Errorf("%s is not a file of bags in version 1", path)
	}
	return err
}

// keep shows a player's score, and saves their bag.
func (g *game) keep(p *player) {
	p.client.HudText("score", fmt.Sprintf("%s · gems %d · tags %d · I opens your bag", p.name, p.bag.Found, p.bag.Tags))
	if who := p.client.Identity(); who != "" && g.bags.Of[who] != p.bag {
		g.bags.Of[who] = p.bag
		data, _ := json.Marshal(g.bags) // which has only plain values
		if err := atomicwriter.WriteFile(g.bags.path, data, 0o600); err != nil {
			log.Print(err)
		}
	}
}

func (p *player) showBag() {
	c := p.client
	c.HudGroup("bag", 1)
	c.HudPlace("bag", "center")
	c.HudTitle("bag.title", "Your bag")
	c.HudGroup("bag.gems", 4)
	c.HudText("bag.hint", "Choose a gem to wear its colour. Esc closes this.")
	for _, name := range []string{"bag.title", "bag.gems", "bag.hint"} {
		c.HudParent(name, "bag")
	}
	for kind, count := range p.bag.Gems {
		name := art.Kinds[kind].Name
		c.HudImageButton(name, art.FirstIcon+kind, strconv.Itoa(count))
		c.HudSize(name, 72)
		c.HudParent(name, "bag.gems")
	}
	c.HudModal("bag", 1)
	c.HudVisible("bag", 1)
}

func (g *game) wear(p *player, name string) {
	for kind, count := range p.bag.Gems {
		if art.Kinds[kind].Name == name && count > 0 {
			p.bag.Color = art.Kinds[kind].Color
			g.All.LookColor(p.object, p.bag.Color)
			p.client.HudVisible("bag", 0)
			g.keep(p)
		}
	}
}
