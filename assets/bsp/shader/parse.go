package shader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Parse reads a shader's body, skipping what it does not know.
func Parse(body string) Shader {
	sh := Shader{CloudHeight: defaultCloudHeight}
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
			stage = &Stage{Source: One, alpha: constant(1)}
		} else if token == "}" && stage != nil {
			sh.add(stage)
			stage = nil
		}
	}
	sh.TwoSided = sh.TwoSided || slices.ContainsFunc(sh.Deforms, func(d Deform) bool { return d.kind >= sprite })
	return sh
}

// Plain returns the shader that a bare image gets: itself, lit.
func Plain(image string) Shader {
	return Shader{CloudHeight: defaultCloudHeight, Stages: []Stage{
		{Lit: true, Source: One, colour: constant(1), alpha: constant(1)},
		{names: []string{image}, Source: DestColour, colour: constant(1), alpha: constant(1)},
	}}
}

// add gives a stage that has no rgbGen the one that the manual names for its blend.
func (sh *Shader) add(s *Stage) {
	if s.colour.source == unset {
		s.colour = constant(1)
		if s.Source == One || s.Source == SourceAlpha {
			s.colour = constant(identityLight)
		}
	}
	if s.mapped && len(sh.Stages) < maxStages {
		sh.Stages = append(sh.Stages, *s)
	}
}

func (sh *Shader) apply(line words) {
	switch arg := line.at(1); line.at(0) {
	case "surfaceparm":
		sh.Sky = sh.Sky || arg == "sky"
		sh.NoDraw = sh.NoDraw || arg == "nodraw"
	case "skyparms":
		sh.Sky, sh.CloudHeight = true, cmp.Or(max(line.number(2), 0), defaultCloudHeight)
		if arg != "-" && arg != "full" && arg != "half" {
			sh.SkyBox = arg
		}
	case "fogparms":
		sh.Fog = &Fog{mgl32.Vec3{unit(line.number(1)), unit(line.number(2)), unit(line.number(3))}, max(line.number(4), 1)}
	case "cull":
		sh.TwoSided = arg != "front"
	case "deformvertexes":
		if d, ok := parseDeform(line); ok && len(sh.Deforms) < maxDeforms {
			sh.Deforms = append(sh.Deforms, d)
		}
	case "portal":
		sh.portal = true
	case "polygonoffset":
		sh.Decal = true
	case "qer_editorimage":
		sh.EditorImage = Name(arg)
	}
}

func (s *Stage) apply(line words) {
	switch arg := line.at(1); line.at(0) {
	case "map", "clampmap":
		s.mapped, s.names, s.Lit, s.Clamp = true, nil, arg == "$lightmap", line[0] == "clampmap"
		if !s.Lit && arg != "$whiteimage" && arg != "*white" {
			s.names = []string{Name(arg)}
		}
	case "animmap", "clampanimmap":
		s.names, s.Lit, s.Clamp, s.frameRate = nil, false, line[0] == "clampanimmap", line.number(1)
		for i := 2; i < min(len(line), 2+maxFrames); i++ {
			s.names = append(s.names, Name(line[i]))
		}
		s.mapped = len(s.names) > 0
	case "blendfunc":
		s.Source, s.Dest = parseBlend(arg, line.at(2))
	case "alphafunc":
		s.Test = map[string]AlphaTest{"gt0": AboveZero, "lt128": BelowHalf, "ge128": AtLeastHalf}[arg]
	case "depthfunc":
		s.OnFirst = arg == "equal"
	case "depthwrite":
		s.writesDepth = true
	case "rgbgen":
		s.colour = parseColour(line)
	case "alphagen":
		s.alpha = parseAlpha(line)
	case "tcgen", "texgen":
		s.texGen = parseTexGen(line)
	case "tcmod":
		if m, ok := parseTexMod(line); ok && len(s.texMods) < maxTexMods {
			s.texMods = append(s.texMods, m)
		}
	}
}

func parseBlend(source, dest string) (Factor, Factor) {
	switch source {
	case "add", "gl_add":
		return One, One
	case "filter":
		return DestColour, Zero
	case "blend":
		return SourceAlpha, InverseSourceAlpha
	}
	from, to := parseFactor(source), parseFactor(dest)
	if from == Zero && to == SourceColour {
		return DestColour, Zero
	}
	return from, to
}

// parseFactor takes the screen's own alpha to be one.
func parseFactor(name string) Factor {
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
