// Package textfile turns the bytes of a file that a person saved into text.
package textfile

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is for the caller to put after the file's name.
var ErrNotText = errors.New("it is not valid text: save it as UTF-8")

// Unmark drops a byte order mark, and decodes UTF-16 where the mark says so.
// Other bytes stay as they are, which suits the formats of older games, whose
// tools write in any code page. Our own formats use Decode.
func Unmark(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders do not fail
	return string(text)
}

// Decode returns the text of a file in UTF-8, or in UTF-16 with a byte order
// mark. For anything else it returns ErrNotText.
func Decode(data []byte) (string, error) {
	text := strings.TrimRight(Unmark(data), "\x00") // as an entity lump ends
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "", ErrNotText
	}
	return text, nil
}

// Lines splits text at LF, CR LF or a lone CR.
func Lines(text string) []string {
	if text == "" {
		return nil
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
