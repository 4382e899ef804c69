package texture

import "footfall/assets/internal/picture"

// AddSkyBox makes the six pictures of a worldspawn's sky key travel with the
// map. Any that are missing are left to the game that opens it, which may have its own.
func (l *Library) AddSkyBox(name string) {
	name = canonical(name)
	if storedName(name) != name {
		return
	}
	for _, side := range []string{"rt", "lf", "bk", "ft", "up", "dn"} {
		stem := "env/" + name + side
		var names []string
		for _, spelling := range [...]string{stem, "env/" + name + "_" + side, "gfx/" + stem, "gfx/env/" + name + "_" + side} {
			names = append(names, picture.FileNames(spelling)...)
		}
		data, err := l.search.read(names...)
		if err != nil {
			continue
		}
		p, err := decode(data)
		if err == nil {
			data, err = p.encode()
		}
		if err != nil {
			l.job.Warnf(0, "sky picture %q: %v", stem, err)
			continue
		}
		l.sky = append(l.sky, File{stem + ".png", data})
	}
}
