package client

import (
	"errors"
	"unicode"

	"footfall/client/internal/input"
	"footfall/client/session"
	"footfall/net/sim/move"
)

// steering reports whether the keys and the mouse move the player.
func (g *game) steering() bool {
	return g.shell.Question() == nil && !g.terminal.Open && !g.menu.IsOpen() && !g.first.IsOpen() && !g.viewer.IsOpen() && !g.hud.Chat.Open
}

// route gives a frame's input to a question, the console, the chat, the menu or the binds,
// whichever is on top. It leaves in the frame only what is the menu's.
func (g *game) route(in *input.Frame) {
	for _, key := range in.Released {
		g.binds.Release(key)
	}
	g.drop(g.window.Dropped()...)
	if g.window.CloseAsked() {
		g.closeWindow()
	}
	if g.window.Held(input.Alt) && in.Struck(input.Enter) {
		in.Take(input.Enter)
		in.Take("kp_enter")
		g.window.Settings.Fullscreen = !g.window.Settings.Fullscreen
	}
	g.forQuestion = input.Frame{Now: in.Now, Pointer: in.Pointer}
	if g.shell.Question() != nil {
		g.forQuestion = *in
		g.binds.ReleaseAll()
		in.Drain()
		return
	}
	if g.first.IsOpen() {
		g.first.GiveWay(in)
	}
	g.runInterfaceKeys(in)
	g.hush.Filter(in, g.window.Held(input.Shift))
	if !g.steering() && in.Struck("ctrl+v", "shift+ins") && !g.window.Paste() {
		g.shell.Fail(errors.New("to paste, install xclip, xsel or wl-clipboard"))
	}
	switch {
	case g.terminal.Open:
		if in.Struck("ctrl+c") {
			g.typed = g.shell.NewQueue() // which gives up on whatever was being waited for
		}
		g.terminal.Update(in)
	case g.hud.Chat.Open:
		if text := g.hud.Chat.Update(in); text != "" {
			g.lobby.Run([]string{g.hud.Chat.Command(), text})
		}
	case g.menu.IsOpen() || g.first.IsOpen() || g.viewer.IsOpen():
		return
	case in.Struck(input.Escape):
		g.toggleMenu()
	default:
		for _, key := range in.Pressed {
			g.press(key)
		}
	}
	in.Drain()
}

// closeWindow quits as the menu does. To close it again is to answer yes.
func (g *game) closeWindow() {
	if q := g.shell.Question(); q != nil && q.Action == "Quit" {
		g.shell.Answer(true)
		return
	}
	g.lobby.Run([]string{"confirm", "Quit"}, []string{"quit"})
}

// press runs a key's bind. The key that pauses a game pauses a demo too.
func (g *game) press(key input.Key) {
	if _, watching := g.playback(); watching && g.binds.Script(key) == "pause" {
		g.lobby.Run([]string{"demo_pause"})
		return
	}
	g.binds.Press(key)
}

// runInterfaceKeys runs, before any other, the keys that decide who gets the
// others, and those that work whoever does.
func (g *game) runInterfaceKeys(in *input.Frame) {
	for i := len(in.Pressed) - 1; i >= 0; i-- {
		if key := in.Pressed[i]; g.isInterfaceKey(key) {
			g.hush.Key(in, key)
			g.binds.Press(key)
			g.binds.Run(in.Now)
		}
	}
	if !g.steering() {
		g.binds.ReleaseAll()
	}
}

// switchesInput reports whether a key may give the keys after it to another part of the interface.
func (g *game) switchesInput(key input.Key) bool {
	switch g.binds.Script(key) {
	case "toggleconsole", "messagemode", "messagemode2", "togglemenu":
		return g.isInterfaceKey(key)
	}
	return g.menu.IsBinding()
}

func (g *game) isInterfaceKey(key input.Key) bool {
	if g.menu.IsBinding() {
		return false
	}
	typing := g.hud.Chat.Open || g.menu.IsTyping()
	switch g.binds.Script(key) {
	case "toggleconsole":
		// A letter has to be typed too, so it closes only an empty prompt.
		letter := key == input.Space || len(key) == 1 && (unicode.IsLetter(rune(key[0])) || unicode.IsDigit(rune(key[0])))
		if g.terminal.Open {
			return !letter || g.terminal.Empty()
		}
		return !typing || !key.Prints()
	case "messagemode", "messagemode2":
		return g.steering()
	case "togglemenu":
		return g.steering() || !key.Prints()
	}
	return len(key) > 1 && key[0] == 'f' // the function keys
}

// keyCaption names the key that is bound to some commands, or returns "".
func (g *game) keyCaption(script string) string {
	const mostCaptions = 256 // a host's text can ask for any
	caption, known := g.captions[script]
	if !known {
		if keys := g.binds.Keys(script); len(keys) > 0 {
			caption = input.Layout(g.window.KeyText).Caption(keys[0])
		}
		if len(g.captions) < mostCaptions {
			g.captions[script] = caption
		}
	}
	return caption
}

const (
	// degreesPerCount is Quake's, so that a sensitivity means what it does there.
	degreesPerCount = 0.022
	// keyTurnRate is in degrees a second.
	keyTurnRate = 150
	// lookCurve makes the right stick gentle near its centre.
	lookCurve = 2
)

// controls returns what the player does in this frame.
func (g *game) controls(in *input.Frame) session.Controls {
	a, p, seconds := g.actions, &g.prefs, float32(min(in.Elapsed.Seconds(), 0.1))
	c := session.Controls{
		Forward: a.Axis(input.Forward, input.Back), Right: a.Axis(input.MoveRight, input.MoveLeft), Weapon: g.weapon, Spell: g.spell, Melee: a.On(input.Melee),
		Yaw: a.Axis(input.TurnLeft, input.TurnRight) * keyTurnRate * seconds, Pitch: a.Axis(input.LookDown, input.LookUp) * keyTurnRate * seconds,
	}
	g.weapon, g.spell = 0, 0
	for action, button := range [...]move.Buttons{input.Jump: move.Jump, input.Crouch: move.Crouch, input.Sprint: move.Sprint,
		input.Walk: move.Walk, input.Attack: move.Fire, input.Use: move.Use, input.Roll: move.Roll, input.Scope: move.Scope} {
		if a.On(input.Action(action)) {
			c.Buttons |= button
		}
	}
	if !g.steering() {
		return c
	}
	mouse := in.Motion.Mul(degreesPerCount * p.sensitivity)
	walk, look := input.DeadZone(in.Move, p.deadZone, 1), input.DeadZone(in.Look, p.deadZone, lookCurve).Mul(p.padTurnRate*seconds)
	c.Forward, c.Right = min(max(c.Forward-walk[1], -1), 1), min(max(c.Right+walk[0], -1), 1)
	c.Yaw -= mouse[0] + look[0]
	c.Pitch += inverted(mouse[1], p.invertMouse) + inverted(look[1], p.invertPad)*2/3
	return c
}

func inverted(value float32, invert bool) float32 {
	if invert {
		return -value
	}
	return value
}
