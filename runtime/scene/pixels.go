package scene

import (
	"fmt"
	"image"
	"slices"
)

// NewPaintedTexture returns a texture that a shader draws.
func NewPaintedTexture(shader int, size image.Point) *Texture {
	return &Texture{Image: &image.NRGBA{Rect: image.Rectangle{Max: size}}, Painter: To(shader)}
}

// Dynamic reports whether the texture can change. Its pixels must then only be read with the scene.
func (t *Texture) Dynamic() bool { return t.editable || t.Painter.Set }

// TakeDirty returns the part that has been written to since the last call.
func (t *Texture) TakeDirty() (part image.Rectangle) {
	part, t.dirty = t.dirty, image.Rectangle{}
	return part
}

func (s *Scene) copyTexture(from, to int) error {
	t := s.Texture(from)
	// The limit is checked with the original, before the copy takes memory.
	if err := s.PutTexture(to, t); err != nil || !t.Dynamic() {
		return err
	}
	s.Textures.Put(to, t.clone())
	return nil
}

func (t *Texture) clone() *Texture {
	img := *t.Image
	img.Pix = slices.Clone(img.Pix)
	return &Texture{Image: &img, Translucent: t.Translucent, Painter: t.Painter, editable: !t.Painter.Set}
}

// SetPixels replaces a texture. The pixels have one, three or four bytes each, top row first.
func (s *Scene) SetPixels(id int, size image.Point, pixels []byte) error {
	all := image.Rectangle{Max: size}
	if t := s.Texture(id); t == nil || !t.editable || t.Image.Rect != all {
		t = &Texture{Image: &image.NRGBA{Rect: all}, editable: true}
		if err := s.PutTexture(id, t); err != nil {
			return err
		}
		t.Image = image.NewNRGBA(all)
	}
	return s.WritePixels(id, all, pixels)
}

// WritePixels overwrites a part of a texture, with pixels as for SetPixels.
func (s *Scene) WritePixels(id int, part image.Rectangle, pixels []byte) error {
	t := s.Texture(id)
	switch {
	case t == nil:
		return fmt.Errorf("there is no texture %d", id)
	case t.Painter.Set:
		return fmt.Errorf("texture %d is painted by a shader", id)
	case !part.In(t.Image.Rect):
		return fmt.Errorf("the part does not lie within texture %d, which is %d by %d", id, t.Image.Rect.Dx(), t.Image.Rect.Dy())
	case !t.editable:
		t = t.clone() // other IDs may share it
		if err := s.PutTexture(id, t); err != nil {
			return err
		}
	}
	width, alpha := part.Dx(), byte(0xff)
	channels := len(pixels) / (width * part.Dy())
	for y := range part.Dy() {
		from, to := pixels[y*width*channels:][:width*channels], t.Image.Pix[t.Image.PixOffset(part.Min.X, part.Min.Y+y):][:4*width]
		for x := range width {
			pixel := (*[4]byte)(to[4*x:])
			switch channels {
			case 1:
				*pixel = [4]byte{from[x], from[x], from[x], 0xff}
			case 3:
				*pixel = [4]byte{from[3*x], from[3*x+1], from[3*x+2], 0xff}
			default:
				*pixel = [4]byte(from[4*x:])
				alpha &= pixel[3]
			}
		}
	}
	t.Translucent, t.dirty = alpha != 0xff || t.Translucent && part != t.Image.Rect, t.dirty.Union(part)
	return nil
}
