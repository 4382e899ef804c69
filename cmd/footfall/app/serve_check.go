package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"footfall/net/console"
	"footfall/net/wire"
)

// otherQuotes are those that a word processor, or another program's syntax, brings.
const otherQuotes = "“”„‟«»‘’‚'`"

func isPassword(name string) bool { return name == "sv_password" || name == "rcon_password" }

// checkSpelling refuses a command of a config file that the console would take
// for something else than its author meant. Its errors never quote a value, which
// may be a password.
func checkSpelling(line string, words []console.Word, name string, setting bool) error {
	for i, word := range words {
		switch raw := word.Raw(line); {
		case word.Quoted(line) && strings.Count(raw, `"`)%2 != 0:
			return errors.New(`a quote is not closed`)
		case i > 0 && words[i-1].End == word.Start:
			return errors.New(`text follows a closing quote: write a quote inside quotes as ""`)
		}
	}
	if !setting {
		return nil
	}
	if len(words) == 1 {
		return fmt.Errorf(`%s lacks its value: put one that starts with // in "quotes", and write none as ""`, name)
	}
	values := words[1:]
	first, _ := utf8.DecodeRuneInString(values[0].Raw(line))
	last, _ := utf8.DecodeLastRuneInString(values[len(values)-1].Raw(line))
	switch {
	case first == '=' || values[0].Raw(line) == ":":
		return fmt.Errorf(`%s takes its value with no %c before it: if that is part of the value, put it all in "quotes"`, name, first)
	case strings.ContainsRune(otherQuotes, first) && (strings.ContainsRune(otherQuotes+`"`, last) || isPassword(name)):
		return fmt.Errorf(`%c is not a quote here: use the straight double one, "`, first)
	case slices.ContainsFunc(values, func(w console.Word) bool { return w.Raw(line) == "#" }):
		return errors.New(`a comment after a value starts with //, not #: if that is part of the value, put it all in "quotes"`)
	case isPassword(name):
		return checkPassword(line, values)
	}
	return nil
}

func checkPassword(line string, values []console.Word) error {
	password, end := strings.Join(console.Texts(values), " "), values[len(values)-1].End
	if len(values) > 1 || !values[0].Quoted(line) {
		raw := line[values[0].Start:end]
		after, cut := strings.CutPrefix(line[end:], ";")
		next, _ := utf8.DecodeRuneInString(after + " ")
		if raw != password || strings.Contains(raw, "//") || strings.Contains(raw, " #") || strings.ContainsAny(raw, `"“”`) || cut && !unicode.IsSpace(next) {
			return errors.New(`it is not clear where the password ends: put it in "quotes"`)
		}
	}
	switch {
	case utf8.RuneCountInString(password) > wire.MaxPassword:
		return fmt.Errorf("a password has at most %d characters", wire.MaxPassword)
	case password != strings.TrimSpace(password) || strings.ContainsFunc(password, func(r rune) bool { return !unicode.IsPrint(r) }):
		return errors.New("the password has an invisible character, or a space at one end")
	}
	return nil
}
