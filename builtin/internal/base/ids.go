package base

import (
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

var idHandlers = []client.Handler{
	{Func: remove, Spec: client.Spec{
		Name: "rm", Format: "si", Args: "domain id", Flags: client.Staged,
		Help: "removes a " + domains("`") + ", if it is there.",
	}},
	{Func: func(c *client.Call) error { return transfer(c, false) }, Spec: client.Spec{
		Name: "cp", Format: "sii", Args: "domain from to", Flags: client.Staged,
		Help: "makes an independent copy.",
	}},
	{Func: func(c *client.Call) error { return transfer(c, true) }, Spec: client.Spec{
		Name: "mv", Format: "sii", Args: "domain from to", Flags: client.Staged,
		Help: "renumbers, replacing what had the new number. Objects keep the mesh number that they had.",
	}},
}

// domains lists the ID spaces in words, each between quotes.
func domains(quote string) string {
	var names []string
	for _, space := range scene.Spaces {
		names = append(names, quote+space.Domain+quote)
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

func readSpace(c *client.Call) (*scene.Space, error) {
	for _, space := range scene.Spaces {
		if string(c.Bytes(0)) == space.Domain {
			return space, nil
		}
	}
	return nil, fmt.Errorf("the domain must be %s, not %q", domains(""), client.Abbreviate(c.Text(0)))
}

// loadKeys returns the keys by which a change to some IDs waits for their loads.
func loadKeys(space *scene.Space, ids ...int) (keys []stage.Key) {
	if space.Loaded {
		for _, id := range ids {
			keys = append(keys, stage.Key{Space: space.Domain, ID: id})
		}
	}
	return keys
}

func remove(c *client.Call) error {
	space, err := readSpace(c)
	if err != nil {
		return err
	}
	id := c.Int(1)
	return c.Stage(func(s *scene.Scene) error {
		space.Remove(s, id)
		return nil
	}, loadKeys(space, id)...)
}

func transfer(c *client.Call, renumber bool) error {
	space, err := readSpace(c)
	if err != nil {
		return err
	}
	from, to := c.Int(1), c.Int(2)
	if err := c.CheckID(to); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		switch {
		case !space.Has(s, from):
			return fmt.Errorf("there is no %s %d", space.Noun, from)
		case from == to:
			return nil
		case renumber:
			return space.Move(s, from, to)
		}
		return space.Copy(s, from, to)
	}, loadKeys(space, from, to)...)
}
