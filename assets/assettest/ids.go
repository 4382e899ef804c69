package assettest

// The IDs of the built-in catalogue's weapons, ammunition and power-ups.
const (
	Rifle, Shotgun, GrenadeLauncher, RocketLauncher       = 1, 2, 3, 4
	Bullets, Shells, Rockets                              = 1, 2, 3
	QuadDamage, Invulnerability, Invisibility, HazardSuit = 1, 2, 3, 4
)
