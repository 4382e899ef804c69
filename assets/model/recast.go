package model

import (
	"io/fs"
	"path"

	"footfall/anim"
	"footfall/assets/model/internal/scene"
)

// Recast returns a character as it would be if its settings gave a role to
// another of its clips. It takes as long as loading, but reads no file.
func (m *Model) Recast(role anim.Role, clip int) (*Model, error) {
	if len(m.Files) == 0 {
		return m, nil // the stand-in has no clips
	}
	return load(remembered(m.contents), m.Files[0], m.Files[0], func(recast *Model, s *scene.Scene, f *folder) error {
		recast.Name = m.Name
		settings, err := recast.prepare(s, f, readLender)
		if err != nil {
			return err
		}
		settings.Clips[role], recast.Meshes = clip, meshesOf(s)
		return recast.rig(&s.Figure, settings)
	})
}

// remembered is the files that a model was read from.
type remembered map[string][]byte

func (r remembered) List(dir string) (names []string) {
	for name := range r {
		if path.Dir(name) == dir {
			names = append(names, name)
		}
	}
	return names
}

func (r remembered) ReadFile(name string) ([]byte, error) {
	if data, ok := r[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}
