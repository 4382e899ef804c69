package bsp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/internal/picture"
	"footfall/assets/profile"
)

// format is one kind of file, and its reader.
type format struct {
	name, profile string
	// The table of lumps starts at byte tableAt.
	tableAt, lumps int
	read           func(*loader)
}

// The lumps that every family numbers alike.
const entityLump = 0

func identify(data []byte) (format, error) {
	if len(data) < 8 {
		return format{}, errors.New("the file is too short to be a map; download or compile it again")
	}
	magic, version := string(data[:4]), binary.LittleEndian.Uint32(data[4:])
	switch {
	case magic == "\x1d\x00\x00\x00":
		return format{"Quake BSP29", profile.Quake, 4, quakeLumps, readQuake[uint16, int16]}, nil
	case magic == "BSP2":
		return format{"Quake BSP2", profile.Quake, 4, quakeLumps, readQuake[uint32, float32]}, nil
	case magic == "2PSB":
		return format{"Quake 2PSB", profile.Quake, 4, quakeLumps, readQuake[uint32, int16]}, nil
	case magic == "\x1e\x00\x00\x00":
		return format{"GoldSrc BSP30", profile.GoldSrc, 4, quakeLumps, readGoldSrc}, nil
	case magic == "IBSP" && version == 38:
		return format{"Quake II IBSP38", profile.Quake2, 8, quake2Lumps, readQuake2[uint16, int16]}, nil
	case magic == "QBSP" && version == 38:
		return format{"Quake II QBSP38", profile.Quake2, 8, quake2Lumps, readQuake2[uint32, float32]}, nil
	case magic == "IBSP" && version == 46:
		return format{"Quake III IBSP46", profile.Quake3, 8, quake3Lumps, readQuake3}, nil
	case magic == "\x2a\x00\x00\x00":
		return format{"Nightfire BSP42", profile.Nightfire, 4, nightfireLumps, readNightfire}, nil
	}
	if what := foreign(data); what != "" {
		return format{}, fmt.Errorf("this is %s, which Footfall does not read; it reads Quake, GoldSrc, Quake II, Quake III and Nightfire maps", what)
	}
	if text := bytes.TrimLeft(data, "\xef\xbb\xbf \t\r\n"); bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("//")) {
		return format{}, errors.New("this is a map's source; make a .bsp of it with footfall compile")
	}
	if magic == "PACK" || magic[:2] == "PK" {
		return format{}, errors.New("this is an archive; put it on the search path with --game, and name a map in it")
	}
	return format{}, errors.New("this is not a BSP map; give a .bsp file")
}

// foreign names the map formats of other games.
func foreign(data []byte) string {
	version := binary.LittleEndian.Uint32(data[4:])
	switch string(data[:4]) {
	case "VBSP":
		return fmt.Sprintf("a Source map (VBSP %d)", version)
	case "rBSP":
		return "a Titanfall map (rBSP)"
	case "RBSP":
		return "a Raven map (RBSP)"
	case "FBSP":
		return "a Qfusion map (FBSP)"
	case "FAKK", "EF2!", "2015", "EALA":
		return fmt.Sprintf("a Ritual or Medal of Honor map (%s)", data[:4])
	case " 46Q":
		return "a Quake 64 map"
	case "\x2b\x00\x00\x00":
		return "an Afterburner map (version 43)"
	case "IBSP":
		switch version {
		case 47:
			return "a Wolfenstein or Quake Live map (IBSP 47)"
		case 4, 22, 59:
			return fmt.Sprintf("a Call of Duty map (IBSP %d)", version)
		}
		return fmt.Sprintf("an IBSP map of version %d", version)
	}
	return ""
}

// split finds the lumps, which may lie in any order, and the BSPX lumps after the last.
func (l *loader) split(data []byte, f format) {
	type extent struct{ Offset, Length uint32 }
	rest := data[f.tableAt:]
	table := take[extent](&rest, f.lumps)
	end := len(data) - len(rest)
	for _, e := range table {
		if e.Length == 0 {
			l.lumps = append(l.lumps, nil)
		} else if last := int(e.Offset) + int(e.Length); last <= len(data) {
			l.lumps, end = append(l.lumps, data[e.Offset:last]), max(end, last)
		}
	}
	if len(l.lumps) < f.lumps {
		l.fail("the file is cut off after %d bytes; download or compile it again", len(data))
		return
	}
	// Blue Shift swaps the first two lumps.
	if f.profile == profile.GoldSrc && !bytes.Contains(l.lumps[0], []byte("classname")) && bytes.Contains(l.lumps[1], []byte("classname")) {
		l.lumps[0], l.lumps[1] = l.lumps[1], l.lumps[0]
	}
	l.splitBSPX(data, data[min((end+3)&^3, len(data)):])
}

func (l *loader) splitBSPX(data, tail []byte) {
	if len(tail) < 8 || string(tail[:4]) != "BSPX" {
		return
	}
	type entry struct {
		Name           [24]byte
		Offset, Length uint32
	}
	count, tail := int(binary.LittleEndian.Uint32(tail[4:])), tail[8:]
	entries := take[entry](&tail, count)
	whole := len(entries) == count
	l.bspx = map[string][]byte{}
	for _, e := range entries {
		last := int(e.Offset) + int(e.Length)
		if last > len(data) {
			whole = false
			continue
		}
		l.bspx[picture.Text(e.Name[:])] = data[e.Offset:last]
	}
	if !whole {
		l.fail("the file is cut off in its BSPX lumps; download or compile it again")
	}
}

// typedPlane is a plane as every family but Quake III stores it.
type typedPlane struct {
	Plane Plane
	Axis  int32
}

func (l *loader) readTypedPlanes(lump int) {
	l.Planes = convert(records[typedPlane](l, lump, "planes"), func(p typedPlane) Plane { return p.Plane })
}

// coordinate is how a format stores the bounds of nodes and leaves.
type coordinate interface{ int16 | int32 | float32 }

type storedBox[C coordinate] struct{ Min, Max [3]C }

func (b storedBox[C]) box() Box {
	vec := func(v [3]C) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
	return Box{vec(b.Min), vec(b.Max)}
}

type storedSpan[I index] struct{ First, Count I }

func (s storedSpan[I]) span() Span { return Span{int32(s.First), int32(s.Count)} }

func indices[I index](l *loader, lump int, what string) []int32 {
	return convert(records[I](l, lump, what), func(i I) int32 { return int32(i) })
}

// optional reads an index for which all ones means none, as -1.
func optional[I index](i I) int32 {
	if i == ^I(0) {
		return -1
	}
	return int32(i)
}

// flag is one bit of a file's, and what it means to us.
type flag[T Contents | SurfaceFlags] struct {
	stored uint32
	means  T
}

func translate[T Contents | SurfaceFlags](stored uint32, flags ...flag[T]) (meaning T) {
	for _, f := range flags {
		if stored&f.stored != 0 {
			meaning |= f.means
		}
	}
	return meaning
}
