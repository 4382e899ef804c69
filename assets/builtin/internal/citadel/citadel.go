// Package citadel designs the built-in map: a hill fort about a sunlit courtyard.
// X is east and Y north, and the courtyard's floor is centred on the origin.
package citadel

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing/fstest"

	"footfall/assets"
	"footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
	"footfall/assets/mapc"
)

const stem = "maps/courtyard"

// The heights of the floors, and of the flat that the roofs stand on.
const cellar, upstairs, leads = -128, 160, 320

const east, north, west, south = mason.East, mason.North, mason.West, mason.South

// site is the map while it is being built.
type site struct{ mason.Map }

// Source returns the map's text.
func Source() ([]byte, error) {
	var s site
	s.daylight()
	s.courtyard()
	s.palace()
	s.skyline()
	s.garden()
	s.hall()
	s.crypt()
	s.foundry()
	s.guardroom()
	s.bastion()
	sizes := paint.Sizes()
	return s.Source(func(texture string) image.Point { return sizes[texture] }), nil
}

// daylight sets the keys of the whole map: a low, warm sun against a blue sky.
func (s *site) daylight() {
	s.World.Text("message", "The Courtyard").Text("_profile", "footfall").Text("sky", paint.SkyBox).
		Number("_sunlight", 295).Text("_sunlight_color", "255 208 140").Number("_sunlight_penumbra", 0.25).
		Text("_sunlight_mangle", fmt.Sprint(paint.SunBearing-180, -paint.SunRise, 0)).
		Number("_sunlight2", 220).Text("_sunlight2_color", "116 168 255").
		Number("_minlight", 72).Text("_minlight_color", "150 185 255").
		Number("_anglescale", 0.7).Number("_bounce", 2).Number("_bouncescale", 0.65).Number("_bouncecolorscale", 0.4).
		Number("_dirtdepth", 48).
		Number("_lightmap_scale", 8).Number("_wateralpha", 0.6)
}

// Generate returns the map's text and the compiled map, by their names in the
// game folder. It takes any warning from the compiler as an error.
func Generate() (map[string][]byte, error) {
	source, err := Source()
	if err != nil {
		return nil, err
	}
	pictures, err := paint.Generate()
	if err != nil {
		return nil, err
	}
	folder := fstest.MapFS{}
	for name, data := range pictures {
		folder[name] = &fstest.MapFile{Data: data}
	}
	files := assets.NewPath()
	files.AddFS("textures", folder)
	result, err := mapc.Compile(context.Background(), stem+".map", source, mapc.Options{Files: files})
	if err != nil {
		return nil, err
	}
	if len(result.Warnings) > 0 {
		return nil, errors.New(strings.Join(result.Warnings, "; "))
	}
	return map[string][]byte{stem + ".map": source, stem + ".bsp": result.BSP}, nil
}
