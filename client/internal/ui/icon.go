package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Icon is a small drawing in strokes of a round pen.
type Icon uint8

// The icons.
const (
	IconFootprint Icon = iota + 1
	IconHealth
	IconArmour
	IconKey
	IconHit
	IconHitEdge
	IconKill
	IconKillEdge
	IconLeft
	IconRight
	IconLock
	IconStar
	IconClose
	IconFlag
)

// iconGrid is the side of the square that strokes are drawn in.
const iconGrid = 24

// stroke is the pen's width, then the x and y of each point that it goes through.
type stroke []float32

func (i Icon) strokes() []stroke {
	switch i {
	case IconFootprint:
		return []stroke{{6, 7.2, 8.6, 7.6, 12.4}, {4.8, 8.3, 19, 8.4, 19.6}, {6, 16.8, 4.4, 16.4, 8.2}, {4.8, 15.7, 14.8, 15.6, 15.4}}
	case IconHealth:
		return []stroke{{5, 12, 4.5, 12, 19.5}, {5, 4.5, 12, 19.5, 12}}
	case IconArmour:
		return []stroke{{2.8, 12, 3, 20, 6, 19.6, 12.5, 17, 17.6, 12, 21.4, 7, 17.6, 4.4, 12.5, 4, 6, 12, 3}}
	case IconKey:
		return []stroke{{9, 6.5, 12, 6.5, 12}, {2.8, 8, 12, 21, 12, 21, 16}, {2.8, 16.5, 12, 16.5, 15}}
	case IconHit:
		return cross(1.6)
	case IconHitEdge:
		return cross(3)
	case IconKill:
		return star(1.7)
	case IconKillEdge:
		return star(2.6)
	case IconLeft:
		return []stroke{{2.8, 15, 5, 8, 12, 15, 19}}
	case IconRight:
		return []stroke{{2.8, 9, 5, 16, 12, 9, 19}}
	case IconLock:
		return []stroke{{2.4, 8, 12, 8, 7, 9.5, 4.4, 12, 3.6, 14.5, 4.4, 16, 7, 16, 12}, {5.4, 7, 13.5, 17, 13.5, 17, 18.5, 7, 18.5, 7, 13.5}}
	case IconStar:
		return []stroke{{2.6, 12, 3.5, 17.3, 19.8, 3.4, 9.7, 20.6, 9.7, 6.7, 19.8, 12, 3.5}, {6, 12, 12.5, 12, 12.5}}
	case IconFlag:
		return []stroke{{2.4, 5, 3, 5, 22}, {4, 7, 6, 19, 6, 15.5, 9, 19, 12, 7, 12, 7, 9, 15, 9}}
	case IconClose:
		return []stroke{{2.4, 6, 6, 18, 18}, {2.4, 18, 6, 6, 18}}
	}
	if i >= firstArrow {
		return arrowStrokes(i)
	}
	return nil
}

// cross returns four diagonal strokes of a width, round an empty middle.
func cross(width float32) []stroke {
	return []stroke{{width, 3, 3, 7.5, 7.5}, {width, 21, 3, 16.5, 7.5}, {width, 3, 21, 7.5, 16.5}, {width, 21, 21, 16.5, 16.5}}
}

// star is a cross with four short strokes between its own.
func star(width float32) []stroke {
	return append(cross(width), stroke{width, 12, 3.5, 12, 6}, stroke{width, 12, 18, 12, 20.5}, stroke{width, 3.5, 12, 6, 12}, stroke{width, 18, 12, 20.5, 12})
}

// depth returns how far a point is inside the ink, or outside if negative.
func depth(strokes []stroke, x, y float32) float32 {
	deepest := float32(-iconGrid)
	for _, s := range strokes {
		for i := 1; i+3 < len(s); i += 2 {
			alongX, alongY, toX, toY := s[i+2]-s[i], s[i+3]-s[i+1], x-s[i], y-s[i+1]
			share := mgl32.Clamp((toX*alongX+toY*alongY)/max(alongX*alongX+alongY*alongY, 1e-6), 0, 1)
			offX, offY := float64(toX-alongX*share), float64(toY-alongY*share)
			deepest = max(deepest, s[0]/2-float32(math.Sqrt(offX*offX+offY*offY)))
		}
	}
	return deepest
}

// Badge returns the program's icon: amber footprints on a slate tile.
func Badge(size int) image.Image {
	badge := image.NewNRGBA(image.Rect(0, 0, size, size))
	tile := []stroke{{10, 5, 5, 19, 5, 19, 19, 5, 19, 5, 5}, {14, 12, 12, 12, 12}}
	prints, pixel := IconFootprint.strokes(), iconGrid/float32(size)
	const zoom = 1.25
	for row := range size {
		for column := range size {
			x, y := (float32(column)+0.5)*pixel, (float32(row)+0.5)*pixel
			ink := mgl32.Clamp(depth(prints, (x-12)*zoom+12, (y-12)*zoom+12)/pixel/zoom+0.5, 0, 1)
			channel := func(shift int) uint8 {
				return uint8(float32(Slate>>shift&0xff)*(1-ink) + float32(Amber>>shift&0xff)*ink)
			}
			opacity := mgl32.Clamp(depth(tile, x, y)/pixel+0.5, 0, 1)
			badge.SetNRGBA(column, row, color.NRGBA{channel(24), channel(16), channel(8), uint8(opacity * 255)})
		}
	}
	return badge
}
