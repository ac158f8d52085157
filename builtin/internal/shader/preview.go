package shader

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/format/shape"
	"github.com/zstar-go/zstar/runtime/scene"
)

// preview shows a shader in the way that suits its functions, now and after each reload.
func (l *loader) preview(c *client.Call) error {
	id := c.Int(0)
	if err := c.CheckID(id); err != nil {
		return err
	}
	return c.Stage(func(s *scene.Scene) error {
		if f := l.files[id]; f != nil {
			f.previewed = true
		}
		return show(s, id)
	}, key(id))
}

// show puts an image on the screen, a cube map in the sky, and a surface on a sphere that has the shader's ID.
func show(s *scene.Scene, id int) error {
	sh := s.Shader(scene.To(id))
	if sh == nil {
		return nil
	}
	s.Screen, s.SkyShader = nil, scene.Ref{ID: id, Set: sh.Program.Sky != nil}
	s.RemoveObject(id)
	switch p := sh.Program; {
	case p.Vertex != nil || p.Surface != nil:
		if err := s.PutMesh(id, shape.Sphere(0.5)); err != nil {
			return err
		}
		if err := s.Place(id, id, nil); err != nil {
			return err
		}
		o := s.Objects.Edit(id)
		o.Shader, o.Shaded = int32(id), true
	case p.Sky == nil:
		s.Screen = &[]int32{int32(id)}
	}
	return nil
}
