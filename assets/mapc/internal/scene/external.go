package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strings"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/texture"
	"footfall/assets/mapc/internal/work"
)

// externalClass stands for the brushes of another source, with the keys that ericw-tools gave it.
const externalClass = "misc_external_map"

// importer reads the sources that one names. Together they share its limits.
type importer struct {
	job    *work.Job
	search texture.Search
	read   map[string][]source.Brush
	// bytes and brushes count what has been read and placed.
	bytes, brushes int
}

// expand turns an entity of externalClass into a brush entity.
func (m *importer) expand(e *source.Entity) error {
	name := strings.TrimSpace(e.Get("_external_map"))
	brushes, err := m.brushesOf(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%.80q was not found; give its path from this source's folder", name)
	} else if err != nil {
		return err
	}
	m.brushes += len(brushes)
	if m.brushes > source.MaxBrushes {
		return fmt.Errorf("the external maps pass the limit of %d brushes", source.MaxBrushes)
	}
	place, err := placementOf(e)
	if err != nil {
		return err
	}
	for _, brush := range brushes {
		placed := source.Brush{Line: e.Line}
		for _, face := range brush.Faces {
			face.Line = e.Line
			placed.Faces = append(placed.Faces, place.face(face))
		}
		e.Brushes = append(e.Brushes, placed)
	}
	e.Set("classname", cmp.Or(strings.TrimSpace(e.Get("_external_map_classname")), "func_detail"))
	e.Set("origin", "0 0 0")
	return nil
}

// brushesOf returns every brush of a source, whichever entity has it.
func (m *importer) brushesOf(name string) ([]source.Brush, error) {
	if brushes, ok := m.read[name]; ok {
		return brushes, nil
	}
	if !strings.EqualFold(path.Ext(name), ".map") {
		return nil, fmt.Errorf("_external_map must name a .map file, not %.80q", name)
	}
	if m.bytes > source.MaxBytes {
		return nil, fmt.Errorf("the external maps pass the limit of %d MiB", source.MaxBytes>>20)
	}
	text, err := m.search.ReadNamed(name, name, "maps/"+name)
	if err != nil {
		return nil, err
	}
	m.bytes += len(text)
	var file *source.File
	m.job.Within(fmt.Sprintf("%.80q", name), func() { file, err = source.Parse(m.job, text) })
	if err != nil {
		return nil, err
	}
	var brushes []source.Brush
	omitted := omittedLayers(file)
	for _, e := range file.Entities {
		if !omitted(e) {
			brushes = append(brushes, e.Brushes...)
		}
	}
	if len(brushes) == 0 {
		return nil, fmt.Errorf("%.80q has no brush", name)
	}
	m.read[name] = brushes
	return brushes, nil
}

// placement scales, then turns, and then moves.
type placement struct {
	scale, origin geom.Vec
	// axes are where X, Y and Z point once turned.
	axes [3]geom.Vec
}

func placementOf(e *source.Entity) (placement, error) {
	p := placement{scale: geom.Splat(cmp.Or(e.Number(1, "_external_map_scale"), 1))}
	if scale, ok := e.Vector("_external_map_scale"); ok {
		p.scale = scale
	}
	if math.Abs(p.scale.X*p.scale.Y*p.scale.Z) < 1e-9 {
		return p, errors.New("_external_map_scale flattens it")
	}
	p.origin, _ = e.Vector("origin")
	angles, _ := e.Vector("_external_map_angles")
	if angles == (geom.Vec{}) {
		angles.Y = e.Number(0, "_external_map_angle")
	}
	for i := range p.axes {
		pitch, yaw, roll := angles.X, angles.Y, angles.Z
		p.axes[i] = turned(turned(turned(geom.Axis(i), 0, roll), 1, pitch), 2, yaw)
	}
	return p, nil
}

// turned turns v anticlockwise about an axis.
func turned(v geom.Vec, axis int, degrees float64) geom.Vec {
	sin, cos := geom.SinCos(degrees)
	about := geom.Axis(axis)
	return v.Scale(cos).Along(about.Cross(v), sin).Along(about, v.At(axis)*(1-cos))
}

func (p placement) turn(v geom.Vec) geom.Vec {
	return p.axes[0].Scale(v.X).Along(p.axes[1], v.Y).Along(p.axes[2], v.Z)
}

// face places a face, each of whose points keeps its texel.
func (p placement) face(f source.Face) source.Face {
	shrink := geom.Vec{X: 1 / p.scale.X, Y: 1 / p.scale.Y, Z: 1 / p.scale.Z}
	f.Point, f.Normal = p.turn(f.Point.Mul(p.scale)).Add(p.origin), p.turn(f.Normal.Mul(shrink)).Unit()
	for i, uv := range f.UV {
		axis := p.turn(uv.Axis.Mul(shrink))
		f.UV[i] = geom.Mapping{Axis: axis, Offset: uv.Offset - axis.Dot(p.origin)}
	}
	return f
}
