// Package shader reads Quake III's shader scripts, and flattens a shader's stages
// into the one image and blend that a material has.
package shader

import (
	"iter"
	"path"
	"strings"

	"footfall/assets/internal/numeral"
)

// The limits on one shader, which are those of the game. Anything past them is ignored.
const maxStages, maxFrames = 8, 8

// Shader is the part of a script's entry that we use.
type Shader struct {
	Stages []Stage
	// EditorImage is what the map's author saw.
	EditorImage string
	// SkyBox is the start of the names of a sky's six images.
	SkyBox string
	// Fog is the colour of a fog volume, or nil.
	Fog *[3]float32

	Sky, NoDraw, TwoSided, Portal bool
	// Decal surfaces lie on others, and must be drawn in front of them.
	Decal bool
	// sprite surfaces turn to the viewer, and drifting ones move by themselves.
	sprite, drifting bool
}

// Stage is one layer of a shader.
type Stage struct {
	// Images has no extensions. Several are shown in turn, FrameRate a second.
	Images    []string
	FrameRate float32
	Lightmap  bool
	// What is drawn is the stage times Source, plus what is there times Dest.
	Source, Dest Factor
	// Tint multiplies red, green, blue and alpha.
	Tint          [4]float32
	Scale, Scroll [2]float32

	AlphaTest, VertexLit, VertexAlpha, Environment, Detail bool
	// Ripples is set by turbulence, and Moves by any change of place over time.
	Ripples, Moves bool
}

// Factor is one side of a blend.
type Factor uint8

// The factors. Each odd one is one minus the one before.
const (
	Zero Factor = iota
	One
	SourceColour
	InverseSourceColour
	SourceAlpha
	InverseSourceAlpha
	DestColour
	InverseDestColour
)

// Name returns a shader's or image's name as we compare them.
func Name(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}

// Entries yields the name and the body of each shader in a script. Scripts as
// shipped have stray braces, so nothing is an error.
func Entries(script string) iter.Seq2[string, string] {
	return func(yield func(name, body string) bool) {
		s := newScanner(strings.TrimPrefix(script, "\ufeff"))
		var name, body string
		for depth := 0; s.rest != ""; {
			switch token := s.next(); {
			case token == "{":
				if depth++; depth == 1 {
					body = s.rest
				}
			case token == "}" && depth > 0:
				if depth--; depth == 0 && !yield(Name(name), body[:len(body)-len(s.rest)-1]) {
					return
				}
			case depth == 0 && token != "\n" && token != "}":
				name = token
			}
		}
	}
}

// Parse reads a shader's body, skipping what it does not know.
func Parse(body string) Shader {
	var sh Shader
	var stage *Stage
	var line words
	for s := newScanner(body + "\n"); s.rest != ""; {
		token := s.next()
		if token != "\n" && token != "{" && token != "}" {
			line = append(line, strings.ToLower(token))
			continue
		}
		if stage != nil {
			stage.apply(line)
		} else {
			sh.apply(line)
		}
		line = nil
		if token == "{" {
			stage = newStage()
		} else if token == "}" && stage != nil {
			if len(sh.Stages) < maxStages {
				sh.Stages = append(sh.Stages, *stage)
			}
			stage = nil
		}
	}
	// Drifting sprites are smoke and sparks. Held still, they are only a heap of squares.
	sh.TwoSided, sh.NoDraw = sh.TwoSided || sh.sprite, sh.NoDraw || sh.sprite && sh.drifting
	return sh
}

// Plain returns the shader that a bare image gets: itself, lit.
func Plain(image string) Shader {
	light, texture := newStage(), newStage()
	light.Lightmap = true
	texture.Images, texture.Source = []string{image}, DestColour
	return Shader{Stages: []Stage{*light, *texture}}
}

func newStage() *Stage {
	return &Stage{Source: One, Tint: [4]float32{1, 1, 1, 1}, Scale: [2]float32{1, 1}}
}

func (sh *Shader) apply(line words) {
	switch arg := line.at(1); line.at(0) {
	case "surfaceparm":
		sh.Sky = sh.Sky || arg == "sky"
		sh.NoDraw = sh.NoDraw || arg == "nodraw"
	case "skyparms":
		if sh.Sky = true; arg != "-" && arg != "full" && arg != "half" {
			sh.SkyBox = arg
		}
	case "fogparms":
		sh.Fog = &[3]float32{line.number(1), line.number(2), line.number(3)}
	case "cull":
		sh.TwoSided = arg != "front"
	case "deformvertexes":
		sh.sprite, sh.drifting = sh.sprite || strings.HasPrefix(arg, "autosprite"), sh.drifting || arg == "move"
	case "portal":
		sh.Portal = true
	case "polygonoffset":
		sh.Decal = true
	case "qer_editorimage":
		sh.EditorImage = Name(arg)
	}
}

