package script

import (
	lua "github.com/yuin/gopher-lua"

	"footfall/assets/defs"
	"footfall/net/script/internal/sandbox"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// entryID reads the name of one of a table's entries, or any number that fits a byte.
func entryID[ID ~uint8, T any](c call, n int, table *defs.Table[ID, T]) ID {
	if _, numeric := sandbox.Number(c.Get(n)); !numeric && c.Get(n) != lua.LNil {
		return ID(1 + c.CheckOption(n, table.Names()))
	}
	id := c.OptInt(n, 0)
	if id < 0 || id > 255 {
		c.ArgError(n, "an id runs from 0 to 255")
	}
	return ID(id)
}

// setMounted shows an NPC on a mount. A player rides it.
func setMounted(c call, e *sim.Entity) {
	mounts := &c.world().Catalogue().Mounts
	_, spell := c.character().IDs()
	id := entryID(c, 3, mounts)
	switch {
	case !c.on(2):
		id = 0
	case e.IsPlayer() && mounts.Name(id) == "":
		id = 1
	}
	if e.IsPlayer() {
		e.SetMount(id, move.Airspace{})
		return
	}
	e.SetFlags(shared.Mounted, c.on(2))
	e.SetIDs(uint8(id), spell)
}

func setCasting(c call, e *sim.Entity) {
	mount, _ := c.character().IDs()
	id := entryID(c, 3, &c.world().Catalogue().Spells)
	if !c.on(2) {
		id = 0
	}
	e.SetFlags(shared.Cast, c.on(2))
	e.SetIDs(mount, uint8(id))
}

// moves are in the table game, as rules are.
func (s *Script) moves() functions {
	return functions{
		"mount": get(func(c call, _ *sim.Entity) lua.LValue {
			if name := c.world().Catalogue().Mounts.Name(c.character().Riding()); name != "" {
				return lua.LString(name)
			}
			return lua.LNil
		}),
		"cast": set(func(c call, _ *sim.Entity) {
			s.box.Charge(spawnCost)
			c.character().Cast(defs.SpellID(1 + c.CheckOption(2, c.world().Catalogue().Spells.Names())))
		}),
	}
}
