package sandbox

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"footfall/assets/assettest"
)

func read(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// reference runs programs here and in the real Lua 5.1.
type reference struct{ prelude string }

func newReference(t *testing.T) reference {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		assettest.Unavailable(t, "lua5.1 is not installed")
	}
	return reference{read(t, "prelude.lua")}
}

func (r reference) compare(t rapid.TB, program string) {
	t.Helper()
	text := "do " + r.prelude + " end do " + program + "\nend return shown()"
	// This bounds only a program that a slip in the grammar has made endless.
	patience, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	lua := exec.CommandContext(patience, "lua5.1", "-e", `io.write(assert(loadstring(io.read("*a"), "=a.lua"))())`)
	lua.Stdin = strings.NewReader(text)
	want, err := lua.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v: %s\nin %s", err, want, program)
	}
	got, err := run(New(1), text)
	if err != nil {
		t.Fatalf("%v\nin %s", err, program)
	}
	ours, theirs := strings.Split(got+"\n(the end)", "\n"), strings.Split(string(want)+"\n(the end)", "\n")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			t.Fatalf("line %d is\n%s\nbut in lua5.1\n%s\nin %s", i+1, ours[i], theirs[i], program)
		}
	}
}

func TestKnownCasesMatchLua51(t *testing.T) {
	r := newReference(t)
	for i, program := range strings.Split(read(t, "cases.lua"), "\n\n") {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) { r.compare(t, program) })
	}
}

func TestLargeFunctionsMatchLua51(t *testing.T) {
	var items, fields strings.Builder
	for i := range 26_000 {
		fmt.Fprintf(&items, "%d, ", i%300)
	}
	for i := range 300 {
		fmt.Fprintf(&fields, "t.k%d = %d.5 ", i, i)
	}
	newReference(t).compare(t, "local t = {"+items.String()+"show(1, 2)} "+fields.String()+
		"function t:last(x) return x + 0.25, self.k299 end show(#t, t[25551], t[26001], t:last(t.k280 - 777))")
}

// grammar holds the forms of each rule in testdata/grammar.txt.
type grammar struct {
	forms map[string][]string
	use   *regexp.Regexp
}

func readGrammar(t *testing.T) grammar {
	g := grammar{map[string][]string{"<nothing>": {""}}, regexp.MustCompile(`<[a-z][a-z -]*>`)}
	var rule string
	for line := range strings.SplitSeq(read(t, "grammar.txt"), "\n") {
		if form, isForm := strings.CutPrefix(line, "\t"); isForm {
			g.forms[rule] = append(g.forms[rule], form)
		} else {
			rule = "<" + line + ">"
		}
	}
	return g
}

func (g grammar) expand(chance *rand.Rand, rule string, depth int) string {
	const deepest = 9
	forms := g.forms[rule]
	form := forms[0]
	if depth < deepest {
		form = forms[chance.IntN(len(forms))]
	}
	return g.use.ReplaceAllStringFunc(form, func(rule string) string { return g.expand(chance, rule, depth+1) })
}

func TestGeneratedProgramsMatchLua51(t *testing.T) {
	r, g := newReference(t), readGrammar(t)
	for _, kind := range []string{"statements", "numbers", "strings", "tables"} {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			// rapid's own choices would favour each rule's first forms.
			chance := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
			r.compare(t, g.expand(chance, "<"+kind+">", 0))
		}))
	}
}
