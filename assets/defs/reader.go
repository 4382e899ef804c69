package defs

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"footfall/assets"
)

// reader gives the keys of one declaration their types. Each method returns a
// key's value, or the fallback where it is absent or wrong.
type reader struct {
	*declaration
	// catalogue has every name, and the entries of the kinds that are read earlier.
	catalogue *Catalogue
	// known lists the keys that have been asked for.
	known []string
	// wrong is the first bad value, and lacking the first need that is not met.
	wrong, lacking error
}

// fault returns the likeliest cause of any trouble. A misspelt key comes before
// the lack of the key that was meant.
func (r *reader) fault() error {
	return cmp.Or(r.wrong, r.unknownKey(append([]string{"like"}, r.known...)), r.lacking)
}

func (d *declaration) unknownKey(known []string) error {
	for _, f := range d.fields {
		if !slices.Contains(known, f.key) {
			return fmt.Errorf("%s: expected one of the keys %s, not %.40q", f.place, strings.Join(known, ", "), f.key)
		}
	}
	return nil
}

func (r *reader) lacks(what string) {
	if r.lacking == nil {
		r.lacking = fmt.Errorf("%s: %s.%s needs %s", r.place, r.kind, r.name, what)
	}
}

func (r *reader) has(key string) bool {
	return slices.ContainsFunc(r.fields, func(f field) bool { return f.key == key })
}

// read passes a key's value, if it has one, to convert, which reports whether it is as expected.
func read[T any](r *reader, key string, fallback T, convert func(value) (T, bool), expected func() string) T {
	r.known = append(r.known, key)
	for _, f := range slices.Backward(r.fields) {
		if f.key != key {
			continue
		}
		if converted, ok := convert(f.value); ok {
			return converted
		}
		if r.wrong == nil {
			r.wrong = fmt.Errorf("%s: %s: expected %s, not %v", f.place, key, expected(), f.value)
		}
		break
	}
	return fallback
}

func (v value) number(low, high float64) (float64, bool) {
	n, err := strconv.ParseFloat(strings.ReplaceAll(v.text, "_", ""), 64)
	return n, err == nil && (v.kind == unstable.Integer || v.kind == unstable.Float) && float32(n) >= float32(low) && float32(n) <= float32(high)
}

func (r *reader) number(key string, fallback, low, high float32) float32 {
	return read(r, key, fallback, func(v value) (float32, bool) {
		n, ok := v.number(float64(low), float64(high))
		return float32(n), ok
	}, func() string { return fmt.Sprintf("a number from %v to %v", low, high) })
}

func (r *reader) integer(key string, fallback, low, high int) int {
	return read(r, key, fallback, func(v value) (int, bool) {
		n, ok := v.number(float64(low), float64(high))
		return int(n), ok && n == math.Floor(n)
	}, func() string { return fmt.Sprintf("a whole number from %d to %d", low, high) })
}

func (r *reader) seconds(key string, fallback, low, high time.Duration) time.Duration {
	return read(r, key, fallback, func(v value) (time.Duration, bool) {
		n, ok := v.number(low.Seconds(), high.Seconds())
		return time.Duration(math.Round(n*1e3)) * time.Millisecond, ok
	}, func() string { return fmt.Sprintf("seconds from %v to %v", low.Seconds(), high.Seconds()) })
}

// numbers reads a list into one of the same length, which holds the fallback.
func (r *reader) numbers(key string, into []float32, low, high float32) {
	copy(into, read(r, key, into, func(v value) (list []float32, ok bool) {
		for _, item := range v.list {
			n, ok := item.number(float64(low), float64(high))
			if !ok {
				return nil, false
			}
			list = append(list, float32(n))
		}
		return list, len(list) == len(into)
	}, func() string { return fmt.Sprintf("%d numbers from %v to %v in square brackets", len(into), low, high) }))
}

// colour is zero where the key is absent.
func (r *reader) colour(key string) color.RGBA {
	var c [3]float32
	r.numbers(key, c[:], 0, 255)
	if !r.has(key) {
		return color.RGBA{}
	}
	return color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255}
}

