// Package paint makes the built-in maps' textures and skies from noise and a small palette.
package paint

import (
	"bytes"
	"image"
	"image/png"
	"slices"
)

// The textures, as a map source names them.
const (
	Ashlar    = "ashlar"
	Rubble    = "rubble"
	Paving    = "paving"
	Limestone = "limestone"
	Riser     = "riser"
	Plaster   = "plaster"
	Ochre     = "ochre"
	Cornice   = "cornice"
	TiledArch = "arch_tiled"
	StoneArch = "arch_stone"
	Glaze     = "glaze"
	Zellige   = "zellige"
	Frieze    = "frieze"
	Cotto     = "cotto"
	Pantiles  = "pantiles"
	Rosette   = "rosette"
	Timber    = "timber"
	Joists    = "joists"
	Bronze    = "bronze"
	Door      = "door"
	Crate     = "crate"
	Window    = "window"
	Carpet    = "carpet"
	Foliage   = "foliage"
	Shimmer   = "shimmer"
	Pad       = "pad"
	Button    = "+0button"
	Balusters = "{balusters"
	Grille    = "{grille"
	Banner    = "{banner"
	Creeper   = "{creeper"
	Water     = "#water"
	Melt      = "#lava"
	Sky       = "sky"
)

// These tell the compiler what a brush is for. Only an editor shows their pictures.
const (
	Clip    = "clip"
	Origin  = "origin"
	Skip    = "skip"
	Trigger = "trigger"
)

type texture struct {
	name          string
	width, height int
	material      material
}

func textures() []texture {
	return slices.Concat(general(), waterworks(), heights(), pottery(), heraldry())
}

func general() []texture {
	return []texture{
		{Ashlar, 512, 256, ashlar},
		{Rubble, 256, 256, rubble},
		{Paving, 512, 512, paving},
		{Limestone, 128, 128, limestone},
		{Riser, 128, 16, riser},
		{Plaster, 256, 256, rendered(cream, sand)},
		{Ochre, 256, 256, rendered(blush, sand)},
		{Cornice, 128, 32, cornice},
		{TiledArch, 256, 128, spandrel(zellige, clay.mix(blush, 0.45), cream.colour())},
		{StoneArch, 256, 128, spandrel(ashlar, sand.colour(), cream.mix(sand, 0.4))},
		{Glaze, 128, 128, glaze},
		{Zellige, 128, 128, zellige},
		{Frieze, 128, 48, frieze},
		{Cotto, 256, 256, cotto},
		{Pantiles, 128, 128, pantiles},
		{Rosette, 512, 512, rosette},
		{Timber, 128, 128, timber},
		{Joists, 128, 128, joists},
		{Bronze, 64, 64, bronze},
		{Door, 96, 192, door},
		{Crate, 80, 80, crate},
		{Window, 64, 128, window},
		{Carpet, 192, 192, carpet},
		{Foliage, 128, 128, foliage},
		{Shimmer, 128, 128, shimmer},
		{Pad, 128, 128, sigil(turquoise.mix(ivory, 0.35).times(1.25))},
		{Button, 64, 64, sigil(colour{255, 150, 50})},
		{"+abutton", 64, 64, sigil(turquoise.mix(ivory, 0.35).times(1.25))},
		{Balusters, 64, 48, balusters},
		{Grille, 64, 64, grille},
		{Banner, 64, 192, banner},
		{Creeper, 192, 192, creeper},
		{Water, 128, 128, water},
		{Melt, 128, 128, melt},
		{Sky, 16, 16, func(spot) texel { return texel{colour: colour{138, 182, 218}} }},
		{Clip, 32, 32, chequered(madder)},
		{Origin, 32, 32, chequered(teal)},
		{Skip, 32, 32, chequered(magenta)},
		{Trigger, 32, 32, chequered(saffron)},
	}
}

func chequered(p pigment) material {
	return func(s spot) texel { return texel{colour: p.mix(ivory, 0.3*float64((int(s.x)/16+int(s.y)/16)%2))} }
}

// Sizes returns each texture's size in texels, by its name.
func Sizes() map[string]image.Point {
	sizes := map[string]image.Point{}
	for _, t := range textures() {
		sizes[t.name] = image.Pt(t.width, t.height)
	}
	return sizes
}

// Generate returns the textures and the sky boxes, by their names in the game folder.
func Generate() (map[string][]byte, error) {
	pictures := map[string]image.Image{}
	for _, t := range textures() {
		stem := "textures/" + t.name
		picture, glow := t.material.render(image.Pt(t.width, t.height))
		pictures[stem] = picture
		if glow != nil {
			pictures[stem+"_glow"] = glow
		}
	}
	for _, sky := range skyBoxes() {
		for _, side := range skySides() {
			pictures["env/"+sky.Name+side.suffix] = sky.render(side)
		}
	}
	files := map[string][]byte{}
	for stem, picture := range pictures {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return nil, err
		}
		files[stem+".png"] = file.Bytes()
	}
	return files, nil
}
