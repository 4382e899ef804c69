package script

import (
	"crypto/sha256"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// modules is what require can load, and what each has returned: nil while it runs.
type modules struct {
	sources []Source
	values  map[string]lua.LValue
}

// ModuleFile returns the file that require loads for a name.
func ModuleFile(name string) string {
	return "scripts/" + strings.ToLower(strings.ReplaceAll(name, ".", "/")) + ".lua"
}

// require is for the top level alone, so that a save can count on the same functions in the same order.
func (s *Script) require(c call) lua.LValue {
	if s.loaded {
		c.RaiseError("require must be called at the top level of the script")
	}
	name := ModuleFile(c.CheckString(1))
	if value, known := s.modules.values[name]; known {
		if value == nil {
			c.RaiseError("%s requires itself, or has failed", name)
		}
		return value
	}
	i := slices.IndexFunc(s.modules.sources, func(m Source) bool { return m.Name == name })
	if i < 0 {
		c.RaiseError("there is no %.100s", name)
	}
	text := s.modules.sources[i].Text
	top, err := s.box.Compile(name, text)
	c.check(err)
	s.numberProtos(top.Proto)
	s.textHash = sha256.Sum256(slices.Concat(s.textHash[:], text))
	s.modules.values[name] = nil
	value, err := s.box.Call(top)
	c.check(err)
	if value == lua.LNil {
		value = lua.LTrue
	}
	s.modules.values[name] = value
	return value
}
