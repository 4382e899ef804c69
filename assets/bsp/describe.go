package bsp

import (
	"fmt"
	"strings"
)

// maxTitle is the most characters of a title that are kept.
const maxTitle = 60

// Title returns the name that the map gives itself, or "".
func (m *Map) Title() string { return titleIn(m.Entities) }

func titleIn(entities []Dict) string {
	if len(entities) == 0 {
		return ""
	}
	words := strings.Fields(strings.ReplaceAll(entities[0].Get("message"), `\n`, " "))
	return fmt.Sprintf("%.*s", maxTitle, strings.Join(words, " "))
}
