package script

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	lua "github.com/yuin/gopher-lua"

	"footfall/net/sim/shared"
)

func (s *Script) vector64(v mgl64.Vec3) lua.LValue {
	return &lua.LUserData{Value: v, Metatable: s.vectorType}
}

func (s *Script) vector(v mgl32.Vec3) lua.LValue {
	return s.vector64(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// asVector reads a vec, or a table of x, y and z or of three numbers.
func asVector(value lua.LValue) (v mgl64.Vec3, ok bool) {
	switch value := value.(type) {
	case *lua.LUserData:
		v, ok = value.Value.(mgl64.Vec3)
	case *lua.LTable:
		for i, axis := range [...]string{"x", "y", "z"} {
			n, found := value.RawGetString(axis).(lua.LNumber)
			if !found {
				n, found = value.RawGetInt(i + 1).(lua.LNumber)
			}
			v[i], ok = float64(n), found
			if !ok {
				break
			}
		}
	}
	return v, ok
}

func (c call) vector64(n int) mgl64.Vec3 {
	v, ok := asVector(c.Get(n))
	if !ok {
		c.ArgError(n, "vec expected, got "+c.Get(n).Type().String())
	}
	return v
}

// point reads a vector that is to go into the world.
func (c call) point(n int) mgl32.Vec3 {
	v := c.vector64(n)
	if !(v.Len() <= largest) {
		c.ArgError(n, "the vec is too large, or is not a number")
	}
	return narrow(v)
}

func (s *Script) openVectors() {
	methods := s.box.State.NewTable()
	s.register(methods, functions{
		"length":   func(c call) lua.LValue { return lua.LNumber(c.vector64(1).Len()) },
		"distance": func(c call) lua.LValue { return lua.LNumber(c.vector64(1).Sub(c.vector64(2)).Len()) },
		"dot":      func(c call) lua.LValue { return lua.LNumber(c.vector64(1).Dot(c.vector64(2))) },
		"unit": func(c call) lua.LValue {
			if v := c.vector64(1); v.Len() > 0 {
				return s.vector64(v.Normalize())
			}
			return c.Get(1)
		},
		"yaw": func(c call) lua.LValue {
			yaw, _ := shared.Bearing(c.point(1))
			return lua.LNumber(yaw)
		},
	})
	s.vectorType = s.newType("vec", functions{
		"__index": func(c call) lua.LValue {
			if name := c.CheckString(2); len(name) == 1 && name >= "x" && name <= "z" {
				return lua.LNumber(c.vector64(1)[name[0]-'x'])
			}
			return methods.RawGet(c.Get(2))
		},
		"__newindex": func(c call) lua.LValue {
			c.RaiseError("a vec cannot be changed: make another")
			return nil
		},
	})
	s.register(s.vectorType, s.arithmetic())
	s.register(s.box.State.G.Global, functions{
		"vec": func(c call) lua.LValue {
			return s.vector64(mgl64.Vec3{float64(c.OptNumber(1, 0)), float64(c.OptNumber(2, 0)), float64(c.OptNumber(3, 0))})
		},
		"direction": func(c call) lua.LValue {
			yaw, pitch := mgl64.DegToRad(float64(c.CheckNumber(1))), mgl64.DegToRad(float64(c.OptNumber(2, 0)))
			return s.vector64(mgl64.Vec3{math.Cos(yaw) * math.Cos(pitch), math.Sin(yaw) * math.Cos(pitch), 0 - math.Sin(pitch)})
		},
	})
}

func (s *Script) arithmetic() functions {
	return functions{
		"__add": func(c call) lua.LValue { return s.vector64(c.vector64(1).Add(c.vector64(2))) },
		"__sub": func(c call) lua.LValue { return s.vector64(c.vector64(1).Sub(c.vector64(2))) },
		"__unm": func(c call) lua.LValue { return s.vector64(mgl64.Vec3{}.Sub(c.vector64(1))) },
		"__div": func(c call) lua.LValue { return s.vector64(c.vector64(1).Mul(1 / float64(c.CheckNumber(2)))) },
		"__eq":  func(c call) lua.LValue { return lua.LBool(c.vector64(1) == c.vector64(2)) },
		"__mul": func(c call) lua.LValue {
			if scale, ok := c.Get(1).(lua.LNumber); ok {
				return s.vector64(c.vector64(2).Mul(float64(scale)))
			}
			return s.vector64(c.vector64(1).Mul(float64(c.CheckNumber(2))))
		},
		"__tostring": func(c call) lua.LValue { return lua.LString(formatVector(c.vector64(1))) },
		"__concat":   join,
	}
}

// formatVector writes a vector as a map's key holds it.
func formatVector(v mgl64.Vec3) string {
	return fmt.Sprint(float32(v[0]), float32(v[1]), float32(v[2]))
}

// join lets a value of ours be joined to text.
func join(c call) lua.LValue {
	return lua.LString(c.ToStringMeta(c.Get(1)).String() + c.ToStringMeta(c.Get(2)).String())
}
