package builtin

import (
	"embed"
	"io/fs"
	"strings"
)

const (
	// Character is the default character's name in FS.
	Character = "models/footfall.glb"
	// Map is the default map's name, as the map command takes it.
	Map = "courtyard"
	// MapFile is the default map's name in FS.
	MapFile = "maps/" + Map + ".bsp"
)

//go:embed game
var embedded embed.FS

// FS returns the embedded files, laid out as a game folder: env, maps, models,
// sounds and textures.
func FS() fs.FS {
	game, _ := fs.Sub(embedded, "game") // Sub fails only for a malformed name.
	return game
}

// The files' base names, in the order of the constants.
const (
	propNames = `rifle shotgun grenade_launcher rocket_launcher grenade rocket spike gib
		health_small health health_mega armour bullets shells rockets key power_up
		barrel torch brazier lamp hands`
	soundNames = `step1 step2 step3 step4 jump land splash rifle shotgun grenade rocket empty
		melee bounce explosion impact hit pain death gib alert door_start door_stop locked
		button lift_start lift_stop teleport jump_pad break health armour ammo key power_up
		respawn secret message menu loop_motor loop_fire loop_water loop_wind loop_hum loop_drip`
)

// File returns the prop's name in FS, such as "models/props/rifle.glb". It is
// empty for PropNone and for a number that names no prop.
func (p Prop) File() string { return nthFile(propNames, int(p), "models/props/", ".glb") }

// File returns the sound's name in FS, such as "sounds/jump.wav". It is empty
// for SoundNone and for a number that names no sound.
func (s Sound) File() string { return nthFile(soundNames, int(s), "sounds/", ".wav") }

// nthFile counts names from 1.
func nthFile(names string, n int, folder, extension string) string {
	for name := range strings.FieldsSeq(names) {
		if n--; n == 0 {
			return folder + name + extension
		}
	}
	return ""
}
