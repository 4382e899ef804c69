package sandbox

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"footfall/assets/textfile"
	"footfall/net/script/internal/sandbox/internal/codegen"
)

// Compile returns a script as a function. An error begins with the name and line.
func (b *Box) Compile(name string, text []byte) (*lua.LFunction, error) {
	if len(text) > maxSource {
		return nil, fmt.Errorf("%s: a script may hold at most %d bytes", name, maxSource)
	}
	source, err := textfile.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if fault, ok := errors.AsType[*parse.Error](err); ok {
		if fault.Pos.Line == parse.EOF {
			lines := 1 + strings.Count(strings.TrimRight(source, " \t\r\n"), "\n")
			return nil, fmt.Errorf("%s:%d: %s at the end of the file", name, lines, fault.Message)
		}
		return nil, fmt.Errorf("%s:%d: %s near '%.40s'", name, fault.Pos.Line, fault.Message, fault.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	proto, err := codegen.Compile(chunk, name, b.operators)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	return b.State.NewFunctionFromProto(proto), nil
}
