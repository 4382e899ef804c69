package script

import (
	"crypto/sha256"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/net/sim"
	"footfall/net/sim/entities"
)

// Saved is a script's state as plain data, for a world's save to keep.
type Saved struct {
	name string
	// textHash tells whether the functions are still those that protos number.
	textHash [sha256.Size]byte
	stopped  bool
	chance   rand.PCG

	globals []savedPair
	// locals are those of the top level that some function uses.
	locals   []*savedCell
	handlers map[string][]*savedFunction
	timers   []*savedTimer
	bodies   []*savedBody
	walks    []savedWalk
	widgets  []widget
}

// Name returns that of the script's Source.
func (s *Saved) Name() string { return s.name }

// savedValue is of the kind whose flag or pointer is set. With none it is nil.
type savedValue struct {
	isBoolean, isNumber, isText bool
	// A boolean is a number other than 0.
	number float64
	text   string

	vector *mgl64.Vec3
	// native names a function or a table of the library.
	native   string
	table    *savedTable
	function *savedFunction
	body     *savedBody
	timer    *savedTimer
}

type savedPair struct{ key, value savedValue }

type savedTable struct {
	pairs     []savedPair
	metatable *savedTable
}

// savedFunction is a closure: a function of the script's text, counted in the order
// of writing, and the outer variables that it uses. Or else it is a native one.
type savedFunction struct {
	native string
	proto  int
	cells  []*savedCell
}

// savedCell is a local variable. It has a name only if it is the top level's.
type savedCell struct {
	name  string
	value savedValue
}

type savedBody struct {
	entity    *sim.Entity
	fields    []savedPair
	listeners map[string][]*savedFunction
}

type savedWalk struct {
	body   *savedBody
	walker entities.Walker
	then   *savedFunction
}

type savedTimer struct {
	run         *savedFunction
	due, period time.Duration
}
