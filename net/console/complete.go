package console

import "strings"

// Complete returns, in order, the whole lines that a partly typed line could
// become: by finishing the command's name, or else its first argument.
func (c *Console) Complete(line string) []string {
	line = strings.TrimLeft(line, " ")
	first, argument, spaced := strings.Cut(line, " ")
	name := commandName(first)
	if !spaced {
		slash := first[:len(first)-len(strings.TrimPrefix(first, "/"))]
		return matching(c.names(), name, slash)
	}
	if command := c.commands[name]; command.Complete != nil {
		return matching(command.Complete(), strings.ToLower(strings.TrimLeft(argument, ` "`)), first+" ")
	}
	return nil
}

func matching(words []string, prefix, before string) []string {
	var lines []string
	for _, word := range words {
		if strings.HasPrefix(strings.ToLower(word), prefix) {
			lines = append(lines, before+Quote(word))
		}
	}
	return lines
}

// nearest returns the command that a mistyped name most likely meant, or "".
func (c *Console) nearest(name string) string {
	const longest = 40
	if len(name) > longest {
		return ""
	}
	best, least := "", min(len(name)/2, 2)+1
	for _, known := range c.names() {
		edits := editDistance(name, known)
		if edits == 2 && swapped(name, known) {
			edits = 1
		}
		if edits < least {
			best, least = known, edits
		}
	}
	return best
}

// swapped reports whether a is b with two neighbouring bytes the other way round.
func swapped(a, b string) bool {
	for i := 1; i < len(a); i++ {
		if a[:i-1]+a[i:i+1]+a[i-1:i]+a[i+1:] == b {
			return true
		}
	}
	return false
}

// editDistance counts the bytes to insert, delete or replace to turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
