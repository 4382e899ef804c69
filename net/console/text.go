package console

import (
	"strings"
	"unicode"
)

// Split cuts a script into commands, and each into words. Semicolons and line
// breaks end a command. A comment begins with // at the start of a word, or with #
// in place of a command. Double quotes keep a word together, and two of them inside
// stand for one. Backslashes are ordinary, so that Windows paths work.
func Split(script string) [][]string {
	var commands [][]string
	for _, line := range strings.FieldsFunc(script, func(r rune) bool { return r == '\n' || r == '\r' }) {
		var words []string
		for {
			line = strings.TrimLeftFunc(line, isBlank)
			ended := line == "" || strings.HasPrefix(line, "//") || words == nil && line[0] == '#'
			if (ended || line[0] == ';') && words != nil {
				commands, words = append(commands, words), nil
			}
			if ended {
				break
			}
			if line[0] == ';' {
				line = line[1:]
				continue
			}
			var word string
			word, line = cutWord(line)
			words = append(words, word)
		}
	}
	return commands
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func endsWord(r rune) bool { return isBlank(r) || r == ';' }

func cutWord(line string) (word, rest string) {
	if line[0] != '"' {
		if end := strings.IndexFunc(line, endsWord); end >= 0 {
			return line[:end], line[end:]
		}
		return line, ""
	}
	var quoted strings.Builder
	for rest = line[1:]; ; rest = rest[1:] {
		word, rest, _ = strings.Cut(rest, `"`)
		quoted.WriteString(word)
		if !strings.HasPrefix(rest, `"`) {
			return quoted.String(), rest
		}
		quoted.WriteByte('"')
	}
}

// unquote removes the quotes from a text that is one quoted word.
func unquote(text string) string {
	if strings.HasPrefix(text, `"`) {
		if word, rest := cutWord(text); rest == "" {
			return word
		}
	}
	return text
}

// Quote returns a word in the form that Split reads back as that one word,
// less whatever Clean removes.
func Quote(word string) string {
	word = Clean(word)
	if word != "" && !strings.ContainsFunc(word, endsWord) && !strings.Contains(word, `"`) && !strings.HasPrefix(word, "//") {
		return word
	}
	return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
}

// Clean makes text safe to show on one line of a screen, a terminal or a log.
// Line breaks and tabs become spaces; other control characters, and those that
// reverse the direction of writing, are dropped.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// Shorten cleans text, trims it and cuts it to at most limit characters.
func Shorten(text string, limit int) string {
	runes := []rune(strings.TrimSpace(Clean(text)))
	return strings.TrimSpace(string(runes[:min(limit, len(runes))]))
}
