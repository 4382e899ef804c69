package game

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// MaxNPCs is the most NPCs that a world may hold. The other slots are left for the game.
const MaxNPCs = 6000

// AddNPC makes a character that stands until it is driven, by Drive, SetInput or
// WalkNPCs. It does not look for free floor.
func (g *Game) AddNPC(origin mgl32.Vec3, yaw float32) (*sim.Entity, error) {
	if len(g.crowd.npcs) >= MaxNPCs && len(g.NPCs()) >= MaxNPCs {
		return nil, fmt.Errorf("a world holds at most %d NPCs", MaxNPCs)
	}
	e, err := g.NewEntity("npc", origin)
	if err != nil {
		return nil, err
	}
	e.SetAngles(mgl32.Vec3{0, yaw, 0})
	e.SetMoveType(sim.MoveStep)
	e.SetHealth(sim.FullHealth)
	e.DropToFloor(2)
	palette := [...]color.RGBA{
		{214, 92, 72, 255}, {72, 142, 214, 255}, {232, 184, 70, 255}, {92, 178, 112, 255},
		{166, 110, 204, 255}, {70, 190, 190, 255}, {232, 138, 64, 255}, {222, 130, 170, 255},
	}
	e.Look.Colour = palette[len(g.crowd.npcs)%len(palette)]
	sim.Become(e, &npc{})
	g.crowd.npcs = append(g.crowd.npcs, e)
	return e, nil
}

// IsNPC reports whether e exists and was made by AddNPC or its like. NPCs set off
// no doors or targets, and monsters ignore them.
func IsNPC(e *sim.Entity) bool {
	_, is := sim.As[*npc](e)
	return is
}

// npc marks one. The crowd does its steering.
type npc struct{}

func lost(e *sim.Entity) bool { return !e.Alive() || e.Dead() }

// NPCs returns the living NPCs, oldest first. The caller must not change the slice.
func (g *Game) NPCs() []*sim.Entity {
	if slices.ContainsFunc(g.crowd.npcs, lost) {
		g.crowd.npcs = slices.DeleteFunc(slices.Clone(g.crowd.npcs), lost)
	}
	return g.crowd.npcs
}

// viewOf returns where a player stands, or else the first spawn point.
func (g *Game) viewOf(h shared.Handle) viewpoint {
	if e := g.Entity(h); e.IsCharacter() {
		if _, ok := g.floorBelow(e.Origin(), longestDrop); ok {
			return viewpoint{e.Origin(), e.Input().Yaw}
		}
		// Someone half inside a wall, or crouched under a ledge, may have floor beside them.
		return viewpoint{g.Footing(e.Origin()), e.Input().Yaw}
	}
	return g.coop[0]
}

// SpawnNPCs puts NPCs on free floor in a player's
// view, or in that from a spawn point for the zero Handle. The text says what happened.
func (g *Game) SpawnNPCs(viewer shared.Handle, count int) (string, error) {
	if count < 1 || count > MaxNPCs {
		return "", fmt.Errorf("the count must be from 1 to %d", MaxNPCs)
	}
	s := g.scout(g.viewOf(viewer), count+len(g.NPCs()))
	made, why := 0, errors.New("there is no free floor near here; try somewhere more open")
	for _, at := range s.standingRoom(count + len(g.NPCs())) {
		if made == count {
			break
		}
		if g.occupied(at, nil) || !g.safe(at) {
			continue
		}
		yaw, _ := shared.Bearing(s.view.origin.Sub(at))
		if _, err := g.AddNPC(at, yaw); err != nil {
			why = err
			break
		}
		made++
	}
	if made == 0 {
		return "", why
	}
	text := fmt.Sprintf("Spawned %s.", plural(made, "NPC"))
	if made < count {
		text = fmt.Sprintf("Spawned only %d of %d NPCs: %v.", made, count, why)
	}
	if g.crowd.rings != nil {
		g.formRings(s)
	}
	return text, nil
}

