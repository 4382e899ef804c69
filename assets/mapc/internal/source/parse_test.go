package source_test

import (
	"strings"
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/work"
)

// FuzzParse holds that messages are single safe lines, and that whatever keys
// are accepted can be read back from a compiled map's entity text.
func FuzzParse(f *testing.F) {
	const points = "( 0 0 0 ) ( 1 0 0 ) ( 0 1e2 -.5 ) "
	f.Add("// Game: Quake\n{\n\"classname\" \"worldspawn\"\n\"a\" \"b \\\"c\\\" d\\\"\n{\n" + points + "{a 0 0 90 1 1\n}\n}\n")
	f.Add("\ufeff{\r\n{\r\n" + points + "\"a b\" [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 8 0 0 // c\r\n}\r\n}")
	f.Add("{ { patchDef2 { a ( 3 3 0 0 0 ) ( ) } } }")
	f.Fuzz(func(t *testing.T, text string) {
		job := work.New(t.Context(), "fuzz.map", nil)
		file, err := source.Parse(job, []byte(text))
		messages := job.Warnings
		if err != nil {
			messages, file = append(messages, err.Error()), &source.File{}
		}
		for _, message := range messages {
			if !strings.HasPrefix(message, "fuzz.map:") || strings.ContainsAny(message, "\n\r\x1b") {
				t.Fatalf("message %q", message)
			}
		}
		for _, e := range file.Entities {
			for _, p := range e.Dict {
				read, err := bsp.ParseEntities("{\n\"" + p.Key + "\" \"" + p.Value + "\"\n}\n")
				if err != nil || len(read) != 1 || len(read[0]) != 1 {
					t.Fatalf("%q reads back as %q, %v", p, read, err)
				}
			}
		}
	})
}