func (s *Stage) apply(line words) {
	switch arg := line.at(1); line.at(0) {
	case "map", "clampmap":
		if s.Lightmap = arg == "$lightmap"; !s.Lightmap && arg != "$whiteimage" && arg != "*white" {
			s.Images = []string{Name(arg)}
		}
	case "animmap":
		s.Images, s.FrameRate = nil, line.number(1)
		for i := 2; i < min(len(line), 2+maxFrames); i++ {
			s.Images = append(s.Images, Name(line[i]))
		}
	case "blendfunc":
		s.Source, s.Dest = blend(arg, line.at(2))
	case "alphafunc":
		s.AlphaTest = true
	case "rgbgen":
		s.VertexLit = arg == "vertex" || arg == "exactvertex" || arg == "lightingdiffuse"
		for i := range 3 {
			s.Tint[i] = line.level(i)
		}
	case "alphagen":
		s.Tint[3], s.VertexAlpha = line.level(0), arg == "vertex" || arg == "oneminusvertex"
	case "tcgen", "texgen":
		s.Environment = arg == "environment"
	case "tcmod":
		s.move(arg, [2]float32{line.number(2), line.number(3)})
	case "detail":
		s.Detail = true
	}
}

func (s *Stage) move(how string, by [2]float32) {
	for i, v := range by {
		switch {
		case how == "scale" && v != 0:
			s.Scale[i], s.Scroll[i] = s.Scale[i]*v, s.Scroll[i]*v
		case how == "scroll":
			s.Scroll[i] += v
		}
	}
	s.Ripples = s.Ripples || how == "turb"
	s.Moves = s.Moves || how != "scale" && how != "transform"
}

func blend(source, dest string) (Factor, Factor) {
	switch source {
	case "add", "gl_add":
		return One, One
	case "filter":
		return DestColour, Zero
	case "blend":
		return SourceAlpha, InverseSourceAlpha
	}
	return factor(source), factor(dest)
}

// factor takes the screen's own alpha to be one.
func factor(name string) Factor {
	name, inverse := strings.CutPrefix(strings.TrimPrefix(name, "gl_"), "one_minus_")
	f := One
	switch name {
	case "zero":
		f = Zero
	case "src_color":
		f = SourceColour
	case "src_alpha":
		f = SourceAlpha
	case "dst_color":
		f = DestColour
	}
	if inverse {
		f ^= 1
	}
	return f
}

// words is one line of a script.
type words []string

func (w words) at(i int) string {
	if i < len(w) {
		return w[i]
	}
	return ""
}

// number is zero for anything but a number of a sensible size.
func (w words) number(i int) float32 {
	v, _ := numeral.Prefix(w.at(i))
	if v <= -1e4 || v >= 1e4 {
		return 0
	}
	return float32(v)
}

// level returns a channel of what an rgbGen or alphaGen line gives, on average.
func (w words) level(channel int) float32 {
	v := float32(1)
	switch w.at(1) {
	case "const":
		v = w.number(2 + channel)
	case "wave":
		base, swing := w.number(3), w.number(4)
		low := base - swing
		if strings.HasSuffix(w.at(2), "sawtooth") {
			low = base
		}
		v = (unit(low) + unit(base+swing)) / 2
	case "lightingspecular", "portal":
		v = 0.25
	}
	return unit(v)
}

func unit(v float32) float32 { return max(0, min(v, 1)) }

// scanner splits a script into words, braces and line ends.
type scanner struct{ rest string }

// newScanner takes any line ending. Scripts from classic Mac OS have lone CRs.
func newScanner(text string) scanner { return scanner{strings.ReplaceAll(text, "\r", "\n")} }

// next returns a line end once nothing is left.
func (s *scanner) next() string {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n' || c == '{' || c == '}':
			return s.cut(1)
		case c <= ' ' || c == '(' || c == ')' || c == '"':
			s.cut(1)
		case strings.HasPrefix(s.rest, "//"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			return "\n"
		case strings.HasPrefix(s.rest, "/*"):
			_, s.rest, _ = strings.Cut(s.rest, "*/")
		default:
			n := 1
			for n < len(s.rest) && s.rest[n] > ' ' && strings.IndexByte(`{}()"`, s.rest[n]) < 0 && !strings.HasPrefix(s.rest[n:], "//") {
				n++
			}
			return s.cut(n)
		}
	}
	return "\n"
}

func (s *scanner) cut(n int) (token string) {
	token, s.rest = s.rest[:n], s.rest[n:]
	return token
}
