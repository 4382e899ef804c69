package client

import (
	"image"
	"image/draw"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/assets/saves"
	"footfall/client/internal/preview"
	"footfall/client/internal/ui"
	"footfall/render"
)

// album is the pictures of saved games. The disk and the drawing are left to Jobs.
type album struct {
	folder saves.Folder
	// pictures holds those that have been asked for, by when their saves were made.
	pictures map[time.Time]*library.Job[*ui.Picture]
	// taking is the last one to be drawn and written.
	taking *library.Job[struct{}]
}

// take draws a scene, which it copies, as the picture of a save.
func (a *album) take(name string, shown *render.Scene) {
	scene := &render.Scene{Map: shown.Map, Time: shown.Time, Camera: shown.Camera, ClosedPortals: slices.Clone(shown.ClosedPortals),
		Styles: slices.Clone(shown.Styles), Brushes: slices.Clone(shown.Brushes), Figures: slices.Clone(shown.Figures), Lights: slices.Clone(shown.Lights),
		Ornaments: slices.Clone(shown.Ornaments)}
	earlier := a.taking
	a.taking = library.Start(func() (none struct{}, err error) {
		finish(earlier)
		return none, a.folder.WritePicture(name, preview.Shoot(scene, saves.PictureWidth, saves.PictureHeight))
	})
}

// finish waits for a picture that is being taken. A save without one shows its map's.
func finish(taking *library.Job[struct{}]) {
	if taking != nil {
		_, _ = taking.Wait()
	}
}

// picture returns a save's own picture, or nil. It reports false while that is being read.
func (a *album) picture(save saves.Entry) (picture *ui.Picture, known bool) {
	if a.pictures == nil {
		a.pictures = map[time.Time]*library.Job[*ui.Picture]{}
	}
	if a.pictures[save.Made] == nil {
		taking := a.taking
		a.pictures[save.Made] = library.Start(func() (*ui.Picture, error) {
			finish(taking)
			stored := a.folder.Picture(save.Name)
			if stored == nil {
				return nil, nil
			}
			pixels := image.NewRGBA(stored.Bounds())
			draw.Draw(pixels, pixels.Rect, stored, pixels.Rect.Min, draw.Src)
			return &ui.Picture{Pixels: pixels}, nil
		})
	}
	known = a.pictures[save.Made].Done()
	if known {
		picture, _ = a.pictures[save.Made].Wait()
	}
	return picture, known
}

func (l *lobby) Saves() []saves.Entry { return l.game.album.folder.List() }

func (l *lobby) SavePicture(save saves.Entry) *ui.Picture {
	picture, known := l.game.album.picture(save)
	if known && picture == nil && l.game.shell.Library().HasMap(save.Map) {
		if shelf, _ := l.Shelf(l.folders.Playing); shelf != nil { // Otherwise it has no picture yet.
			return shelf.Card(save.Map).Picture
		}
	}
	return picture
}
