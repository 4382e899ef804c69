package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func TestTagsNameTeamMatesAndWhoeverIsAimedAt(t *testing.T) {
	g := newGame(t)
	g.operate("gamemode tdm; teambalance 0")
	ann, bo := g.join(fairLink(), mgl32.Vec3{}), g.join(fairLink(), mgl32.Vec3{200, 0, 0})
	tags := func(team uint8, at mgl32.Vec3) int {
		g.body(bo).SetTeam(team)
		g.body(bo).Teleport(at, 0)
		g.body(ann).Teleport(mgl32.Vec3{0, 0, 1}, 0)
		g.run(time.Second)
		return len(ann.NameTags())
	}
	if aimed, aside, mate := tags(shared.Blue, mgl32.Vec3{200, 0, 1}), tags(shared.Blue, mgl32.Vec3{200, 90, 1}), tags(shared.Red, mgl32.Vec3{200, 90, 1}); aimed != 1 || aside != 0 || mate != 1 {
		t.Errorf("an enemy in the sights has %d tags, one aside %d, and a team-mate %d", aimed, aside, mate)
	}
	wall, err := g.server.World().NewEntity("wall", mgl32.Vec3{100, 0, 0})
	if err != nil {
		t.Fatal(err)
	}
	wall.SetSize(30, 100)
	wall.SetSolidity(sim.SolidBox)
	if hidden := tags(shared.Blue, mgl32.Vec3{200, 0, 1}); hidden != 0 || ann.sees(g.body(bo)) == nil {
		t.Errorf("an enemy behind a wall has %d tags", hidden)
	}

	ann.Command("spectate")
	g.run(time.Second)
	ann.controls = session.Controls{Buttons: move.Fire}
	g.run(time.Second)
	if far := ann.Scene().Camera.Origin.Sub(g.body(bo).Eye()).Len(); ann.Status().Follows != g.body(bo).Handle().Slot || far > 120 {
		t.Errorf("she follows %d from %v away", ann.Status().Follows, far)
	}
	blue := shared.TeamColour(shared.Blue)
	if tint := ann.Scene().Figures[len(ann.Scene().Figures)-1].Tint; [3]uint8{tint.R, tint.G, tint.B} != blue {
		t.Errorf("he is drawn in %v", tint)
	}
}
