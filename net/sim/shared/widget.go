package shared

import "github.com/go-gl/mathgl/mgl32"

// MaxWidgets is how many one player is shown, and MaxWidgetText the characters in each.
const (
	MaxWidgets    = 16
	MaxWidgetText = 60
)

// WidgetPlace is where a Widget is drawn.
type WidgetPlace uint8

// The places. Widgets at an edge are stacked in their order.
const (
	AtRight WidgetPlace = iota
	AtLeft
	AtBottom
	// InWorld is over the Widget's Point.
	InWorld
	// AtTop is wide, for the health of a great enemy.
	AtTop
)

// Widget is a line of a player's HUD that the server's scripts have put there.
type Widget struct {
	Text string `json:"text,omitempty"`
	// Value stands out at the end of the line.
	Value string `json:"value,omitempty"`
	// Fill is the length of the bar under it, from 0 to 1, if it HasBar.
	HasBar bool    `json:"has_bar,omitempty"`
	Fill   float32 `json:"fill,omitempty"`
	// Colour is that of the value, the bar or the marker. Black leaves it to the HUD.
	Colour [3]uint8    `json:"colour,omitzero"`
	Place  WidgetPlace `json:"place,omitempty"`
	Point  mgl32.Vec3  `json:"point,omitzero"`
}
