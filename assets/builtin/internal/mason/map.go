package mason

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strconv"
)

// unitsPerTexel is the usual scale of a texture.
const unitsPerTexel = 0.5

// Map is a source in the making. The zero Map is empty.
type Map struct {
	// World holds the keys of the worldspawn.
	World Entity

	rooms    []room
	entities []*Entity
}

// Entity is a list of keys, with the solids of a brush entity.
type Entity struct {
	keys   [][2]string
	solids Solids
}

// Text sets a key, and returns the entity.
func (e *Entity) Text(key, value string) *Entity {
	e.keys = append(e.keys, [2]string{key, value})
	return e
}

// Number sets a key, and returns the entity.
func (e *Entity) Number(key string, value float64) *Entity { return e.Text(key, number(value)) }

// Flag turns on a flag by its name, and returns the entity.
func (e *Entity) Flag(name string) *Entity { return e.Text(name, "1") }

// Point adds an entity that has a place and no solids.
func (m *Map) Point(class string, x, y, z float64) *Entity {
	return m.Brushes(class).Text("origin", vector(Vec{x, y, z}))
}

// Brushes adds an entity that is made of solids.
func (m *Map) Brushes(class string, pieces ...Solids) *Entity {
	e := &Entity{solids: Join(pieces...)}
	m.entities = append(m.entities, e)
	return e.Text("classname", class)
}

// Detail adds solids that stand still and do not seal the map.
func (m *Map) Detail(pieces ...Solids) *Entity { return m.Brushes("func_detail", pieces...) }

// Source returns the map in Valve 220 form. size gives a texture's size in texels.
func (m *Map) Source(size func(texture string) image.Point) []byte {
	world := Entity{solids: m.shell()}
	world.Text("classname", "worldspawn").Text("mapversion", "220")
	world.keys = append(world.keys, m.World.keys...)
	out := bytes.NewBufferString("// Game: Footfall\n// Format: Valve\n")
	for _, e := range append([]*Entity{&world}, m.entities...) {
		out.WriteString("{\n")
		for _, pair := range e.keys {
			fmt.Fprintf(out, "\"%s\" \"%s\"\n", pair[0], pair[1])
		}
		for _, s := range e.solids {
			out.WriteString("{\n")
			for _, f := range s {
				f.write(out, size(f.paint.Texture))
			}
			out.WriteString("}\n")
		}
		out.WriteString("}\n")
	}
	return out.Bytes()
}

func (f face) write(out *bytes.Buffer, size image.Point) {
	for _, p := range f.points {
		fmt.Fprintf(out, "( %s ) ", vector(p))
	}
	across, down := axes(f.normal())
	u, uScale := projection(f.paint.Corner, f.paint.Across, across, size.X)
	v, vScale := projection(f.paint.Corner, f.paint.Down, down, size.Y)
	fmt.Fprintf(out, "%s [ %s ] [ %s ] 0 %s %s\n", f.paint.Texture, u, v, number(uScale), number(vScale))
}

// projection returns the axis with its shift, and the scale, that lay so many
// texels along an edge from a corner. Without an edge they follow the usual axis.
func projection(corner, edge, usual Vec, texels int) (axis string, scale float64) {
	if edge == (Vec{}) {
		return vector(usual) + " 0", unitsPerTexel
	}
	direction, scale := edge.Normalize(), rounded(edge.Len()/float64(texels))
	shift := math.Round(-corner.Dot(direction)/scale*8+1e-4) / 8
	return vector(direction) + " " + number(math.Mod(shift, float64(texels))), scale
}

// rounded drops the digits that processors disagree about. The small offset
// keeps round numbers away from a tie.
func rounded(x float64) float64 { return math.Floor(x*1e6+0.501) / 1e6 }

func number(x float64) string { return strconv.FormatFloat(rounded(x), 'f', -1, 64) }

func vector(v Vec) string { return number(v[0]) + " " + number(v[1]) + " " + number(v[2]) }
