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
		for _, words := range SplitLine(line) {
			commands = append(commands, Texts(words))
		}
	}
	return commands
}

// Word is a word of a command, and the bytes of its line that spell it.
type Word struct {
	Text       string
	Start, End int
}

// Raw returns the word as it is written in its line.
func (w Word) Raw(line string) string { return line[w.Start:w.End] }

// Quoted reports whether the word is written in quotes.
func (w Word) Quoted(line string) bool { return line[w.Start] == '"' }

// Texts returns each word's Text.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

// SplitLine is Split for one line, and says where each word is.
func SplitLine(line string) (commands [][]Word) {
	var words []Word
	for rest := line; ; {
		rest = strings.TrimLeftFunc(rest, isBlank)
		ended := rest == "" || strings.HasPrefix(rest, "//") || words == nil && rest[0] == '#'
		if (ended || rest[0] == ';') && words != nil {
			commands, words = append(commands, words), nil
		}
		if ended {
			return commands
		}
		if rest[0] == ';' {
			rest = rest[1:]
			continue
		}
		word := Word{Start: len(line) - len(rest)}
		word.Text, rest = cutWord(rest)
		word.End = len(line) - len(rest)
		words = append(words, word)
	}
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
