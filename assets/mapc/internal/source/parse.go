package source

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/work"
)

// The limits on a source.
const (
	MaxBytes    = 128 << 20
	maxEntities = 1 << 16
	maxKeys     = 1 << 10
	maxText     = 1 << 16 // of a key with its value
	MaxBrushes  = 1 << 18
	maxFaces    = 256 // of one brush
)

type parser struct {
	scanner
	job     *work.Job
	brushes int
	// fault is the first thing wrong with the present face line.
	fault error
}

// Parse reads a source. A brush that cannot be read is left out with a
// warning; anything else that is wrong is an error.
func Parse(job *work.Job, data []byte) (*File, error) {
	if len(data) > MaxBytes {
		return nil, job.Errorf(0, "larger than the limit of %d MiB", MaxBytes>>20)
	}
	p := parser{scanner: newScanner(data), job: job}
	file := &File{Game: p.header("Game"), Format: p.header("Format")}
	for p.peek() != 0 {
		if len(file.Entities) == maxEntities {
			return nil, job.Errorf(p.line, "more than the limit of %d entities", maxEntities)
		}
		entity, err := p.entity()
		if err != nil {
			return nil, err
		}
		file.Entities = append(file.Entities, entity)
	}
	return file, nil
}

func (p *parser) entity() (*Entity, error) {
	if !p.take('{') {
		return nil, p.job.Errorf(p.line, "expected { to open an entity, found %.20q; is this a .map file?", p.word(""))
	}
	e := &Entity{Line: p.line}
	for !p.take('}') {
		var err error
		switch p.peek() {
		case '"':
			err = p.pair(e)
		case '{':
			err = p.brush(e)
		case 0:
			err = p.job.Errorf(p.line, "the file ends inside the entity that opens on line %d", e.Line)
		default:
			err = p.job.Errorf(p.line, "expected a key, a brush or }, found %.20q", p.word(""))
		}
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (p *parser) pair(e *Entity) error {
	line := p.line
	key, closed := p.quoted()
	if !closed {
		return p.job.Errorf(line, "a key has no closing quote")
	}
	value, closed := p.quoted()
	if !closed || p.line != line {
		return p.job.Errorf(line, "key %.40q needs a value in quotes on the same line", key)
	}
	if len(key)+len(value) > maxText {
		return p.job.Errorf(line, "key %.40q and its value are longer than the limit of %d bytes", key, maxText)
	}
	if len(e.Dict) == maxKeys {
		return p.job.Errorf(line, "more than the limit of %d keys in one entity", maxKeys)
	}
	e.Dict = append(e.Dict, bsp.Pair{Key: key, Value: value})
	return nil
}

func (p *parser) brush(e *Entity) error {
	p.take('{')
	brush := Brush{Line: p.line}
	p.brushes++
	if p.brushes > MaxBrushes {
		return p.job.Errorf(p.line, "more than the limit of %d brushes", MaxBrushes)
	}
	for !p.take('}') {
		if c := p.peek(); c == 0 || c == '{' || c == '"' {
			return p.job.Errorf(p.line, "the brush that opens on line %d has no closing }", brush.Line)
		}
		start := p.scanner
		face := p.face()
		if len(brush.Faces) == maxFaces {
			p.fault = fmt.Errorf("more than the limit of %d faces", maxFaces)
		}
		if p.fault != nil {
			p.job.Warnf(face.Line, "brush left out: %v", p.fault)
			p.scanner, p.fault = start, nil
			return p.skipBlock(brush.Line)
		}
		brush.Faces = append(brush.Faces, face)
	}
	e.Brushes = append(e.Brushes, brush)
	return nil
}

// skipBlock passes the brace that closes the present block.
func (p *parser) skipBlock(opened int) error {
	for depth := 1; depth > 0; {
		switch p.word("") {
		case "{":
			depth++
		case "}":
			depth--
		case "":
			return p.job.Errorf(p.line, "the brush that opens on line %d has no closing }", opened)
		}
	}
	return nil
}

func (p *parser) face() Face {
	f := Face{Line: p.line}
	if strings.HasPrefix(p.rest, "patchDef") || strings.HasPrefix(p.rest, "brushDef") {
		p.fault = fmt.Errorf("%.20q belongs to Quake III, whose sources are not supported", p.word("{"))
		return f
	}
	a, b, c := p.point(), p.point(), p.point()
	if normal := a.Sub(b).Cross(c.Sub(b)); normal.Len() > 1e-9 {
		f.Normal, f.Point = normal.Unit(), a
	}
	if p.peek() == '"' {
		f.Texture, _ = p.quoted()
	} else {
		f.Texture = p.word("")
	}
	f.UV = p.alignment(f.Normal)
	if c := p.peek(); c == '-' || c >= '0' && c <= '9' {
		f.Numbered = true
		f.Contents, f.Flags, f.Value = uint32(int64(p.number())), uint32(int64(p.number())), int32(int64(p.number()))
	}
	return f
}

// alignment reads how a texture lies, in Valve's form or the standard one.
func (p *parser) alignment(normal geom.Vec) (uv [2]geom.Mapping) {
	if p.peek() == '[' {
		for i := range uv {
			p.expect('[')
			uv[i] = geom.Mapping{Axis: p.vector(), Offset: p.number()}
			p.expect(']')
		}
		p.number() // the rotation is already in the axes
	} else {
		uv[0].Offset, uv[1].Offset = p.number(), p.number()
		uv[0].Axis, uv[1].Axis = StandardAxes(normal, p.number())
	}
	for i := range uv {
		if scale := p.number(); math.Abs(scale) > 1e-6 {
			uv[i].Axis = uv[i].Axis.Scale(1 / scale)
		}
	}
	return uv
}

// StandardAxes returns the texture axes that the standard format implies: those
// of the nearest floor or wall, turned by an angle in degrees.
func StandardAxes(normal geom.Vec, degrees float64) (u, v geom.Vec) {
	right, up := geom.Axis(0), geom.Axis(2)
	switch normal.Major() {
	case 0:
		right = geom.Axis(1)
	case 2:
		up = geom.Axis(1)
	}
	sin, cos := geom.SinCos(degrees)
	return right.Scale(cos).Along(up, sin), right.Scale(sin).Along(up, -cos)
}

func (p *parser) point() geom.Vec {
	p.expect('(')
	defer p.expect(')')
	return p.vector()
}

func (p *parser) vector() geom.Vec { return geom.Vec{X: p.number(), Y: p.number(), Z: p.number()} }

func (p *parser) number() float64 {
	word := p.word("()[]}/")
	n, err := strconv.ParseFloat(word, 64)
	if err == nil && math.Abs(n) <= maxNumber {
		return n
	}
	if p.fault == nil {
		p.fault = fmt.Errorf("expected a number, found %.20q", word)
	}
	return 0
}

func (p *parser) expect(c byte) {
	if !p.take(c) && p.fault == nil {
		p.fault = fmt.Errorf("expected %c, found %.20q", c, p.word(""))
	}
}
