package input

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// strike adds the events for words such as "a" (a tap), "+ctrl" and "-ctrl".
func strike(k *Keyboard, words string) {
	ctrl := false
	for word := range strings.FieldsSeq(words) {
		key := Key(strings.TrimLeft(word, "+-"))
		if key == Ctrl {
			ctrl = word[0] == '+'
		}
		if word[0] != '-' {
			k.Add(Event{Key: key, Down: true})
			if len(key) == 1 && !ctrl {
				k.Add(Event{Rune: rune(key[0])})
			}
		}
		if word[0] != '+' {
			k.Add(Event{Key: key})
		}
	}
}

// frames returns the text and the strokes of each frame that has any.
func frames(k *Keyboard) (list []string) {
	tracker := Tracker{Layout: us}
	for len(k.backlog) > 0 {
		var f Frame
		var down, fresh []Key
		f.Text, down, fresh = k.Next(nil, nil, nil)
		tracker.Track(&f, down, fresh)
		if len(f.Strokes) > 0 {
			list = append(list, fmt.Sprint(string(f.Text), f.Strokes))
		}
	}
	return list
}

func TestKeysThatComeTogetherKeepTheirOrder(t *testing.T) {
	for _, c := range []struct {
		typing     bool
		keys, want string
	}{
		{true, "h i enter y o enter enter", "hi[h i] [enter] yo[y o] [enter] [enter]"},
		{true, "a l l backspace backspace x", "all[a l] [backspace] [backspace] x[x]"},
		{true, "+a +enter -a +b -enter -b", "a[a] [enter] b[b]"},
		{true, "a +ctrl u -ctrl b", "a[a] [ctrl] [ctrl+u] b[b]"},
		{true, "+shift a tab -shift tab", "a[shift a] [shift+tab] [tab]"},
		{true, "a ` w", "a[a] `[`] w[w]"},
		{false, "+w +shift f5 1", "w1[w shift f5 1]"},
		{false, "f5 f5 escape w", "[f5] [f5] [escape] w[w]"},
	} {
		k := Keyboard{Typing: c.typing, Switches: func(key Key) bool { return key == "`" }}
		strike(&k, c.keys)
		if got := strings.Join(frames(&k), " "); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.keys, got, c.want)
		}
	}
}

func TestAChordIsTheSameWhereverAFrameEnds(t *testing.T) {
	for keys, want := range map[string][]bool{
		"+alt +enter -alt -enter":       {true},
		"+alt enter -alt enter":         {true, false},
		"+alt +kp_enter -alt -kp_enter": {true},
		"alt enter":                     {false},
		"+enter +alt -enter -alt":       {false},
	} {
		words := strings.Fields(keys)
		for _, typing := range []bool{false, true} {
			for cut := range words {
				k, tracker := Keyboard{Typing: typing}, Tracker{Layout: us}
				var withAlt []bool
				for _, part := range [][]string{words[:cut], words[cut:]} {
					for strike(&k, strings.Join(part, " ")); len(k.backlog) > 0; {
						var f Frame
						_, down, fresh := k.Next(nil, nil, nil)
						if tracker.Track(&f, down, fresh); f.Struck(Enter) {
							withAlt = append(withAlt, tracker.Held(Alt))
						}
					}
				}
				if !slices.Equal(withAlt, want) {
					t.Errorf("%s, with a frame's end after %d, typing %v: Alt with each Enter is %v", keys, cut, typing, withAlt)
				}
			}
		}
	}
}

func TestAKeyIsHeldUntilItsReleaseIsDealtOrKnownLost(t *testing.T) {
	var k Keyboard
	held := func() []Key {
		k.Next(nil, nil, nil)
		_, down, _ := k.Next(nil, nil, nil)
		return down
	}
	strike(&k, "+shift +command")
	held()
	strike(&k, "+shift -shift") // the other one
	if got := held(); !slices.Equal(got, []Key{Meta, Shift}) {
		t.Errorf("held %q", got)
	}
	k.Correct(func(key Key) (bool, bool) { return key != Meta, key == Ctrl })
	if got := held(); !slices.Equal(got, []Key{Shift, Alt}) {
		t.Errorf("after a lost release and a lost press, held %q", got)
	}
}

func TestTheBacklogIsBounded(t *testing.T) {
	k := Keyboard{Typing: true}
	strike(&k, strings.Repeat("enter ", maxBacklog))
	if got := len(frames(&k)); got != maxBacklog/2 {
		t.Errorf("%d strokes came through", got)
	}
}
