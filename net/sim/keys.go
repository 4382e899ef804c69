package sim

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/internal/geom"
)

// Key is the declaration of one key or spawn flag.
type Key struct {
	Name, Help string
	Type       KeyType
	// Default is written as it would be in a map.
	Default string
	// Choices lists the values of a KeyChoice.
	Choices []string
	// Bit is a KeyFlag's value in the key spawnflags.
	Bit uint32
}

// KeyType is the kind of value that a key holds.
type KeyType string

// The types of key.
const (
	KeyText    KeyType = "text"
	KeyInteger KeyType = "integer"
	KeyNumber  KeyType = "number"
	KeySeconds KeyType = "seconds"
	KeyVector  KeyType = "vector"
	KeyColour  KeyType = "colour"
	KeyChoice  KeyType = "choice"
	KeyFlag    KeyType = "flag"
	// KeyName holds an entity's own name, and KeyTarget that of others.
	KeyName   KeyType = "name"
	KeyTarget KeyType = "target"
)

// Never is the value of a Seconds key that the map gives as negative.
const Never = -time.Second

const (
	// commonBits are the spawn flags of CommonKeys.
	commonBits = 0x1f00
)

// KeySet declares a class's keys. Each method both documents a key and stores
// its value, or the default. A value that cannot be read gets a warning and the
// default.
type KeySet struct {
	entity *Entity
	// record is nil except in Describe.
	record *Description
	common bool
}

// declare records a key and passes its value, if any, to parse.
func declare[T any](k *KeySet, to *T, fallback T, key Key, parse func(string) (T, bool)) {
	*to = fallback
	if k.record != nil {
		if slices.ContainsFunc(k.record.Keys, func(o Key) bool {
			return o.Name == key.Name || o.Bit&key.Bit != 0
		}) {
			panic(fmt.Sprintf("sim: class %s: key %s repeats a name or a bit", k.record.Name, key.Name))
		}
		k.record.Keys = append(k.record.Keys, key)
	}
	text := k.entity.dict.Get(key.Name)
	if strings.TrimSpace(text) == "" {
		return
	}
	if value, ok := parse(text); ok {
		*to = value
	} else {
		k.entity.Warn("key %s: %.40q is not a valid %s; using %q", key.Name, text, key.Type, key.Default)
	}
}

func asText(text string) (string, bool) { return text, true }

// Text declares a key that holds any text.
func (k *KeySet) Text(to *string, name, fallback, help string) {
	declare(k, to, fallback, Key{Name: name, Help: help, Type: KeyText, Default: fallback}, asText)
}

// Target declares a key that names other entities.
func (k *KeySet) Target(to *string, name, help string) {
	declare(k, to, "", Key{Name: name, Help: help, Type: KeyTarget}, asText)
}

// Integer declares a key that holds a whole number. A fraction is dropped.
func (k *KeySet) Integer(to *int, name string, fallback int, help string) {
	key := Key{Name: name, Help: help, Type: KeyInteger, Default: strconv.Itoa(fallback)}
	declare(k, to, fallback, key, parseNumber[int])
}

// Number declares a key that holds a finite number.
func (k *KeySet) Number(to *float32, name string, fallback float32, help string) {
	key := Key{Name: name, Help: help, Type: KeyNumber, Default: fmt.Sprint(fallback)}
	declare(k, to, fallback, key, parseNumber[float32])
}

// Seconds declares a key that holds a time. Any negative time is Never.
func (k *KeySet) Seconds(to *time.Duration, name string, fallback time.Duration, help string) {
	key := Key{Name: name, Help: help, Type: KeySeconds, Default: fmt.Sprint(fallback.Seconds())}
	declare(k, to, fallback, key, func(text string) (time.Duration, bool) {
		seconds, ok := parseNumber[float64](text)
		if seconds < 0 {
			return Never, ok
		}
		return time.Duration(math.Round(seconds*1e3)) * time.Millisecond, ok
	})
}

// Vector declares a key that holds three numbers.
func (k *KeySet) Vector(to *mgl32.Vec3, name string, fallback mgl32.Vec3, help string) {
	declare(k, to, fallback, Key{Name: name, Help: help, Type: KeyVector, Default: formatVector(fallback)}, parseVector)
}

