package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (b *Box) stringFunctions() functions {
	return functions{
		"byte": b.bytesOf, "char": b.fromBytes, "rep": b.repeat, "format": b.format,
		"find": b.find, "match": b.match, "gmatch": b.matches, "gfind": b.matches, "gsub": b.substitute,
		"lower": b.changeCase('A', 'a'), "upper": b.changeCase('a', 'A'),
		"len": func(a Args) int { return a.give(lua.LNumber(len(a.CheckString(1)))) },
		"sub": func(a Args) int { return a.give(lua.LString(slice(a.CheckString(1), a.CheckInt(2), a.OptInt(3, -1)))) },
		"reverse": func(a Args) int {
			text := []byte(a.CheckString(1))
			slices.Reverse(text)
			return b.giveString(a, string(text))
		},
	}
}

// position turns one that counts back from a text's end into one from its start.
func position(at int, text string) int {
	if at < 0 {
		return max(at+len(text)+1, 0)
	}
	return at
}

func slice(text string, first, last int) string {
	first, last = max(position(first, text), 1), min(position(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func (b *Box) bytesOf(a Args) int {
	text := a.CheckString(1)
	first := position(a.OptInt(2, 1), text)
	text = slice(text, first, a.OptInt(3, first))
	b.makeRoom(a, float64(len(text)), "string slice too long")
	for i := range len(text) {
		a.Push(lua.LNumber(text[i]))
	}
	return len(text)
}

func (b *Box) fromBytes(a Args) int {
	text := make([]byte, a.GetTop())
	for i := range text {
		code := a.CheckInt(i + 1)
		if code < 0 || code > 255 {
			a.ArgError(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return b.giveString(a, string(text))
}

func (b *Box) repeat(a Args) int {
	text, count := a.CheckString(1), min(max(a.CheckInt(2), 0), maxString+1)
	checkSize(a, len(text)*count)
	return b.giveString(a, strings.Repeat(text, count))
}

// changeCase changes only ASCII's letters, so that UTF-8 comes through whole.
func (b *Box) changeCase(from, to byte) func(Args) int {
	return func(a Args) int {
		text := []byte(a.CheckString(1))
		for i, c := range text {
			if letter := c - from; letter < 26 {
				text[i] = to + letter
			}
		}
		return b.giveString(a, string(text))
	}
}
