package entities

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/internal/nav"
)

// Steer lends the bots' sense of direction to scripted players.
func Steer(e *sim.Entity, pilot *nav.Pilot, goal mgl32.Vec3) nav.Heading {
	return steer(e, pilot, goal)
}
