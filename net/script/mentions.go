package script

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"footfall/assets/textfile"
)

// Mention is a call whose first argument is plain text, as in door:sound("creak").
type Mention struct {
	// Call is a method with its colon, a function of game as "game.NAME", or any other function's bare name.
	Call, Text string
	Line       int
}

// Mentions lists those of a script without running it, up to its first mistake.
func Mentions(source Source) (found []Mention) {
	tokens := tokensOf(source)
	for i := 2; i+3 < len(tokens); i++ {
		name, after := tokens[i], tokens[i+1:]
		if after[0].Type == '(' && (after[2].Type == ')' || after[2].Type == ',') {
			after = after[1:]
		}
		if name.Type != parse.TIdent || after[0].Type != parse.TString {
			continue
		}
		switch tokens[i-1].Type {
		case ':':
			name.Str = ":" + name.Str
		case '.':
			name.Str = tokens[i-2].Str + "." + name.Str
		}
		found = append(found, Mention{name.Str, after[0].Str, name.Pos.Line})
	}
	return found
}

// tokensOf returns a script's tokens between two empty ones at each end.
func tokensOf(source Source) []ast.Token {
	text, _ := textfile.Decode(source.Text) // loading the script says what is wrong
	tokens, scanner := make([]ast.Token, 2), parse.NewScanner(strings.NewReader(text), source.Name)
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		if err != nil || token.Type == parse.EOF {
			return append(tokens, ast.Token{}, ast.Token{})
		}
		tokens = append(tokens, token)
	}
}
