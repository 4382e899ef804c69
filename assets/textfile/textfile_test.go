package textfile

import (
	"errors"
	"slices"
	"testing"
)

func TestOnlyUTF8AndMarkedUTF16AreText(t *testing.T) {
	for _, saved := range []string{"aé", "\ufeffaé", "aé\x00", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		if text, err := Decode([]byte(saved)); text != "aé" || err != nil {
			t.Errorf("%q gave %q and %v", saved, text, err)
		}
	}
	for _, saved := range []string{"a\xe9", "\ufeffa\xe9", "a\x00b\x00", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		if text, err := Decode([]byte(saved)); text != "" || !errors.Is(err, ErrNotText) {
			t.Errorf("%q gave %q and %v", saved, text, err)
		}
	}
}

func TestUnmarkKeepsOtherBytes(t *testing.T) {
	if got := Unmark([]byte("\xe9")); got != "\xe9" {
		t.Errorf("got %q", got)
	}
}

func TestLinesTakesAnyEnding(t *testing.T) {
	if got := Lines("a\r\nb\rc\n\nd\r"); !slices.Equal(got, []string{"a", "b", "c", "", "d"}) {
		t.Errorf("got %q", got)
	}
}
