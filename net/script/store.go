package script

import (
	"maps"

	"github.com/go-gl/mathgl/mgl64"
	lua "github.com/yuin/gopher-lua"

	"footfall/net/sim"
)

// Limits on a Store.
const (
	maxRemembered   = 256
	maxSharedFields = 32
	maxStoredText   = 1000
)

// Store holds the plain values that all of a server's scripts share. It outlasts
// maps, and can be saved with a world. The zero Store is empty.
type Store struct {
	remembered map[string]savedValue
	fields     map[*sim.Entity]map[string]savedValue
}

// forget drops the fields of whatever is not in a world.
func (s *Store) forget(w *sim.World) {
	maps.DeleteFunc(s.fields, func(e *sim.Entity, _ map[string]savedValue) bool { return !e.Alive() || e.World() != w })
}

func (c call) store() *Store {
	c.world() // the last map's scripts may still write to it during a top level
	return c.script.host.Store()
}

func (s *Script) storing() functions {
	return functions{
		"remember": func(c call) lua.LValue {
			store := c.store()
			store.remembered = c.put(store.remembered, 1, maxRemembered)
			return nil
		},
		"recall": func(c call) lua.LValue { return s.plain(c.store().remembered[c.CheckString(1)]) },
		"setField": set(func(c call, e *sim.Entity) {
			store := c.store()
			if store.fields == nil {
				store.fields = map[*sim.Entity]map[string]savedValue{}
			}
			store.fields[e] = c.put(store.fields[e], 2, maxSharedFields)
		}),
		"field": get(func(c call, e *sim.Entity) lua.LValue { return s.plain(c.store().fields[e][c.CheckString(2)]) }),
	}
}

// put reads a name at n and a value after it, and returns values with the change made.
func (c call) put(values map[string]savedValue, n, most int) map[string]savedValue {
	name, value := c.CheckString(n), c.Get(n+1)
	if value == lua.LNil {
		delete(values, name)
		return values
	}
	saved, isPlain := savePlain(value)
	switch _, known := values[name]; {
	case !isPlain:
		c.ArgError(n+1, "only a number, text, a boolean or a vec can be shared")
	case len(name) > maxStoredText || len(saved.text) > maxStoredText:
		c.RaiseError("a shared name or text has at most %d bytes", maxStoredText)
	case !known && len(values) >= most:
		c.RaiseError("there is room for %d names here: set one to nil", most)
	case values == nil:
		values = map[string]savedValue{}
	}
	values[name] = saved
	return values
}

// savePlain returns a value that belongs to no script.
func savePlain(value lua.LValue) (saved savedValue, isPlain bool) {
	switch value := value.(type) {
	case lua.LBool:
		if value {
			saved.number = 1
		}
		saved.isBoolean = true
	case lua.LNumber:
		saved.isNumber, saved.number = true, float64(value)
	case lua.LString:
		saved.isText, saved.text = true, string(value)
	case *lua.LUserData:
		if v, ok := value.Value.(mgl64.Vec3); ok {
			saved.vector = &v
		}
	}
	return saved, saved != savedValue{}
}

// plain undoes savePlain, and gives nil for any other value.
func (s *Script) plain(v savedValue) lua.LValue {
	switch {
	case v.isBoolean:
		return lua.LBool(v.number != 0)
	case v.isNumber:
		return lua.LNumber(v.number)
	case v.isText:
		return lua.LString(v.text)
	case v.vector != nil:
		return s.vector64(*v.vector)
	}
	return lua.LNil
}
