package assets

import "iter"

// Sources yields each folder and archive as a path of its own, earliest first. It
// is for files that add to each other, and do not hide those of the same name.
func (p *Path) Sources() iter.Seq[*Path] {
	return func(yield func(*Path) bool) {
		for _, s := range p.snapshot() {
			if !yield(&Path{sources: []layeredSource{s}}) {
				return
			}
		}
	}
}
