package texture

import (
	"os"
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
