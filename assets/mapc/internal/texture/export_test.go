package texture

import (
	"os"
	"strings"
	"testing"
)

// A picture that an earlier release wrote must still count as the compiler's,
// or it would never be brought up to date.
func TestStampIsRecognisedUntilThePictureChanges(t *testing.T) {
	data, err := os.ReadFile("testdata/stamped.png")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := decode(data); err != nil || !Generated(data) {
		t.Errorf("the sample decodes with %v, and is recognised: %v", err, Generated(data))
	}
	if data[len(data)-20]++; Generated(data) {
		t.Error("an edited picture is still taken for the compiler's")
	}
}

func TestStoredNamesAreSafeFileNames(t *testing.T) {
	for name, kept := range map[string]bool{
		"e1u1/floor": true, "#water": true, "+0{grate": true, "comp1": true,
		"": false, "../up": false, "/root": false, "c:x": false, "nul": false, "com1.x/a": false, "a\x1bb": false,
		strings.Repeat("long", 9): false,
	} {
		got := storedName(name)
		if (got == name) != kept || storedName(got) != got {
			t.Errorf("%q is stored as %q", name, got)
		}
	}
}
