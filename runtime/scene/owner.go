package scene

// Owner tells apart those who change a scene. 0 is nobody.
type Owner int32

// settingOwners holds who last changed each of the Settings.
type settingOwners struct{ camera, fog, sky, environment, shadow, smoothing Owner }

// ChangeAs runs change, and notes that what it makes, places or sets is an owner's.
func (s *Scene) ChangeAs(owner Owner, change func()) {
	outer, before := s.Objects.writer, s.Settings
	s.setWriter(owner)
	change()
	s.setWriter(outer)
	note := func(changed bool, of *Owner) {
		if changed {
			*of = owner
		}
	}
	note(s.Camera != before.Camera, &s.owners.camera)
	note(s.Fog != before.Fog, &s.owners.fog)
	note(s.Sky != before.Sky, &s.owners.sky)
	note(s.Environment != before.Environment, &s.owners.environment)
	note(s.Shadow != before.Shadow, &s.owners.shadow)
	note(s.Smoothing != before.Smoothing, &s.owners.smoothing)
}

// RemoveOwned removes all that is an owner's, and resets the settings that it set last.
func (s *Scene) RemoveOwned(owner Owner) {
	s.removeIf(func(id int, of Owner) bool { return of == owner && id >= 0 })
	if s.owners.camera == owner {
		s.Camera = Camera{Epoch: s.Camera.Epoch + 1}
	}
	if s.owners.fog == owner {
		s.Fog = nil
	}
	if s.owners.sky == owner {
		s.Sky = nil
	}
	if s.owners.environment == owner {
		s.Environment = nil
	}
	if s.owners.shadow == owner {
		s.Shadow = Ref{}
	}
	if s.owners.smoothing == owner {
		s.Smoothing = 0
	}
}

// KeepView lets the user keep their own moves of the camera, if it is as it was before.
func (s *Scene) KeepView(before Camera) {
	now := s.Camera
	if now.Epoch, now.Zoom, now.glide = before.Epoch, before.Zoom, before.glide; now == before {
		s.Camera.Epoch = before.Epoch
	}
}
