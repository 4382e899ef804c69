// Package numeral reads the numbers in a map's text as the original games do.
// They call C's atof, which takes what it can from the start of a word, so
// released maps hold values such as "120+" that nobody ever noticed.
package numeral

import (
	"strconv"
	"strings"
)

// maxText is the most of a value that is read, in bytes.
const maxText = 256

// List returns a number for each of a value's words, up to the first that does
// not start with one. Commas separate words too, but for a decimal comma,
// which editors write in some locales.
func List(value string) []float64 {
	var list []float64
	for word := range strings.FieldsFuncSeq(value[:min(len(value), maxText)], func(r rune) bool { return r <= ' ' }) {
		if hasDecimalComma(word) {
			word = strings.Replace(word, ",", ".", 1)
		}
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == ',' }) {
			n, ok := Prefix(part)
			if !ok {
				return list
			}
			list = append(list, n)
		}
	}
	return list
}

func hasDecimalComma(word string) bool {
	_, fraction, _ := strings.Cut(word, ",")
	return digits(fraction) > 0 && strings.Count(word, ",") == 1 && !strings.Contains(word, ".")
}

// Prefix returns the finite decimal number that a word starts with.
func Prefix(word string) (float64, bool) {
	end := sign(word)
	end += digits(word[end:])
	if strings.HasPrefix(word[end:], ".") {
		end += 1 + digits(word[end+1:])
	}
	if rest := word[end:]; rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		start := 1 + sign(rest[1:])
		if n := digits(rest[start:]); n > 0 {
			end += start + n
		}
	}
	n, err := strconv.ParseFloat(word[:end], 64)
	if err != nil {
		return 0, false
	}
	return n, true
}

// sign and digits return the length of what text starts with.
func sign(text string) int {
	if text != "" && (text[0] == '+' || text[0] == '-') {
		return 1
	}
	return 0
}

func digits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
