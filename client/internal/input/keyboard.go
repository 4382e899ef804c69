package input

import "slices"

// maxBacklog is how many events may wait for a frame: over a thousand characters.
// What comes after that is dropped.
const maxBacklog = 4096

// Event is a key going down or up, or else a character typed.
type Event struct {
	Key  Key
	Down bool
	Rune rune
}

// Keyboard deals events out to frames. A Frame does not say in which order its
// keys and text came, so where that matters the later ones wait for the next.
type Keyboard struct {
	// Typing says that keys are editing a line or working a menu.
	Typing bool
	// Switches, if set, reports whether a key decides what the keys after it do.
	Switches func(Key) bool

	backlog []Event
	// held lists a key twice while both its left and its right one are down.
	held []Key
}

// Add puts events behind those that are waiting.
func (k *Keyboard) Add(events ...Event) {
	k.backlog = append(k.backlog, events[:min(len(events), maxBacklog-len(k.backlog))]...)
}

// Next appends the next frame's text, the keys that are down at any moment of
// it, and those of them that go down in it.
func (k *Keyboard) Next(text []rune, down, fresh []Key) ([]rune, []Key, []Key) {
	used, closed := 0, false
	for _, e := range k.backlog {
		if e.Key == "" {
			text = append(text, e.Rune)
		} else if closed {
			break
		} else if e.Down {
			closed = k.needsOwnFrame(e.Key)
			if closed && len(text)+len(fresh) > 0 || !k.Typing && slices.Contains(fresh, e.Key) {
				break
			}
			k.held, fresh = append(k.held, e.Key), append(fresh, e.Key)
		} else if i := slices.Index(k.held, e.Key); i >= 0 {
			k.held = slices.Delete(k.held, i, i+1)
		}
		used++
	}
	k.backlog = slices.Delete(k.backlog, 0, used)

	for _, list := range [...][]Key{fresh, k.held} {
		for _, key := range list {
			if !slices.Contains(down, key) {
				down = append(down, key)
			}
		}
	}
	return text, down, fresh
}

// needsOwnFrame reports whether a key's press must be told apart from those around it.
// Enter's must even in play, since it means something else while Alt is down.
func (k *Keyboard) needsOwnFrame(key Key) bool {
	if key == Escape || key == Enter || key == "kp_enter" || k.Switches != nil && k.Switches(key) {
		return true
	}
	chord := slices.ContainsFunc(k.held, func(h Key) bool { return h == Ctrl || h == Alt || h == Meta })
	return k.Typing && key != Shift && (chord || !key.Prints())
}

// Correct takes the system's word on which keys are down, once no events wait.
// macOS swallows the releases in its own shortcuts, and then a modifier's next press.
// A key that is released in this frame may be either.
func (k *Keyboard) Correct(state func(Key) (down, released bool)) {
	if len(k.backlog) > 0 {
		return
	}
	k.held = slices.DeleteFunc(k.held, func(key Key) bool {
		down, _ := state(key)
		return !down
	})
	for _, key := range [...]Key{Shift, Ctrl, Alt, Meta} {
		if down, released := state(key); down && !released && !slices.Contains(k.held, key) {
			k.held = append(k.held, key)
		}
	}
}
