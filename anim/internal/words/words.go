// Package words reads the names that artists give to joints and clips.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Split returns the words of a name in lower case, without digits. An
// armature's name before a bar or a colon is dropped: "Rig|Jog_FwdLoop.001"
// gives jog, fwd and loop.
func Split(name string) []string {
	parts := strings.FieldsFunc(name, func(c rune) bool { return c == '|' || c == ':' })
	if len(parts) > 1 {
		parts = parts[1:]
	}
	var spaced strings.Builder
	previous := ' '
	for _, c := range strings.Join(parts, " ") {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) })
}

// Any reports whether words has one of those in a space-separated list.
func Any(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return has(list, word) })
}

func has(list, word string) bool {
	for word != "" {
		i := strings.Index(list, word)
		if i < 0 {
			break
		}
		end := i + len(word)
		if (i == 0 || list[i-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		_, list, _ = strings.Cut(list[end:], " ")
	}
	return false
}
