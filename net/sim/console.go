package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/net/sim/shared"
)

// Console holds the console's commands on entities, as run by one player, or by
// a server's own console. Each returns its reply.
//
// A selector picks entities: a slot number, with or without #; a name or a class,
// in which * and ? are wildcards; !self; or nothing, for what the player aims at.
type Console struct {
	world  *World
	caller shared.Handle
}

// Console returns the commands of a player, or of nobody for the zero Handle.
func (w *World) Console(caller shared.Handle) Console { return Console{w, caller} }

func (c Console) living() (*Entity, error) {
	switch e := c.world.Entity(c.caller); {
	case !e.IsPlayer():
		return nil, errors.New("only a player can do that")
	case e.dead:
		return nil, errors.New("you must be alive to do that")
	default:
		return e, nil
	}
}

func onOff(what string, on bool) string {
	if on {
		return what + " is on."
	}
	return what + " is off."
}

// Noclip turns flying through walls on or off.
func (c Console) Noclip() (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	on := e.moveType != MoveNoclip
	if e.SetMoveType(MoveWalk); on {
		e.SetMoveType(MoveNoclip)
	} else {
		e.SetOrigin(c.world.Footing(e.at.Origin))
	}
	return onOff("Noclip", on), nil
}

// God turns freedom from damage on or off.
func (c Console) God() (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	e.armoured = !e.armoured
	return onOff("God mode", e.armoured), nil
}

// Lumos turns the player's carried light on or off. It is no cheat, so guests may run it.
func (c Console) Lumos() (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	on := e.character.forced&shared.Lumos == 0
	e.SetFlags(shared.Lumos, on)
	return onOff("Your light", on), nil
}

// SetPos takes X, Y and Z for the player's feet, and optionally a yaw. With no
// arguments it says where they are.
func (c Console) SetPos(args ...string) (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	if args = strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " ")); len(args) > 0 {
		at, ok := parseVector(strings.Join(args, " "))
		yaw := e.character.input.Yaw
		if ok && len(args) > 3 {
			yaw, ok = parseNumber[float32](args[3])
		}
		if !ok || len(args) > 4 {
			return "", errors.New("give X Y Z, and perhaps a yaw, as numbers")
		}
		if e.moveType != MoveNoclip {
			at = c.world.Footing(at)
		}
		e.Teleport(at, yaw)
	}
	return fmt.Sprintf("You are at %s, facing %.0f.", formatVector(e.at.Origin), e.character.input.Yaw), nil
}

// Kill kills the player.
func (c Console) Kill() (string, error) {
	e, err := c.living()
	if err == nil {
		e.Hurt(Damage{Attacker: e, Fatal: true, Direct: true, Cause: "gave up"})
	}
	return "", err
}

// Gifts lists what Give takes.
func Gifts() []string {
	return []string{
		"all", "health", "armour", "keys", "weapons", "ammo", "rifle", "shotgun", "grenade_launcher", "rocket_launcher",
		"bullets", "shells", "rockets", "quad_damage", "invulnerability", "invisibility", "hazard_suit",
	}
}

// Give gives the player one of Gifts. The amount is in seconds for a power-up,
// and 0 is a generous default.
func (c Console) Give(what string, amount int) (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	what = strings.ReplaceAll(strings.ToLower(what), "armor", "armour")
	if !slices.Contains(Gifts(), what) || amount < 0 {
		return "", fmt.Errorf("give takes one of %s, and perhaps an amount", strings.Join(Gifts(), ", "))
	}
	wants := func(names ...string) bool { return slices.Contains(names, strings.ReplaceAll(what, "_", " ")) }
	much := func(usual int) int { return min(cmp.Or(amount, usual), 9999) }
	if wants("all", "health") {
		e.GiveHealth(much(FullHealth), max(much(FullHealth), FullHealth))
	}
	if wants("all", "armour") {
		e.GiveArmour(much(MaxArmour), MaxArmour)
	}
	if wants("all", "keys") {
		e.GiveDoorKeys(shared.SilverKey | shared.GoldKey)
	}
	for weapon := shared.RocketLauncher; weapon > shared.NoWeapon; weapon-- {
		if wants("all", "weapons", weapon.String()) {
			e.GiveWeapon(weapon)
		}
		if ammo := weapon.Ammo(); wants("all", "weapons", "ammo", weapon.String()) || wants(ammo.String()) && weapon != shared.GrenadeLauncher {
			e.GiveAmmo(ammo, much(ammo.Limit()))
		}
	}
	for kind := range shared.PowerUpKinds {
		if wants(kind.String()) {
			e.GivePowerUp(kind, time.Duration(much(30))*time.Second)
		}
	}
	return "Given: " + what + ".", nil
}
