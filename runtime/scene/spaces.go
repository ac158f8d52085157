package scene

// Space is one kind of ID. A new kind needs its table in the Scene, and a row in Spaces.
type Space struct {
	// Domain names it in messages, and Noun in errors.
	Domain, Noun string
	// Loaded is true if its content can come from a file, which changes to it must then wait for.
	Loaded bool
	// Remove does nothing for an ID that is absent. Copy and Move need from to be there.
	Remove     func(s *Scene, id int)
	Copy, Move func(s *Scene, from, to int) error

	table func(*Scene) idTable
}

// idTable is what the Tables have in common.
type idTable interface {
	has(id int) bool
	setWriter(Owner)
	filterOwned(chosen func(id int, owner Owner) bool) []int
}

// Has reports whether an ID is in use.
func (sp *Space) Has(s *Scene, id int) bool { return sp.table(s).has(id) }

// Spaces lists the kinds of ID, in the order of their domains.
var Spaces = []*Space{
	{
		Domain: "light", Noun: "light",
		table:  func(s *Scene) idTable { return &s.Lights },
		Remove: func(s *Scene, id int) { s.Lights.Delete(id) },
		Copy:   func(s *Scene, from, to int) error { return s.PutLight(to, *s.Lights.Get(from)) },
		Move: func(s *Scene, from, to int) error {
			l := *s.Lights.Get(from)
			s.Lights.Delete(from)
			return s.PutLight(to, l)
		},
	},
	{
		Domain: "mesh", Noun: "mesh", Loaded: true,
		table:  func(s *Scene) idTable { return &s.Meshes },
		Remove: (*Scene).RemoveMesh,
		Copy:   func(s *Scene, from, to int) error { return s.CopyMesh(s.Mesh(from), to) },
		Move: func(s *Scene, from, to int) error {
			m := s.Mesh(from)
			s.RemoveMesh(from)
			return s.PutMesh(to, m)
		},
	},
	{
		Domain: "obj", Noun: "object",
		table:  func(s *Scene) idTable { return &s.Objects },
		Remove: (*Scene).RemoveObject, Copy: (*Scene).CopyObject, Move: (*Scene).RenumberObject,
	},
	{
		Domain: "shader", Noun: "shader", Loaded: true,
		table:  func(s *Scene) idTable { return &s.Shaders },
		Remove: (*Scene).removeShader,
		Copy:   func(s *Scene, from, to int) error { return s.putShader(to, *s.Shaders.Get(from)) },
		Move: func(s *Scene, from, to int) error {
			sh := *s.Shaders.Get(from)
			s.removeShader(from)
			return s.putShader(to, sh)
		},
	},
	{
		Domain: "tex", Noun: "texture", Loaded: true,
		table:  func(s *Scene) idTable { return &s.Textures },
		Remove: (*Scene).RemoveTexture,
		Copy:   (*Scene).copyTexture,
		Move: func(s *Scene, from, to int) error {
			t := s.Texture(from)
			s.RemoveTexture(from)
			return s.PutTexture(to, t)
		},
	},
}

// RemoveIf removes what has a chosen ID from every ID space.
func (s *Scene) RemoveIf(chosen func(id int) bool) {
	s.removeIf(func(id int, _ Owner) bool { return chosen(id) })
}

func (s *Scene) removeIf(chosen func(id int, owner Owner) bool) {
	for _, space := range Spaces {
		for _, id := range space.table(s).filterOwned(chosen) {
			space.Remove(s, id)
		}
	}
}

func (s *Scene) setWriter(owner Owner) {
	for _, space := range Spaces {
		space.table(s).setWriter(owner)
	}
}
