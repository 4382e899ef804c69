// Package render turns a Scene into one draw list, which render/gpu and
// render/cpu fill in as pixels.
package render

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/model"
)

// Scene is everything that one frame shows, in the map's units. Its owner may
// reuse the slices once the frame is drawn. Angles are pitch, yaw and roll in
// degrees: yaw 0 is along +X and 90 along +Y, and positive pitch is down.
type Scene struct {
	// Map may be nil: figures are then lit evenly, 32 units to the metre.
	Map    *bsp.Map
	Camera Camera
	// Time drives animated textures, liquids and the sky.
	Time time.Duration
	// Steady holds surfaces that would pulse or flicker at their mean brightness.
	Steady bool
	// Styles scales each light style, 1 being as baked. Styles past its end are 1.
	Styles []float32
	// ClosedPortals lists the area portals that nothing is seen through.
	ClosedPortals []int32

	Brushes []Brush
	Figures []Figure
	Lights  []Light
	Sprites []Sprite
	Lines   []Line
	Marks   []Mark
	// Ornaments are those of the map's that are switched on. A decal that StartsOn shows without.
	Ornaments []Ornament
	// Fog, unless its density is 0, takes the place of the map's and veils the sky, as water does.
	Fog bsp.Fog
	// Wash is laid over the whole picture: pain, or the colour of water.
	Wash color.NRGBA
}

// Camera is where the picture is taken from.
type Camera struct {
	Origin, Angles mgl32.Vec3
	// FOV is the horizontal field of view in degrees.
	FOV float32
}

// Brush places one of the map's sub-models.
type Brush struct {
	Model          int
	Origin, Angles mgl32.Vec3
	// Fade runs from 0, opaque, to 1, unseen.
	Fade      float32
	Additive  bool
	Alternate bool
}

// Figure places a character or a prop.
type Figure struct {
	Model *model.Model
	// Angles turn the whole figure. A character's own facing is in State.
	Origin, Angles mgl32.Vec3
	// Scale stretches a prop along its own axes, by factors above 0. The zero Scale leaves it be.
	Scale mgl32.Vec3
	// State poses a character. A prop ignores it.
	State anim.State
	// Tint colours the model's tinted materials. The zero Tint leaves them be.
	Tint color.RGBA
	// Dyed makes Tint colour all of its materials.
	Dyed bool
	// Held is a prop in the character's right hand, or nil. It is not drawn on one
	// that has a weapon of its own.
	Held *model.Model
	View FigureView
	// Shadow has the figure cast one, along the light that falls on it.
	Shadow bool
	// Level, if not nil, is set to the one of the Model's Levels that is drawn, so
	// that a shot can name it.
	Level *uint8
}

// FigureView says how a figure relates to the camera.
type FigureView uint8

// The views of a figure.
const (
	InWorld FigureView = iota
	// OwnBody leaves out the head, chest and arms, which the camera is inside, and what
	// it holds. Its shadow is whole, and upright.
	OwnBody
	// InHand is drawn over the world, so that a weapon never enters a wall.
	InHand
)

// Light brightens surfaces and figures, fading to nothing at Radius.
type Light struct {
	Origin mgl32.Vec3
	Radius float32
	Colour mgl32.Vec3 // at the centre; 1 shows a texture as it is
}

// Line is an unlit stroke: a tracer, or part of a debug view.
type Line struct {
	From, To mgl32.Vec3
	// Width is in map units, but a line is never thinner than a pixel.
	Width    float32
	Colour   color.NRGBA
	Additive bool
	// Streak draws it as that shape, with its head at To.
	Streak bool
	// OnTop shows the line through walls.
	OnTop bool
}
