package console

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"
)

func newQueue() (*Queue, *[]string) {
	var lines []string
	return &Queue{Console: New(), Print: func(line string) { lines = append(lines, line) }}, &lines
}

func wantLines(t *testing.T, got *[]string, want ...string) {
	t.Helper()
	if !slices.Equal(*got, want) {
		t.Errorf("printed %q, want %q", *got, want)
	}
	*got = nil
}

func TestSplit(t *testing.T) {
	for script, want := range map[string][][]string{
		"a b;c\r\nd":                {{"a", "b"}, {"c"}, {"d"}},
		`model "C:\My Models\" x`:   {{"model", `C:\My Models\`, "x"}},
		`name "a ""b""; c" // note`: {{"name", `a "b"; c`}},
		"\uFEFFmap a//b ;; ":        {{"map", "a//b"}},
		`bind x "`:                  {{"bind", "x", ""}},
		"  // nothing":              nil,
		" # no; more\ncolour #fa0":  {{"colour", "#fa0"}},
	} {
		if got := Split(script); !reflect.DeepEqual(got, want) {
			t.Errorf("Split(%q) = %q, want %q", script, got, want)
		}
	}
}

func TestQuotedTextStaysOneWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringOf(rapid.RuneFrom([]rune("\";/\\ \n\r\x1b\u202e\uFEFFaé"))).Draw(t, "word")
		if got := Split("name " + Quote(word)); !reflect.DeepEqual(got, [][]string{{"name", Clean(word)}}) {
			t.Fatalf("read back as %q", got)
		}
	})
}

func FuzzLine(f *testing.F) {
	for _, seed := range []string{`/echo "a;b" // c`, "help \x1b[2J", "wait 1e99", "echo \xff\x9b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		q, lines := newQueue()
		q.Console.Complete(line)
		q.Type(line)
		q.Run(time.Time{})
		if text := strings.Join(*lines, ""); strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("printed a control character: %q", text)
		}
	})
}

func TestCommandsWaitTheirTurn(t *testing.T) {
	q, lines := newQueue()
	var failure error
	q.Console.Add(Command{Name: "load", Run: func(call *Call) error {
		call.Until(func() (bool, error) { return false, failure })
		return nil
	}})
	start := time.Unix(0, 0)
	q.Type("/ECHO one; wait 0.5; echo two; load; echo three")
	q.Run(start)
	q.Run(start.Add(499 * time.Millisecond))
	wantLines(t, lines, "one")
	q.Run(start.Add(500 * time.Millisecond))
	wantLines(t, lines, "two")
	failure = errors.New("no such file")
	q.Run(start.Add(time.Second))
	wantLines(t, lines, "no such file", "three")
}

func TestChatIsNeverACommand(t *testing.T) {
	q, lines := newQueue()
	q.Console.Add(Command{Name: "say", Literal: true, Run: echo})
	q.Type(`/say hi; echo "x" // there`)
	q.Run(time.Time{})
	wantLines(t, lines, `hi; echo "x" // there`)
}

func TestGuestsRunOnlyPublicCommands(t *testing.T) {
	q, lines := newQueue()
	q.Guest = true
	q.Type("echo hello")
	q.Run(time.Time{})
	wantLines(t, lines, "only the host may use echo")
}

func TestAScriptThatRunsItselfStops(t *testing.T) {
	q, lines := newQueue()
	q.Console.Add(Command{Name: "loop", Run: func(call *Call) error { return call.Insert("loop; loop; loop") }})
	q.Type("loop")
	q.Run(time.Time{})
	if q.Len() != 0 || !strings.Contains((*lines)[0], "runs itself") {
		t.Errorf("%d commands left after %q", q.Len(), (*lines)[0])
	}
}

func TestVariables(t *testing.T) {
	q, lines := newQueue()
	var (
		loss    float32
		lag     time.Duration
		mode    uint8
		changed []string
	)
	q.Console.Changed = func(v Variable) { changed = append(changed, v.Name) }
	q.Console.Define(Float("loss", "", &loss, 0, 1), Duration("lag", "", &lag, time.Second), Choice("mode", "", &mode, "auto", "single"))
	q.Script("loss 2%; loss NaN; lag 100; lag 0.1s; lag; mode Single; mode x; lgg; lga")
	q.Run(time.Time{})
	wantLines(t, lines, `loss: "NaN" is not a number from 0 to 1`, "lag is 100ms",
		`mode: "x" is not one of auto, single`, `unknown command "lgg": did you mean lag?`,
		`unknown command "lga": did you mean lag?`)
	if loss != 0.02 || mode != 1 || !slices.Equal(changed, []string{"loss", "lag", "mode"}) {
		t.Errorf("loss %v, mode %v, changed %v", loss, mode, changed)
	}
	for line, want := range map[string][]string{"/l": {"/lag", "/loss"}, "mode S": {"mode single"}, "echo ": nil} {
		if got := q.Console.Complete(line); !slices.Equal(got, want) {
			t.Errorf("Complete(%q) = %q, want %q", line, got, want)
		}
	}
}
