package serve

import "io/fs"

// stamp tells one version of a file from another. A missing file has the zero stamp.
type stamp struct{ size, changed int64 }

// stamps are those of some files, by name, at the time when they were read.
type stamps map[string]stamp

func (s stamps) add(files fs.FS, name string) stamp {
	s[name] = stampOf(files, name)
	return s[name]
}

func (s stamps) changed(files fs.FS) bool {
	for name, old := range s {
		if stampOf(files, name) != old {
			return true
		}
	}
	return false
}

func stampOf(files fs.FS, name string) stamp {
	info, err := fs.Stat(files, name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
