package profile

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"footfall/assets/internal/numeral"
)

// Translator gives the meaning of one game's entity text in Footfall's own class
// names, keys and flags. It is safe for concurrent use.
type Translator struct {
	// first applies to every entity, before the rule for its class.
	first   rule
	classes table
}

// table holds the rule for each class name, in lower case. A class that is not in
// it keeps its name and its spawn flags, so that new classes work in any map.
type table map[string]rule

// rule is a list of edits to one entity.
type rule []edit

type edit func(*entity)

// Translator returns the translator for the profile's game.
func (p Profile) Translator() *Translator {
	switch p.Name {
	case Quake:
		return &Translator{rule{skillBits()}, quakeClasses()}
	case Quake2:
		return &Translator{rule{skillBits()}, quake2Classes()}
	case Quake3:
		return &Translator{rule{quake3Modes}, quake3Classes()}
	case GoldSrc:
		return &Translator{rule{bit(2048, "not_deathmatch")}, goldSrcClasses()}
	case Nightfire:
		return &Translator{rule{bit(2048, "not_deathmatch")}, nightfireClasses()}
	}
	return &Translator{}
}

// Classes returns, in order, the game's class names that have a translation.
func (t *Translator) Classes() []string { return slices.Sorted(maps.Keys(t.classes)) }

// Translate yields the keys and values to put after an entity's own, which get
// looks up. A flag becomes a key of the flag's name, and an empty value stands
// for a key's default.
func (t *Translator) Translate(get func(key string) string) iter.Seq2[string, string] {
	e := t.translate(get)
	return func(yield func(string, string) bool) {
		for _, change := range e.changes {
			if change.value != get(change.key) && !yield(change.key, change.value) {
				return
			}
		}
	}
}

func (t *Translator) translate(get func(key string) string) *entity {
	e := &entity{original: get}
	e.flags = uint32(int64(e.number("spawnflags")))
	class := e.class()
	t.first.apply(e)
	if r, listed := t.classes[class]; listed && !e.isOurProp() {
		e.set("classname", class)
		e.set("spawnflags", "")
		r.apply(e)
	}
	return e
}

func (r rule) apply(e *entity) {
	for _, edit := range r {
		edit(e)
	}
}

// entity is one entity's text, with the changes made so far.
type entity struct {
	original func(key string) string
	// flags are the spawn flags as the map has them.
	flags   uint32
	changes []change
	// rough is set where the translation is only near to what the map meant.
	rough bool
}

type change struct{ key, value string }

func (e *entity) class() string { return strings.ToLower(strings.TrimSpace(e.get("classname"))) }

// isOurProp reports whether it is a misc_model of a glTF file, which means the same in any game's map.
func (e *entity) isOurProp() bool {
	model := strings.ToLower(strings.TrimSpace(e.get("model")))
	return e.class() == "misc_model" && (strings.HasSuffix(model, ".glb") || strings.HasSuffix(model, ".gltf"))
}

func (e *entity) find(key string) int {
	return slices.IndexFunc(e.changes, func(c change) bool { return c.key == key })
}

func (e *entity) get(key string) string {
	if i := e.find(key); i >= 0 {
		return e.changes[i].value
	}
	return e.original(key)
}

func (e *entity) set(key, value string) {
	if i := e.find(key); i >= 0 {
		e.changes[i].value = value
	} else {
		e.changes = append(e.changes, change{key, value})
	}
}

// numbers returns the first four numbers of a key, with 0 for any that it lacks.
func (e *entity) numbers(key string) (v [4]float64) {
	copy(v[:], numeral.List(e.get(key)))
	return v
}

func (e *entity) number(key string) float64 { return e.numbers(key)[0] }

func (e *entity) setNumbers(key string, values ...float64) {
	e.set(key, strings.Trim(fmt.Sprint(values), "[]"))
}

// is renames the class.
func is(class string) edit { return set("classname", class) }

// set gives a key a value.
func set(key, value string) edit { return func(e *entity) { e.set(key, value) } }

// on sets one of our flags.
func on(flag string) edit { return set(flag, "1") }

// drop returns keys to their defaults.
func drop(keys ...string) edit {
	return func(e *entity) {
		for _, key := range keys {
			e.set(key, "")
		}
	}
}

// usually gives a value to a key that is missing or 0, which most games cannot
// tell apart.
func usually(key, value string) edit {
	return func(e *entity) {
		if e.number(key) == 0 {
			e.set(key, value)
		}
	}
}

// rename moves a value, if there is one, from a key of theirs to one of ours.
func rename(theirs, ours string) edit {
	return func(e *entity) {
		if value := e.get(theirs); value != "" {
			e.set(theirs, "")
			e.set(ours, value)
		}
	}
}

// scaled gives a key of ours the number in a key of theirs, times a factor.
func scaled(theirs, ours string, factor float64) edit {
	return func(e *entity) { e.setNumbers(ours, factor*e.number(theirs)) }
}

// bit turns a spawn flag of theirs into a flag of ours.
func bit(mask uint32, flag string) edit { return ifBit(mask, on(flag)) }

// ifBit makes edits where any of some spawn flags is set, and unlessBit where none is.
func ifBit(mask uint32, edits ...edit) edit {
	return when(func(e *entity) bool { return e.flags&mask != 0 }, edits...)
}

func unlessBit(mask uint32, edits ...edit) edit {
	return when(func(e *entity) bool { return e.flags&mask == 0 }, edits...)
}

// ifSet makes edits where a key holds a number other than 0.
func ifSet(key string, edits ...edit) edit {
	return when(func(e *entity) bool { return e.number(key) != 0 }, edits...)
}

// ifHas makes edits where a key holds any text.
func ifHas(key string, edits ...edit) edit {
	return when(func(e *entity) bool { return e.get(key) != "" }, edits...)
}

func when(condition func(*entity) bool, edits ...edit) edit {
	return func(e *entity) {
		if condition(e) {
			rule(edits).apply(e)
		}
	}
}

// nudge moves the origin.
func nudge(x, y, z float64) edit {
	return func(e *entity) {
		at := e.numbers("origin")
		e.setNumbers("origin", at[0]+x, at[1]+y, at[2]+z)
	}
}

// flagOf makes a team's flag of an item, whose origin is about 15 units over the floor.
func flagOf(team string) edit { return rule{is("info_flag"), set("base", team), nudge(0, 0, 9)}.apply }

// axis names the axis of a rotating brush, from the spawn flags for X and Y.
func axis(x, y uint32) edit {
	return rule{bit(x, "x_axis"), unlessBit(x, bit(y, "y_axis"))}.apply
}

// add gives one rule to several classes, whose names are separated by spaces.
func (t table) add(classes string, edits ...edit) {
	for class := range strings.FieldsSeq(classes) {
		t[class] = edits
	}
}

// also adds edits to the rules that some classes have.
func (t table) also(classes string, edits ...edit) {
	for class := range strings.FieldsSeq(classes) {
		t[class] = slices.Concat(t[class], edits)
	}
}

// ignore lists classes that mean nothing in our game, but may be aimed at.
func (t table) ignore(classes string) { t.add(classes, is("info_null")) }

// monsters maps classes onto a variant of our soldier. Each is a name and its
// health, as in "monster_dog=25".
func (t table) monsters(variant, classes string, edits ...edit) {
	for entry := range strings.FieldsSeq(classes) {
		class, health, _ := strings.Cut(entry, "=")
		t.add(class, rough, is("monster_soldier"), set("variant", variant), usually("health", health), rule(edits).apply)
	}
}
