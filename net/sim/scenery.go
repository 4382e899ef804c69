package sim

import (
	"slices"

	"footfall/net/sim/shared"
)

// maxPattern is the most letters that a light style's pattern may have.
const maxPattern = 64

// scenery is the state of the map itself.
type scenery struct {
	patterns [shared.LightStyles]string
	closed   []int32
	revision uint32
}

// newScenery lights every style, and animates the first twelve in the manner
// that mappers expect of their numbers.
func newScenery() scenery {
	return scenery{revision: 1, patterns: [shared.LightStyles]string{
		1:  "mnmlmonmmolmnpmmnomlnqm",            // flicker
		2:  "aabcdfhjlnprtvxyzzyxvtrpnljhfdcb",   // slow, strong pulse
		3:  "mmlmmbabmmmnmmabaacfhmmlmaace",      // candle
		4:  "ma",                                 // fast strobe
		5:  "jjklmnoprstvwxyyzyyxwvtsrponmlk",    // gentle pulse
		6:  "nomnpmlnqnmomnnpl",                  // another flicker
		7:  "mlmaabdgjmmmaabmmlaamn",             // another candle
		8:  "mmaabmmmlaamnmaaacegjmmaabammmlaab", // a third candle
		9:  "aaaaaaaazzzzzzzz",                   // slow strobe
		10: "mmmamammmmmaammamaaamma",            // failing tube
		11: "bbcdefhikmnpqrrrqpnmkihfedc",        // slow pulse that never goes out
	}}
}

// SceneryRevision changes whenever LightPatterns or ClosedPortals would. It is never 0.
func (w *World) SceneryRevision() uint32 { return w.revision }

// LightPatterns returns the pattern of each light style: see Brightness.
func (w *World) LightPatterns() [shared.LightStyles]string { return w.patterns }

// SetLightPattern changes a light style's pattern. It reports false, and changes
// nothing, unless the pattern is at most 64 letters from a to z.
func (w *World) SetLightPattern(style uint8, pattern string) bool {
	if len(pattern) > maxPattern || slices.ContainsFunc([]byte(pattern), func(c byte) bool { return c < 'a' || c > 'z' }) {
		return false
	}
	if w.patterns[style] != pattern {
		w.patterns[style] = pattern
		w.revision++
	}
	return true
}

// ClosedPortals returns the numbers of the closed area portals, in rising order.
func (w *World) ClosedPortals() []int32 { return slices.Clone(w.closed) }

// SetPortal opens or closes an area portal. All are open at first.
func (w *World) SetPortal(number int32, open bool) {
	switch i, closed := slices.BinarySearch(w.closed, number); {
	case open && closed:
		w.closed = slices.Delete(w.closed, i, i+1)
	case !open && !closed:
		w.closed = slices.Insert(w.closed, i, number)
	default:
		return
	}
	w.revision++
}