// Colour declares a key that holds red, green and blue, from 0 to 255.
func (k *KeySet) Colour(to *color.RGBA, name string, fallback color.RGBA, help string) {
	key := Key{Name: name, Help: help, Type: KeyColour, Default: fmt.Sprint(fallback.R, fallback.G, fallback.B)}
	declare(k, to, fallback, key, func(text string) (color.RGBA, bool) {
		v, ok := parseVector(text)
		channel := func(i int) uint8 { return uint8(mgl32.Clamp(v[i], 0, 255)) }
		return color.RGBA{channel(0), channel(1), channel(2), 255}, ok
	})
}

// Choice declares a key that holds one of some words, and stores its index.
// The first is the default.
func (k *KeySet) Choice(to *int, name string, choices []string, help string) {
	key := Key{Name: name, Help: help, Type: KeyChoice, Default: choices[0], Choices: choices}
	declare(k, to, 0, key, func(text string) (int, bool) {
		i := slices.Index(choices, strings.ToLower(strings.TrimSpace(text)))
		return i, i >= 0
	})
}

// Flag declares a spawn flag. A map sets it either by its bit in the key
// spawnflags, or by a key of the flag's own name with the value 1. The bits
// from 256 to 4096 belong to CommonKeys.
func (k *KeySet) Flag(to *bool, name string, bit uint32, help string) {
	if bit == 0 || bit&(bit-1) != 0 || bit&commonBits != 0 && !k.common {
		panic(fmt.Sprintf("sim: flag %s: %d is not a single bit outside 256 to 4096", name, bit))
	}
	bits, _ := parseNumber[int](k.entity.dict.Get("spawnflags"))
	key := Key{Name: name, Help: help, Type: KeyFlag, Default: "0", Bit: bit}
	declare(k, to, uint32(bits)&bit != 0, key, func(text string) (bool, bool) {
		n, ok := parseNumber[float64](text)
		return n != 0, ok
	})
}

// Brush declares that the class is made of brushes. Its entities start drawn
// with their model, and one that lacks a model is refused.
func (k *KeySet) Brush() {
	k.EditorBrush()
	if k.record != nil {
		return
	}
	model, ok := k.entity.dict.Model()
	if !ok || !k.entity.SetBrush(model) {
		k.entity.Fail("needs a brush model such as *1, not %.40q", k.entity.dict.Get("model"))
	}
}

// EditorBrush declares that an editor makes the class of brushes, though the
// compiler may leave its entities no model.
func (k *KeySet) EditorBrush() {
	if k.record != nil {
		k.record.Brush = true
	}
}

// EditorBox declares how an editor shows the class's entities.
func (k *KeySet) EditorBox(box bsp.Box) {
	if k.record != nil {
		k.record.Box = box
	}
}

// Sends declares a signal that the class gives to Entity.Announce.
func (k *KeySet) Sends(name, help string) {
	if k.record != nil {
		k.record.Sends = append(k.record.Sends, Signal{name, help})
	}
}

// Takes declares a signal for Entity.Send, and what it does.
func (k *KeySet) Takes(name, help string, act func(e, activator *Entity)) {
	if k.record != nil {
		k.record.Takes = append(k.record.Takes, Signal{name, help})
	}
	k.entity.inputs = append(k.entity.inputs, signalInput{name: name, act: act})
}

// Call declares something for Entity.CallAfter to do. Unlike a signal, nothing
// else can ask for it.
func (k *KeySet) Call(name string, act func(e, activator *Entity)) {
	k.entity.inputs = append(k.entity.inputs, signalInput{name: name, act: act, private: true})
}

func parseNumber[T int | float32 | float64](text string) (T, bool) {
	list := bsp.Numbers(text)
	if len(list) == 0 || math.Abs(list[0]) > geom.MaxNumber {
		return 0, false
	}
	return T(list[0]), true
}

func parseVector(text string) (v mgl32.Vec3, ok bool) {
	list := bsp.Numbers(text)
	if len(list) < len(v) {
		return v, false
	}
	for i := range v {
		if math.Abs(list[i]) > geom.MaxNumber {
			return mgl32.Vec3{}, false
		}
		v[i] = float32(list[i])
	}
	return v, true
}

func formatVector(v mgl32.Vec3) string { return fmt.Sprintf("%.6g %.6g %.6g", v[0]+0, v[1]+0, v[2]+0) }
