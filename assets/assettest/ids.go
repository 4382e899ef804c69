package assettest

// The IDs of the built-in catalogue's weapons.
const (
	Rifle = iota + 1
	Shotgun
	GrenadeLauncher
	RocketLauncher
)

// Those of its ammunition.
const (
	Bullets = iota + 1
	Shells
	Rockets
)

// Those of its power-ups.
const (
	QuadDamage = iota + 1
	Invulnerability
	Invisibility
	HazardSuit
)
