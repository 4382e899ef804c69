package menu

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"footfall/client/internal/ui"
	"footfall/net/console"
	"footfall/net/wire"
)

// Portrait is the user's character.
type Portrait struct {
	Name    string
	Picture *ui.Picture
}

// Tint returns the colour that the user has chosen, or zero for none.
func Tint(c *console.Console) (tint color.RGBA) {
	if variable, ok := c.Variable("colour"); ok {
		if _, err := fmt.Sscanf(variable.Get(), "#%02x%02x%02x", &tint.R, &tint.G, &tint.B); err == nil {
			tint.A = 0xff
		}
	}
	return tint
}

func (m *Menu) characterPage(list *ui.Rect, height float32) {
	f := &m.form
	stage := list.CutRight(list.W * 0.36)
	stage.H = min(height, 440)
	list.CutRight(16)
	f.Round(stage, ui.Radius, ui.Night.Fade(0.7))
	portrait := m.Game.Portrait(int(stage.W*f.Scale()), int(stage.H*f.Scale()))
	if portrait.Picture != nil {
		f.Picture(stage, portrait.Picture)
	}

	name, _ := f.Field(list, ui.Field{Label: "Name", Limit: wire.MaxName}, m.get("name"))
	m.set("name", name)
	if m.now.Guest {
		m.characters = m.Game.Characters() // the host may offer another at any time
	}
	if len(m.characters) > 0 {
		m.characterRows(list, portrait.Name)
	}
	f.Section(list, "Colour")
	m.swatches(list)
	if m.now.Guest {
		f.Note(list, ui.Mist, "As a guest you choose among the host's characters.")
	} else {
		f.Note(list, ui.Mist, "To play as another character, drop its .glb, .gltf or .vrm file on this window, with any files of clips.")
	}
	if row := buttons(list); m.button(&row, "See how it moves", false) {
		m.Game.Run([]string{"viewer"})
	}
}

// characterRows lets the user browse without wearing, since what is worn is sent
// to guests and written into demos.
func (m *Menu) characterRows(list *ui.Rect, shown string) {
	at := max(slices.Index(m.characters, cmp.Or(m.previewed, shown)), 0)
	if chosen := m.form.Choice(list, "Character", m.characters, at); chosen != at {
		m.previewed = m.characters[chosen]
		m.Game.Preview(m.previewed)
	}
	if m.previewed == "" {
		return
	}
	if row := buttons(list); m.button(&row, "Play as this character", true) {
		m.Game.Run([]string{"cl_model", m.previewed})
		m.previewed = ""
	}
}

func (m *Menu) swatches(list *ui.Rect) {
	const columns = 6
	f, side := &m.form, min((list.W-20)/columns, 56)
	var row ui.Rect
	for i, colour := range [...]ui.Colour{
		0, 0xd9483bff, 0xee7d2eff, 0xf2c23bff, 0x8cc63fff, 0x2fa86bff,
		0x2bb8c4ff, 0x3a7fe0ff, 0x7a5cd6ff, 0xd955a8ff, 0xf0ece4ff, 0x343a44ff,
	} {
		if i%columns == 0 {
			row = list.CutTop(side).Inset(10, 0)
		}
		box, value := row.CutLeft(side), "auto"
		s := f.Control(box)
		if s.Focused {
			f.Outline(box, ui.Radius+2, 2, ui.Amber)
		}
		box = box.Inset(4, 4)
		if colour == 0 {
			f.Round(box, ui.Radius, ui.Raised)
			f.Text(box, ui.Small, ui.Centre, ui.Sand, "Any")
		} else {
			value = fmt.Sprintf("#%06x", uint32(colour>>8))
			f.Round(box, ui.Radius, colour)
		}
		if s.Chosen {
			m.set("colour", value)
		}
		if m.get("colour") == value {
			f.Outline(box, ui.Radius, 5, ui.Night)
			f.Outline(box, ui.Radius, 2, ui.Sand)
		}
	}
}
