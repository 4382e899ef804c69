package bsp

import "strings"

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

// Class returns the entity's class name.
func (d Dict) Class() string { return d.Get("classname") }
