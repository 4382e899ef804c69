package preview

import (
	"bytes"
	"image/color"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

func TestCards(t *testing.T) {
	files := assets.NewPath()
	files.AddFS("built-in", builtin.FS())
	files.AddFS("broken", fstest.MapFS{"maps/cut.bsp": {Data: []byte("IBSP")}})
	gallery := NewGallery(files)
	ready := func(name string) Card {
		for gallery.Card(name) == (Card{}) {
			time.Sleep(time.Millisecond)
		}
		return gallery.Card(name)
	}
	if card := ready("cut"); !card.Broken {
		t.Errorf("a map that is cut off got %v", card)
	}
	card, colours := ready(builtin.Map), map[color.RGBA]bool{}
	for x := range cardWidth {
		colours[card.Picture.Pixels.RGBAAt(x, x*cardHeight/cardWidth)] = true
	}
	if card.Title == "" || len(colours) < 50 {
		t.Errorf("the built-in map is called %q, and has %d colours across it", card.Title, len(colours))
	}
}

func TestAPortraitIsFramedAndTurns(t *testing.T) {
	var portrait Portrait
	defer portrait.Close()
	character := model.StandIn()
	picture := portrait.Draw(character, color.RGBA{}, 0, 50, 100).Pixels
	top, bottom := picture.Rect.Dy(), 0
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			top, bottom = min(top, i/picture.Stride), i/picture.Stride
		}
	}
	if top == 0 || bottom == picture.Rect.Dy()-1 || bottom-top < picture.Rect.Dy()*2/3 {
		t.Errorf("it fills rows %d to %d of %d", top, bottom, picture.Rect.Dy())
	}
	if first := bytes.Clone(picture.Pix); bytes.Equal(first, portrait.Draw(character, color.RGBA{}, time.Second, 50, 100).Pixels.Pix) {
		t.Error("it did not move")
	}
}
