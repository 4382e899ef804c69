// Package palette holds the colours that a player has to tell apart: of teams, keys and hits.
package palette

import (
	"image/color"

	"footfall/net/sim/shared"
)

// Palette is a choice of those colours.
type Palette uint8

// The palettes. In Distinct, the colours of each set stay far apart for a player who lacks any
// one of the three kinds of cone.
const (
	Usual Palette = iota
	Distinct
)

// Meaning is what a colour stands for.
type Meaning uint8

// The meanings, in their sets.
const (
	RedTeam Meaning = iota
	BlueTeam

	SilverKey
	GoldKey

	Hit
	HeadShot
	Kill
)

// Of returns the colour for a meaning.
func (p Palette) Of(m Meaning) color.RGBA {
	c := [...][2][3]uint8{
		RedTeam: {shared.TeamColour(shared.Red), {255, 112, 24}}, BlueTeam: {shared.TeamColour(shared.Blue), {56, 128, 255}},
		SilverKey: {{205, 215, 230}, {175, 220, 255}}, GoldKey: {{255, 200, 60}, {255, 150, 0}},
		Hit: {{255, 255, 255}, {255, 255, 255}}, HeadShot: {{242, 169, 59}, {255, 150, 0}}, Kill: {{240, 103, 90}, {40, 130, 255}},
	}[m][p]
	return color.RGBA{c[0], c[1], c[2], 255}
}

// Team returns the colour of shared.Red or shared.Blue.
func (p Palette) Team(team uint8) color.RGBA {
	if team == shared.Red {
		return p.Of(RedTeam)
	}
	return p.Of(BlueTeam)
}

// Recolour changes the usual colour of a flag or a key, as a server sends it, and leaves any other.
func (p Palette) Recolour(c color.RGBA) color.RGBA {
	for m := RedTeam; m <= GoldKey; m++ {
		if Usual.Of(m) == (color.RGBA{c.R, c.G, c.B, 255}) {
			return p.Of(m)
		}
	}
	return c
}
