package scene

import "errors"

// ErrOnlyClips is Read's error for a file that moves a skeleton and shows nothing.
var ErrOnlyClips = errors.New("it has clips but no triangles to draw: put it in an animations folder beside a character, or drop it on the window")

// ReadClips reads a file's nodes, skins and clips, and leaves its meshes alone.
func ReadClips(data []byte, open Open) (*Scene, error) {
	r := newReader(open)
	return r.read(data, r.readNodes, r.readHumanoid, r.readSkins, r.readClips)
}

func (r *reader) readSkins() error {
	for i := range r.doc.Skins {
		if _, _, err := r.skin(i); err != nil {
			return err
		}
	}
	return nil
}
