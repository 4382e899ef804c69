package menu

import (
	"time"

	"footfall/client/internal/ui"
)

// Demo is a recorded game.
type Demo struct {
	Name string
	Made time.Time
}

// Playback is how far a demo has been played.
type Playback struct{}

func (m *Menu) demosPage(list *ui.Rect) {
	m.form.Note(list, ui.Mist, "There are no demos yet.")
}
