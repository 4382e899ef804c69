package gl

import (
	"fmt"
	"strings"

	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
	"footfall/shaders"
)

// program names one of the programs. One that tests alpha follows its plain twin.
type program uint8

const (
	polygonProgram program = iota
	testedPolygonProgram
	figureProgram
	testedFigureProgram
	skyProgram
	programCount
)

// The bindings of the uniform blocks.
const (
	frameBinding = iota
	drawBinding
)

// The texture units.
const (
	surfaceUnit = iota
	layerUnit
	lightmapUnit
	recordUnit
)

func (r *Rasteriser) compile() error {
	const test = "#define ALPHA_TEST\n"
	polygon, figure, surface := shaders.PolygonVertex(), shaders.FigureVertex(), shaders.SurfaceFragment()
	for i, source := range [programCount]opengl.Source{
		polygonProgram:       {Vertex: polygon, Fragment: surface, Layout: polygonLayout()},
		testedPolygonProgram: {Vertex: polygon, Fragment: test + surface, Layout: polygonLayout()},
		figureProgram:        {Vertex: figure, Fragment: surface, Layout: figureLayout()},
		testedFigureProgram:  {Vertex: figure, Fragment: test + surface, Layout: figureLayout()},
		skyProgram:           {Vertex: polygon, Fragment: shaders.SkyFragment(), Layout: polygonLayout()},
	} {
		source.Vertex, source.Fragment = constants()+source.Vertex, constants()+source.Fragment
		source.Blocks = []string{frameBinding: "Frame", drawBinding: "Draw"}
		source.Samplers = []string{surfaceUnit: "surface", layerUnit: "layer", lightmapUnit: "lightmap", recordUnit: "records"}
		var err error
		if r.programs[i], err = r.context.NewProgram(source); err != nil {
			return err
		}
	}
	return nil
}

// constants returns the definitions that the shaders share with the Go code.
func constants() string {
	var out strings.Builder
	for bit, name := range strings.Fields(flagNames) {
		fmt.Fprintf(&out, "#define %s %d\n", name, 1<<bit)
	}
	for _, c := range []struct {
		name  string
		value int
	}{
		{"MAX_LAMPS", frame.MaxLamps}, {"INSTANCE_ROW", frame.InstanceRow}, {"RECORD_PLACEMENT", frame.RecordPlacement},
		{"RECORD_AMBIENT", frame.RecordAmbient}, {"RECORD_TINT", frame.RecordTint}, {"RECORD_LIGHTS", frame.RecordLights},
		{"RECORD_VEIL", frame.RecordVeil}, {"RECORD_BONES", frame.RecordBones},
	} {
		fmt.Fprintf(&out, "#define %s %d\n", c.name, c.value)
	}
	fmt.Fprintf(&out, "#define NEUTRAL_LIGHT %f\n#define WARP_DEPTH %f\n", frame.NeutralLight/255.0, frame.WarpDepth)
	fmt.Fprintf(&out, "#define DOME_SQUASH %f\n#define DOME_REPEATS %f\n", float64(frame.DomeSquash), float64(frame.DomeRepeats))
	return out.String()
}
