package entities

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim"
	"footfall/net/sim/game"
)

func markers() []sim.Class {
	return []sim.Class{
		sim.Define("worldspawn", "The map itself. Its message is the map's title.", worldspawn{}).With(sim.DefinePart[bot]("bot"), sim.DefinePart[humans]("humans"),
			sim.DefinePart[feeler]("feeler"), sim.DefinePart[secrets]("secrets"), sim.DefinePart[allWays]("ways"), sim.DefinePart[doorTeams]("door_teams")),
		sim.Define("info_player_start", "Where the first player starts in co-op.", spawnPoint{}),
		sim.Define("info_player_coop", "Where another player starts in co-op.", spawnPoint{}),
		sim.Define("info_player_deathmatch", "Where players start in a deathmatch.", spawnPoint{}),
		sim.Define("info_flag", "Where a team's flag stands in capture the flag.", flagStand{}),
		sim.Define("info_teleport_destination", "Where a teleporter leads, and which way its travellers then face.", spawnPoint{}),
		sim.Define("info_landmark", "A place that two maps share, by its name. See trigger_changelevel.", struct{}{}),
		sim.Define("info_notnull", "A place for others to aim at.", struct{}{}),
		sim.Define("info_null", "A place for lights to aim at. Without a name it takes no slot.", null{}),
	}
}

type worldspawn struct {
	gravity   float32
	objective string
}

func (s *worldspawn) Keys(k *sim.KeySet) {
	k.Number(&s.gravity, "gravity", 0, "In units a second squared. 0 leaves it to the profile.")
	k.Text(&s.objective, "objective", "", "The first goal that co-op players are shown. See target_objective.")
	k.Choice(new(int), profile.Key, []string{
		profile.Footfall, profile.Quake, profile.Quake2, profile.Quake3, profile.GoldSrc, profile.Nightfire,
	}, "Whose scale, pace and class names the map uses.")
	k.Text(new(string), "music", "", "Music of the catalogue, such as courtyard, cistern, summit or arena, or a WAV, Ogg Vorbis or MP3 file in the game folder. It plays over and over.")
	k.Text(new(string), "ambience", "", "A loop, named as in ambient_sound, that is heard everywhere under the sky.")
	k.Text(new(string), "ambience_indoors", "", "A loop that is heard everywhere under a roof.")
	k.Text(new(string), "sky", "", "The sky's pictures in env/, such as courtyard_.")
	k.Text(new(string), "_sunlight", "0", "The sun's brightness, for the compiler. 256 shows a texture as it is.")
	k.Text(new(string), "_sunlight_color", "1 1 1", "The sun's colour, for the compiler.")
	k.Text(new(string), "_sunlight_mangle", "0 -90 0", "The yaw and pitch at which sunlight travels, for the compiler.")
	k.Text(new(string), "_sunlight2", "0", "The sky's brightness, for the compiler.")
	k.Text(new(string), "_minlight", "0", "The least light anywhere, for the compiler.")
	k.Text(new(string), "_lightmap_scale", "", "Units between samples of light, for the compiler. 4 gives crisp shadows.")
}

func (s *worldspawn) Spawn(e *sim.Entity) {
	m := e.World().Map()
	e.World().SetGravity(cmp.Or(s.gravity, m.Profile.GravityOn(m.Name)))
	game.Of(e.World()).SetObjective(s.objective)
}

// spawnPoint needs no behaviour: the world reads spawn points from the map.
type spawnPoint struct{}

func (*spawnPoint) Keys(k *sim.KeySet) {
	k.EditorBox(standingBox())
	k.Choice(new(int), "base", []string{"none", "red", "blue"}, "The team that starts at an info_player_deathmatch in capture the flag.")
}

// flagStand needs none either.
type flagStand struct{}

func (*flagStand) Keys(k *sim.KeySet) {
	k.EditorBox(standingBox())
	k.Choice(new(int), "base", []string{"none", "red", "blue"}, "Whose flag it is. A map needs one of each.")
}

// standingBox is a character's box about a marker that is 24 units over the floor.
func standingBox() bsp.Box {
	return bsp.Box{Min: mgl32.Vec3{-16, -16, -24}, Max: mgl32.Vec3{16, 16, 32}}
}

type null struct{}

func (*null) Spawn(e *sim.Entity) {
	if e.Name() == "" {
		e.Remove()
	}
}
