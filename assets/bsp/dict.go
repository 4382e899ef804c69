package bsp

import (
	"slices"
	"strings"

	"footfall/assets/internal/numeral"
	"footfall/assets/profile"
)

// Dict is one entity's keys and values, in the order they were written.
type Dict []Pair

// Pair is one line of an entity.
type Pair struct{ Key, Value string }

// Lookup returns the last value of key, ignoring the key's letter case.
func (d Dict) Lookup(key string) (string, bool) {
	for i := len(d) - 1; i >= 0; i-- {
		if strings.EqualFold(d[i].Key, key) {
			return d[i].Value, true
		}
	}
	return "", false
}

// Get returns the value of key, or "" where it has none.
func (d Dict) Get(key string) string {
	value, _ := d.Lookup(key)
	return value
}

// Translated returns the entity's keys, followed by their meaning in our own terms.
func (d Dict) Translated(t *profile.Translator) Dict {
	out := slices.Clip(d)
	for key, value := range t.Translate(d.Get) {
		out = append(out, Pair{key, value})
	}
	return out
}

// Class returns the entity's class name.
func (d Dict) Class() string { return d.Get("classname") }

// Model returns the number of the entity's brush model, which a map writes as
// "*1". The map may have no such model.
func (d Dict) Model() (int, bool) {
	text, starred := strings.CutPrefix(strings.TrimSpace(d.Get("model")), "*")
	n, ok := numeral.Prefix(text)
	if !starred || !ok || n < 0 || n >= 1<<31 {
		return 0, false
	}
	return int(n), true
}

// Numbers returns the finite numbers that a key's value starts with. As in the
// original games, whatever follows a number in its word is ignored: "120+" is 120.
func Numbers(value string) []float64 { return numeral.List(value) }
