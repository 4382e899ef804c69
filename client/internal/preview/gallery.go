// Package preview draws the menus' pictures of maps and characters.
package preview

import (
	"image"
	"math"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/client/internal/ui"
	"footfall/net/console"
	"footfall/render"
	"footfall/render/cpu"
)

// Card is what is shown of a map.
type Card struct {
	// Title is the name that the map gives itself, or "".
	Title string
	// Picture is nil until it is drawn, and for a map that is Broken.
	Picture *ui.Picture
	// Source maps have yet to be compiled.
	Broken, Source bool
}

// A card's picture, in pixels.
const (
	cardWidth  = 416
	cardHeight = 234
)

// Gallery draws a card for each map that is asked about, one at a time and off
// the caller's goroutine.
type Gallery struct {
	files   *assets.Path
	cards   map[string]Card
	drawing string // the map being drawn, or ""
	done    chan Card
}

// NewGallery returns a Gallery of the maps on a search path.
func NewGallery(files *assets.Path) *Gallery {
	return &Gallery{files: files, cards: map[string]Card{}, done: make(chan Card, 1)}
}

// Card returns a map's card, or an empty one while that is not ready. Only the
// maps that go on being asked about are drawn.
func (g *Gallery) Card(name string) Card {
	select {
	case card := <-g.done:
		g.cards[g.drawing], g.drawing = card, ""
	default:
	}
	card, known := g.cards[name]
	if !known && g.drawing == "" {
		g.drawing = name
		go func() { g.done <- drawCard(g.files, name) }()
	}
	return card
}

func drawCard(files *assets.Path, name string) Card {
	level, err := bsp.Load(files, name)
	if err != nil {
		return Card{Broken: true}
	}
	front, back := render.NewRenderer(), cpu.New()
	defer front.Close()
	front.Options = render.Options{Smooth: true}
	scene := &render.Scene{Map: level, Camera: viewpoint(level), Time: time.Second, Brushes: brushes(level), Ornaments: render.StartingSprites(level)}
	// A dim map is brightened, or its small picture would be a black box.
	const wellLit = 0.25
	front.Options.Brightness = max(1-lightness(back.Draw(front.Build(scene, cardWidth/8, cardHeight/8)))/wellLit, 0)
	card := Card{Picture: &ui.Picture{Pixels: halve(back.Draw(front.Build(scene, 2*cardWidth, 2*cardHeight)))}}
	card.Title = console.Clean(level.Title())
	return card
}

// viewpoint is the view that the map's author chose for its end, or else what a
// player first sees.
func viewpoint(level *bsp.Map) render.Camera {
	for _, e := range level.Entities {
		if class := e.Class(); class == "info_intermission" || class == "info_player_intermission" {
			if angles := e.Get("mangle") + e.Get("angles"); angles != "" {
				return render.Camera{Origin: vector(e.Get("origin")), Angles: vector(angles), FOV: 90}
			}
		}
	}
	origin, yaw := level.Spawn()
	origin[2] += level.Profile.EyeHeight - level.Profile.SpawnHeight
	return render.Camera{Origin: origin, Angles: mgl32.Vec3{0, yaw, 0}, FOV: 90}
}

// brushes returns the doors, lifts and walls where they were compiled.
func brushes(level *bsp.Map) []render.Brush {
	var placed []render.Brush
	for _, e := range level.Entities {
		model, ok := e.Model()
		if ok && model > 0 && model < len(level.Models) && strings.HasPrefix(e.Class(), "func_") {
			placed = append(placed, render.Brush{Model: model, Origin: vector(e.Get("origin"))})
		}
	}
	return placed
}

func vector(text string) (v mgl32.Vec3) {
	for i, n := range bsp.Numbers(text) {
		if i < len(v) && math.Abs(n) < math.MaxFloat32 {
			v[i] = float32(n)
		}
	}
	return v
}

// lightness is the mean of a picture's green, from 0 to 1.
func lightness(picture *image.RGBA) float32 {
	sum := 0
	for i := 1; i < len(picture.Pix); i += 4 {
		sum += int(picture.Pix[i])
	}
	return float32(sum) / 255 / float32(len(picture.Pix)/4)
}

// halve averages each four pixels into one.
func halve(full *image.RGBA) *image.RGBA {
	half := image.NewRGBA(image.Rectangle{Max: full.Rect.Size().Div(2)})
	for y := range half.Rect.Dy() {
		upper, lower, row := full.Pix[2*y*full.Stride:], full.Pix[(2*y+1)*full.Stride:], half.Pix[y*half.Stride:][:half.Stride]
		for i := range row {
			at := 2*i - i%4
			row[i] = uint8((int(upper[at]) + int(upper[at+4]) + int(lower[at]) + int(lower[at+4]) + 2) / 4)
		}
	}
	return half
}

// Shoot draws a small, smooth picture of a scene, with a renderer of its own.
func Shoot(scene *render.Scene, width, height int) *image.RGBA {
	front := render.NewRenderer()
	defer front.Close()
	front.Options = render.Options{Smooth: true}
	return halve(cpu.New().Draw(front.Build(scene, 2*width, 2*height)))
}
