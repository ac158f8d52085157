package base

import (
	"fmt"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
	"github.com/zstar-go/zstar/runtime/scene/stage"
)

var idHandlers = []client.Handler{
	{Func: remove, Spec: client.Spec{
		Name: "rm", Format: "si", Args: "domain id",
		Help: "removes a `light`, `mesh`, `obj` or `tex`, if it is there. Staged.",
	}},
	{Func: func(c *client.Call) error { return transfer(c, false) }, Spec: client.Spec{
		Name: "cp", Format: "sii", Args: "domain from to",
		Help: "makes an independent copy. Staged.",
	}},
	{Func: func(c *client.Call) error { return transfer(c, true) }, Spec: client.Spec{
		Name: "mv", Format: "sii", Args: "domain from to",
		Help: "renumbers, replacing what had the new number. Objects keep the mesh number that they had. Staged.",
	}},
}

// domain is one ID space. Only remove is called for an ID that is absent.
type domain struct {
	noun   string
	key    func(id int) stage.Key // nil if nothing in it is loaded
	has    func(s *scene.Scene, id int) bool
	remove func(s *scene.Scene, id int)
	copy   func(s *scene.Scene, from, to int) error
	move   func(s *scene.Scene, from, to int) error
}

var domains = map[string]*domain{
	"obj": {
		noun:   "object",
		has:    func(s *scene.Scene, id int) bool { return s.Objects.Get(id) != nil },
		remove: (*scene.Scene).RemoveObject,
		copy:   (*scene.Scene).CopyObject,
		move:   (*scene.Scene).RenumberObject,
	},
	"light": {
		noun:   "light",
		has:    func(s *scene.Scene, id int) bool { return s.Lights.Get(id) != nil },
		remove: func(s *scene.Scene, id int) { s.Lights.Delete(id) },
		copy:   func(s *scene.Scene, from, to int) error { return s.PutLight(to, *s.Lights.Get(from)) },
		move: func(s *scene.Scene, from, to int) error {
			l := *s.Lights.Get(from)
			s.Lights.Delete(from)
			return s.PutLight(to, l)
		},
	},
	"mesh": {
		noun: "mesh", key: arg.MeshKey,
		has:    func(s *scene.Scene, id int) bool { return s.Mesh(id) != nil },
		remove: (*scene.Scene).RemoveMesh,
		copy:   func(s *scene.Scene, from, to int) error { return s.CopyMesh(s.Mesh(from), to) },
		move: func(s *scene.Scene, from, to int) error {
			m := s.Mesh(from)
			s.RemoveMesh(from)
			return s.PutMesh(to, m)
		},
	},
	"tex": {
		noun: "texture", key: arg.TextureKey,
		has:    func(s *scene.Scene, id int) bool { return s.Texture(id) != nil },
		remove: (*scene.Scene).RemoveTexture,
		copy:   func(s *scene.Scene, from, to int) error { return s.PutTexture(to, s.Texture(from)) },
		move: func(s *scene.Scene, from, to int) error {
			t := s.Texture(from)
			s.RemoveTexture(from)
			return s.PutTexture(to, t)
		},
	},
}

func readDomain(c *client.Call) (*domain, error) {
	d := domains[c.Text(0)]
	if d == nil {
		return nil, fmt.Errorf("the domain must be light, mesh, obj or tex, not %q", client.Abbreviate(c.Text(0)))
	}
	return d, nil
}

func (d *domain) keys(ids ...int) (keys []stage.Key) {
	if d.key != nil {
		for _, id := range ids {
			keys = append(keys, d.key(id))
		}
	}
	return keys
}

func remove(c *client.Call) error {
	d, err := readDomain(c)
	if err != nil {
		return err
	}
	id := c.Int(1)
	return c.Stage(func(s *scene.Scene) error {
		d.remove(s, id)
		return nil
	}, d.keys(id)...)
}

func transfer(c *client.Call, renumber bool) error {
	d, err := readDomain(c)
	if err != nil {
		return err
	}
	from, to := c.Int(1), c.Int(2)
	if err := c.CheckID(to); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		switch {
		case !d.has(s, from):
			return fmt.Errorf("there is no %s %d", d.noun, from)
		case from == to:
			return nil
		case renumber:
			return d.move(s, from, to)
		}
		return d.copy(s, from, to)
	}, d.keys(from, to)...)
}
