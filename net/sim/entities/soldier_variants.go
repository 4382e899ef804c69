package entities

import (
	"image/color"
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim/shared"
)

// variant is one kind of soldier. Lengths are in map units.
type variant struct {
	name   string
	colour color.RGBA
	health int
	// attack is made burst times in a row. Its Weapon is carried in the hand.
	attack shared.Attack
	burst  int
	// It attacks from within reach, and comes no nearer than keep by choice.
	reach, keep float32
	// windUp is the warning that it gives, standing still, and rest the least
	// time between attacks at normal skill.
	windUp, rest time.Duration
	// pace is its share of a sprint.
	pace float32
	// grit is the damage that it takes at once without flinching.
	grit  int
	flies bool
}

func variants() []variant {
	const ms = time.Millisecond
	return []variant{
		{
			name: "gunner", colour: color.RGBA{110, 130, 70, 255}, health: 40,
			burst: 3, reach: 1200, keep: 200, windUp: 500 * ms, rest: 1200 * ms, pace: 0.5,
			attack: shared.Attack{Weapon: shared.Rifle, Cause: "rifle", Sound: builtin.SoundRifle, Damage: 4, Kick: 10, Pellets: 1, Spread: 2.5},
		},
		{
			name: "melee", colour: color.RGBA{190, 50, 45, 255}, health: 60,
			burst: 1, reach: 60, keep: 44, windUp: 200 * ms, rest: 450 * ms, pace: 0.75, grit: 15,
			attack: shared.Attack{Cause: "a blow", Sound: builtin.SoundMelee, Damage: 12, Kick: 90, Pellets: 1, Reach: 80},
		},
		{
			name: "grenadier", colour: color.RGBA{215, 140, 40, 255}, health: 120,
			burst: 1, reach: 600, keep: 260, windUp: 600 * ms, rest: 1800 * ms, pace: 0.4, grit: 25,
			attack: shared.Attack{
				Weapon: shared.GrenadeLauncher, Cause: "grenade", Sound: builtin.SoundGrenade,
				Damage: 40, Projectile: builtin.PropGrenade, Speed: 600, Lobbed: true, Radius: 100,
			},
		},
		{
			name: "heavy", colour: color.RGBA{70, 75, 105, 255}, health: 300,
			burst: 1, reach: 1400, keep: 300, windUp: 800 * ms, rest: 1600 * ms, pace: 0.3, grit: 70,
			attack: shared.Attack{
				Weapon: shared.RocketLauncher, Cause: "rocket", Sound: builtin.SoundRocket,
				Damage: 45, Projectile: builtin.PropRocket, Speed: 600, Radius: 110,
			},
		},
		{
			name: "flyer", colour: color.RGBA{150, 90, 200, 255}, health: 60,
			burst: 2, reach: 900, keep: 260, windUp: 400 * ms, rest: 1300 * ms, pace: 0.45, flies: true,
			attack: shared.Attack{Cause: "spike", Sound: builtin.SoundBounce, Damage: 9, Kick: 20, Projectile: builtin.PropSpike, Speed: 600},
		},
	}
}
