package addressbook

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"footfall/assets/textfile"
)

func open(t *testing.T, path string) *Book {
	t.Helper()
	b, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestVersion1IsReadAndWritten(t *testing.T) {
	const sample = "testdata/version1.txt"
	want := []Entry{{"den.example:27480", true}, {"[2001:db8::5]:27480", false}, {"192.0.2.7:27481", false}}
	if got := open(t, sample).Entries(); !slices.Equal(got, want) {
		t.Errorf("read %v", got)
	}
	path := filepath.Join(t.TempDir(), "addresses.txt")
	first, second := open(t, path), open(t, path) // two copies of the game
	first.Visit(want[2].Address)
	first.Visit("gone:1")
	err := errors.Join(first.Forget("gone:1"), first.SetFavourite(want[0].Address, true), first.Flush())
	second.Visit(want[0].Address)
	second.Visit(want[1].Address)
	err = errors.Join(err, second.Flush())
	written, _ := os.ReadFile(path)
	stored, _ := os.ReadFile(sample)
	if err != nil || !slices.Equal(textfile.Lines(string(written)), textfile.Lines(string(stored))) {
		t.Errorf("wrote %q: %v", written, err)
	}
}

func TestOldVisitsMakeWayAndFavouritesDoNot(t *testing.T) {
	b := open(t, "")
	for i := range maxFavourites + 1 {
		b.Visit(fmt.Sprint("seen:", i))
		if err := b.SetFavourite(fmt.Sprint("liked:", i), true); (err != nil) != (i == maxFavourites) {
			t.Errorf("favourite %d: %v", i, err)
		}
	}
	if got := b.Entries(); len(got) != maxFavourites+maxRecent || got[maxFavourites-1].Address != "liked:0" || got[maxFavourites].Address != "seen:32" {
		t.Errorf("the entries are %v", got)
	}
	if b.SetFavourite("a\nrecent b", false) == nil {
		t.Error("two lines passed for an address")
	}
}

func TestWhatIsNotUnderstoodIsKept(t *testing.T) {
	for text, added := range map[string]string{"version 2\nrecent a:1\n": "", "// Zo\xeb\n": "", "version 1\nfavorite a:1\n": "recent b:2\n"} {
		path := filepath.Join(t.TempDir(), "addresses.txt")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		b, err := Open(path)
		b.Visit("b:2")
		_ = b.Flush()
		if got, _ := os.ReadFile(path); string(got) != text+added || (err == nil) != (added != "") {
			t.Errorf("%q became %q (%v)", text, got, err)
		}
	}
}

func FuzzAddresses(f *testing.F) {
	f.Add("version 1\r\nfavourite Den.\rrecent ::1 // here\nrecent [\n")
	f.Fuzz(func(t *testing.T, text string) {
		entries, _, err := parse(text)
		again, _, _ := parse(rewrite(text, func(same []Entry) []Entry { return same }))
		if want := slices.Concat(split(entries)); err == nil && !slices.Equal(again, want) {
			t.Errorf("%v came back as %v", want, again)
		}
	})
}
