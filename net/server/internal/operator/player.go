// Package operator carries out the console's commands on a world's entities.
package operator

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// Console holds the console's commands on entities, as run by one player, or by
// a server's own console. Each returns its reply.
//
// A selector picks entities: a slot number, with or without #; a name or a class,
// in which * and ? are wildcards; !self; or nothing, for what the player aims at.
type Console struct {
	game *game.Game
	// caller is nil for a server's own console.
	caller *sim.Entity
}

// New returns the commands of a player, or of nobody for nil.
func New(g *game.Game, caller *sim.Entity) Console { return Console{g, caller} }

var errNoPlayer = errors.New("only a player can do that")

func (c Console) living() (*sim.Entity, error) {
	switch e := c.caller; {
	case !e.IsPlayer():
		return nil, errNoPlayer
	case e.Dead() || e.Bodiless():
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
	on := e.MoveType() != sim.MoveNoclip
	e.SetMoveType(sim.MoveWalk)
	if on {
		e.SetMoveType(sim.MoveNoclip)
	} else {
		e.SetOrigin(c.game.Footing(e.Origin()))
	}
	return onOff("Noclip", on), nil
}

// God turns freedom from damage on or off.
func (c Console) God() (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	e.SetInvulnerable(!e.Invulnerable())
	return onOff("God mode", e.Invulnerable()), nil
}

// Lumos turns the player's carried light on or off. It is no cheat, so guests may run it.
func (c Console) Lumos() (string, error) {
	e, err := c.living()
	if err != nil {
		return "", err
	}
	on := e.State().Flags&shared.Lumos == 0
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
	args = strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	if len(args) > 0 {
		const furthest = 1e9
		numbers := mgl32.Vec4{3: e.Input().Yaw}
		for i, arg := range args {
			n, err := strconv.ParseFloat(arg, 32)
			if err != nil || len(args) < 3 || len(args) > 4 || !(math.Abs(n) <= furthest) {
				return "", errors.New("give X Y Z, and perhaps a yaw, as numbers")
			}
			numbers[i] = float32(n)
		}
		at, yaw := numbers.Vec3(), numbers[3]
		if e.MoveType() != sim.MoveNoclip {
			at = c.game.Footing(at)
		}
		e.Teleport(at, yaw)
	}
	return fmt.Sprintf("You are at %s, facing %.0f.", formatVector(e.Origin()), e.Input().Yaw), nil
}

// Kill kills the player.
func (c Console) Kill() (string, error) {
	e, err := c.living()
	if err == nil {
		e.Hurt(sim.Damage{Attacker: e, Fatal: true, Direct: true, Cause: "gave up"})
	}
	return "", err
}

// Give gives the player one of game.Gifts.
func (c Console) Give(what string, amount int) (string, error) {
	e, err := c.living()
	if err == nil {
		err = game.Give(e, what, amount)
	}
	if err != nil {
		return "", err
	}
	return "Given: " + strings.ToLower(what) + ".", nil
}
