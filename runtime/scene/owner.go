package scene

// Owner tells apart those who change a scene. 0 is nobody.
type Owner int32

// Source says who made a change: a server at one of its lines, or some of its code.
type Source struct {
	Owner Owner
	// Author is 0 for the server itself.
	Author, Line int32
}

// setting is one of the Settings, which belongs to whoever changed it last.
type setting struct {
	differs func(a, b *Settings) bool
	reset   func(*Settings)
}

func plainSetting[T comparable](of func(*Settings) *T) setting {
	return setting{func(a, b *Settings) bool { return *of(a) != *of(b) }, func(s *Settings) { *of(s) = *new(T) }}
}

var ownedSettings = [...]setting{
	{func(a, b *Settings) bool { return a.Camera != b.Camera }, func(s *Settings) { s.Camera = Camera{Epoch: s.Camera.Epoch + 1} }},
	plainSetting(func(s *Settings) **Fog { return &s.Fog }),
	plainSetting(func(s *Settings) **Sky { return &s.Sky }),
	plainSetting(func(s *Settings) **Environment { return &s.Environment }),
	plainSetting(func(s *Settings) *Ref { return &s.Shadow }),
	plainSetting(func(s *Settings) *float32 { return &s.Smoothing }),
	plainSetting(func(s *Settings) *Ref { return &s.SkyShader }),
	plainSetting(func(s *Settings) **[]int32 { return &s.Screen }),
	plainSetting(func(s *Settings) *bool { return &s.ZUp }),
	plainSetting(func(s *Settings) *float32 { return &s.Bloom }),
	plainSetting(func(s *Settings) *float32 { return &s.Vignette }),
}

// ChangeAs runs change, and notes that what it makes, places or sets is an owner's.
func (s *Scene) ChangeAs(owner Owner, change func()) {
	outer, before := s.Objects.writer, s.Settings
	s.setWriter(owner)
	s.commits++
	defer func(by Source) { s.By = by }(s.By)
	s.By = Source{Owner: owner}
	change()
	if s.setWriter(outer); s.Settings != before {
		s.noteOwner(owner, before)
	}
}

func (s *Scene) noteOwner(owner Owner, before Settings) {
	for i, setting := range ownedSettings {
		if setting.differs(&s.Settings, &before) {
			s.owners[i] = owner
		}
	}
}

// RemoveOwned removes all that is an owner's, and resets the settings that it set last.
func (s *Scene) RemoveOwned(owner Owner) {
	s.removeIf(func(id int, of Owner) bool { return of == owner && id >= 0 })
	for i, setting := range ownedSettings {
		if s.owners[i] == owner {
			setting.reset(&s.Settings)
		}
	}
}

// KeepView lets the user keep their own moves of the camera, if it is as it was before.
func (s *Scene) KeepView(before Camera) {
	if s.Camera.SameView(before) {
		s.Camera.Epoch = before.Epoch
	}
}