// standingRoom lists places for NPCs, best first. Those on rings let them set off
// at once, but one that is hidden gives way to floor in view a short run from it.
func (s *scout) standingRoom(npcs int) []mgl32.Vec3 {
	const shortRun = 10 // metres
	var seen, hidden, spare []mgl32.Vec3
	for _, r := range s.planRings(npcs) {
		for _, at := range r.places {
			if i, ok := s.near(at, s.spacing); ok && s.inView[i] {
				seen = append(seen, at)
			} else {
				hidden = append(hidden, at)
			}
		}
	}
	for i, at := range s.spots {
		// Every other tile leaves room to walk between them.
		if t := s.tileOf(at); t.x%2 != 0 || t.y%2 != 0 || at.Sub(s.view.origin).Len() < 1.5*ringGap*s.metre {
			continue
		}
		within := func(metres float32) func(mgl32.Vec3) bool {
			return func(o mgl32.Vec3) bool {
				return o.Sub(at).Len() < metres*s.metre && mgl32.Abs(o[2]-at[2]) < s.game.Stage().Profile.Height
			}
		}
		if s.inView[i] && !slices.ContainsFunc(seen, within(ringGap)) {
			if n := slices.IndexFunc(hidden, within(shortRun)); n >= 0 {
				seen, at = append(seen, at), hidden[n]
				hidden = slices.Delete(hidden, n, n+1)
			}
		}
		spare = append(spare, at)
	}
	return slices.Concat(seen, hidden, spare, s.spots)
}

// WalkNPCs starts the NPCs circling near a player,
// or near a spawn point for the zero Handle, or stops them. The text says what happened.
func (g *Game) WalkNPCs(viewer shared.Handle) (string, error) {
	npcs := g.NPCs()
	if len(npcs) == 0 {
		return "There are no NPCs. Make one with /spawnnpc, or eight with /spawnnpc 8.", nil
	}
	if c := &g.crowd; c.rings != nil || c.wanderers != nil {
		c.halt()
		return fmt.Sprintf("Stopped %s.", plural(len(npcs), "NPC")), nil
	}
	walking := g.formRings(g.scout(g.viewOf(viewer), len(npcs)))
	if walking == 0 {
		return "", errors.New("there is no room for a ring near here; try somewhere more open")
	}
	rings := g.crowd.rings
	text := fmt.Sprintf("Walking %s round %s of radius %.2g m.", plural(walking, "NPC"), plural(len(rings), "ring"),
		rings[0].radius/g.Stage().Profile.UnitsPerMetre)
	if len(rings) > 1 {
		text = fmt.Sprintf("Walking %s round %d rings.", plural(walking, "NPC"), len(rings))
	}
	if walking < len(npcs) {
		text += fmt.Sprintf(" There is no room for the other %d.", len(npcs)-walking)
	}
	return text, nil
}

// ClearNPCs removes the NPCs, and their corpses.
// The text says what happened.
func (g *Game) ClearNPCs() string {
	count := len(g.NPCs())
	for e := range g.All() {
		if IsNPC(e) {
			e.Remove()
		}
	}
	g.crowd = crowd{}
	return fmt.Sprintf("Removed %s.", plural(count, "NPC"))
}

// SpreadNPCs scatters NPCs over all the map's floors, where they wander and take
// no damage, and returns how many found room. It is a load for benchmarks.
func (g *Game) SpreadNPCs(count int) int {
	const triesEach, scatter = 200, 384
	anchors := []mgl32.Vec3{g.coop[0].origin}
	for marker := range g.Markers() {
		if marker.Dict.Get("origin") != "" {
			anchors = append(anchors, marker.Origin)
		}
	}
	made := 0
	for tries := 0; made < count && tries < min(count, MaxNPCs)*triesEach; tries++ {
		offset := mgl32.Vec3{2*g.Rand().Float32() - 1, 2*g.Rand().Float32() - 1, (g.Rand().Float32() - 0.5) / 4}
		at, ok := g.floorBelow(anchors[g.Rand().IntN(len(anchors))].Add(offset.Mul(scatter)), 512)
		if !ok || g.occupied(at, nil) || !g.safe(at) || g.Contents(at.Add(geom.Up(1)))&bsp.Liquid != 0 {
			continue
		}
		e, err := g.AddNPC(at, 360*g.Rand().Float32())
		if err != nil {
			break
		}
		e.SetInvulnerable(true)
		g.crowd.wanderers = append(g.crowd.wanderers, e)
		made++
	}
	return made
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