func (r *reader) flag(key string, fallback bool) bool {
	return read(r, key, fallback, func(v value) (bool, bool) { return v.text == "true", v.kind == unstable.Bool },
		func() string { return "true or false, without quotes" })
}

// line reads text that is shown to people, on guests' screens too.
func (r *reader) line(key, fallback string, longest int) string {
	return read(r, key, fallback, func(v value) (string, bool) {
		unprintable := strings.ContainsFunc(v.text, func(c rune) bool { return !unicode.IsGraphic(c) })
		return v.text, v.kind == unstable.String && !unprintable && utf8.RuneCountInString(v.text) <= longest
	}, func() string { return fmt.Sprintf("one line of up to %d characters in quotes", longest) })
}

func (r *reader) title(key, fallback string) string { return r.line(key, fallback, 40) }

func (r *reader) help(fallback string) string { return r.line("help", fallback, 400) }

func (r *reader) word(key string) string {
	return read(r, key, "", func(v value) (string, bool) {
		return strings.ToLower(v.text), v.kind == unstable.String && isName(strings.ToLower(v.text))
	}, func() string { return aName + " in quotes" })
}

func (r *reader) choice(key string, choices []string) string {
	return read(r, key, "", func(v value) (string, bool) {
		return strings.ToLower(v.text), v.kind == unstable.String && slices.Contains(choices, strings.ToLower(v.text))
	}, func() string { return "one of " + strings.Join(choices, ", ") })
}

// file reads a name on the search path. Its kind is limited, since guests are sent it.
func (r *reader) file(fallback string, extensions ...string) string {
	return r.fileAt("file", fallback, extensions...)
}

func (r *reader) fileAt(key, fallback string, extensions ...string) string {
	const longest = 200
	return read(r, key, fallback, func(v value) (string, bool) {
		name, ok := assets.Clean(v.text)
		return name, ok && v.kind == unstable.String && slices.Contains(extensions, path.Ext(name)) && len(name) <= longest
	}, func() string {
		return fmt.Sprintf("a %s file inside the game folder, such as %q", strings.Join(extensions, " or "), fallback)
	})
}

// refer reads the name of another entry. The empty name is none.
func refer[ID ~uint8 | ~uint16, T any](r *reader, key, kind string, table *Table[ID, T], fallback ID) ID {
	return read(r, key, fallback, func(v value) (ID, bool) {
		id := table.Find(strings.ToLower(v.text))
		return id, v.kind == unstable.String && (id != 0 || v.text == "")
	}, func() string { return fmt.Sprintf("a NAME that has a [%s.NAME] of its own", kind) })
}

// list reads up to so many strings, each of which convert must accept.
func list[T any](r *reader, key string, most int, convert func(string) (T, bool), each string) []T {
	return read(r, key, nil, func(v value) ([]T, bool) {
		items := []T{}
		for _, item := range v.list {
			converted, ok := convert(strings.ToLower(item.text))
			if !ok || item.kind != unstable.String {
				return nil, false
			}
			items = append(items, converted)
		}
		return items, v.kind == unstable.Array && len(items) <= most
	}, func() string { return fmt.Sprintf("up to %d names in square brackets, each %s", most, each) })
}

// referAll reads the names of other entries.
func referAll[T any](r *reader, key, kind string, table *Table[uint16, T], most int) []uint16 {
	return list(r, key, most, func(name string) (uint16, bool) {
		id := table.Find(name)
		return id, id != 0
	}, fmt.Sprintf("with a [%s.NAME] of its own", kind))
}

// words reads a list of texts, in lower case.
func (r *reader) words(key string) []string {
	const most, longest = 16, 40
	return list(r, key, most, func(word string) (string, bool) { return word, word != "" && len(word) <= longest }, "of up to 40 characters in quotes")
}

func (r *reader) spokenName() string { return spoken(r.name) }

// spoken turns "hazard_suit" into "hazard suit".
func spoken(name string) string { return strings.ReplaceAll(name, "_", " ") }

func capitalised(title string) string {
	_, size := utf8.DecodeRuneInString(title)
	return strings.ToUpper(title[:size]) + title[size:]
}
