package defs

// Music is a piece that a map's worldspawn can name.
type Music struct {
	// Calm and Combat are names on the search path, of two arrangements of one length
	// that play in step. Combat is "" where there is only one.
	Calm, Combat string
}

func (m *Music) read(r *reader) {
	formats := []string{".ogg", ".wav", ".mp3"}
	m.Calm = r.fileAt("calm", "music/"+r.name+".ogg", formats...)
	if combat := r.fileAt("combat", "music/"+r.name+"_combat.ogg", formats...); r.has("combat") {
		m.Combat = combat
	}
}
