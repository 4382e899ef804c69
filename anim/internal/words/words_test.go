package words

import "testing"

func TestAnyMatchesOnlyWholeWords(t *testing.T) {
	const list = "forearm armour arm run runner"
	for word, want := range map[string]bool{"forearm": true, "arm": true, "runner": true, "fore": false, "our": false, "r": false, "": false} {
		if got := Any([]string{"other", word}, list); got != want {
			t.Errorf("%q: %v", word, got)
		}
	}
}
