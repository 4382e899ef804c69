package menu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/client/session/palette"
)

func (m *Menu) settingsPage(list *ui.Rect) {
	[...]func(*ui.Rect){m.controlsTab, m.keysTab, m.videoTab, m.interfaceTab, m.soundTab}[m.tab](list)
}

func (m *Menu) controlsTab(list *ui.Rect) {
	m.form.Section(list, "Mouse")
	m.slider(list, "Sensitivity", "sensitivity", ui.Range{Low: 0.2, High: 12, Step: 0.1}, "%.1f")
	m.toggle(list, "Invert up and down", "m_invert")
	m.form.Section(list, "Moving")
	m.choice(list, "Crouch", "cl_togglecrouch", "0=Hold", "1=Toggle")
	m.choice(list, "Sprint", "cl_togglesprint", "0=Hold", "1=Toggle")
	m.form.Section(list, "Gamepad")
	m.slider(list, "Turning speed", "pad_turnspeed", ui.Range{Low: 60, High: 540, Step: 20}, "%.0f°/s")
	m.slider(list, "Dead zone", "pad_deadzone", ui.Range{High: 0.5, Step: 0.01}, percent)
	m.toggle(list, "Invert up and down", "pad_invert")
}

func (m *Menu) videoTab(list *ui.Rect) {
	m.form.Section(list, "Display")
	m.toggle(list, "Fullscreen", "fullscreen")
	m.choice(list, "Window size", "window_size", "auto=Automatic", "640x360", "960x540", "1280x720", "1600x900", "1920x1080", "2560x1440", "3840x2160")
	m.choice(list, "Vertical sync", "vsync", "off=Off", "on=On", "adaptive=Adaptive")
	m.choice(list, "Frame cap", "maxfps", "0=None", "30", "60", "75", "120", "144", "165", "240", "360")
	m.form.Section(list, "Picture")
	picture := m.form.Controls()
	m.slider(list, "Field of view", "fov", ui.Range{Low: 60, High: 130, Step: 1}, "%.0f°")
	m.slider(list, "Brightness", "brightness", ui.Range{Low: -1, High: 1, Step: 0.05}, percent)
	m.choice(list, "Texture filter", "r_smooth", "auto=As the map was made", "0=Crisp", "1=Smooth")
	m.choice(list, "Quality", "r_quality", "auto=Automatic", "low=Low", "medium=Medium", "high=High")
	m.peeking = m.form.FocusSince(picture)
	m.form.Section(list, "Speed")
	m.choice(list, "Back end", "renderer", "auto=Automatic ("+strings.ToUpper(m.now.Renderer)+")", "gl=OpenGL", "gpu=GPU", "cpu=CPU")
	m.slider(list, "Render scale", "r_scale", ui.Range{Low: 0.25, High: 1, Step: 0.05}, percent)
	m.choice(list, "Lower the scale to hold", "r_holdfps", "0=Never", "30=30 frames a second", "60=60 frames a second", "120=120 frames a second")
	m.form.Note(list, ui.Mist, "The scale is lowered only with the automatic back end, and never for text.")
}

func (m *Menu) interfaceTab(list *ui.Rect) {
	m.form.Section(list, "On screen")
	m.choice(list, "Size of the interface", "ui_scale", "0.75=75%", "0.9=90%", "1=100%", "1.1=110%", "1.25=125%", "1.5=150%", "2=200%")
	m.choice(list, "Colours", "cl_colours", "usual=Usual", "distinct=For colour blindness")
	m.coloursRow(list)
	m.toggle(list, "First screen", "cl_firstscreen")
	m.toggle(list, "Hint on starting", "cl_hint")
	m.form.Section(list, "Crosshair")
	m.toggle(list, "Show it", "crosshair")
	m.crosshairRow(list)
	m.choice(list, "Shape", "crosshair_shape", capitalised(ui.CrosshairShapes())...)
	m.choice(list, "Colour", "crosshair_colour", capitalised(ui.CrosshairColours())...)
	m.choice(list, "Size", "crosshair_size", capitalised(ui.CrosshairSizes())...)
	m.form.Section(list, "Comfort")
	m.toggle(list, "View bob", "cl_bob")
	m.toggle(list, "View kick", "cl_kick")
	m.toggle(list, "Flashes", "r_flashes")
}

// coloursRow shows the teams' flags, the keys and the hit markers in their colours.
func (m *Menu) coloursRow(list *ui.Rect) {
	const size = 30
	icons := [...]ui.Icon{ui.IconFlag, ui.IconFlag, ui.IconKey, ui.IconKey, ui.IconHit, ui.IconHit, ui.IconKill}
	row := list.CutTop(size).Inset(14, 0)
	row = row.CutRight(size * float32(len(icons)))
	for meaning, icon := range icons {
		c := m.now.Palette.Of(palette.Meaning(meaning))
		m.form.Icon(icon, row.CutLeft(size).Middle(), 22, ui.RGB(c.R, c.G, c.B))
	}
}

// crosshairRow shows the crosshair against sunlit stone, the sky, leaves and shade.
func (m *Menu) crosshairRow(list *ui.Rect) {
	const size = 56
	grounds := [...]ui.Colour{0xd9b98aff, 0x8fb4dcff, 0x4d6b35ff, 0x241d19ff}
	row := list.CutTop(size+4).Inset(14, 2)
	row = row.CutRight(size * float32(len(grounds)))
	for _, ground := range grounds {
		patch := row.CutLeft(size)
		m.form.Round(patch.Inset(2, 2), ui.Radius, ground)
		m.now.Crosshair.Draw(m.form.Canvas, patch.Middle())
	}
}

// capitalised gives each of some values a caption, as choice takes them.
func capitalised(values []string) (options []string) {
	for _, value := range values {
		options = append(options, value+"="+strings.ToUpper(value[:1])+value[1:])
	}
	return options
}

func (m *Menu) soundTab(list *ui.Rect) {
	m.form.Section(list, "Sound")
	m.slider(list, "Volume", "volume", ui.Range{High: 1, Step: 0.05}, percent)
	m.slider(list, "Music", "music", ui.Range{High: 1, Step: 0.05}, percent)
	m.toggle(list, "Captions", "cl_captions")
	m.form.Note(list, ui.Mist, "Captions name the sounds that matter, with an arrow to each: up is ahead of you.")
	if m.now.Silent {
		m.form.Note(list, ui.Mist, "No sound card was found, so the game is silent.")
	}
}

func (m *Menu) get(name string) string {
	if variable, ok := m.Console.Variable(name); ok {
		return variable.Get()
	}
	return ""
}

func (m *Menu) set(name, value string) {
	if value != m.get(name) {
		m.Game.Run([]string{name, value})
	}
}

func (m *Menu) toggle(list *ui.Rect, label, name string) {
	if on := m.get(name) == "1"; m.form.Switch(list, label, on) != on {
		m.Game.Run([]string{"toggle", name})
	}
}

// percent is the format that shows a share as a percentage.
const percent = "%.0f%%"

func (m *Menu) slider(list *ui.Rect, label, name string, within ui.Range, format string) {
	value, _ := strconv.ParseFloat(m.get(name), 32) // A variable shows what it parses.
	shown := value
	if format == percent {
		shown *= 100
	}
	if chosen := m.form.Slider(list, label, float32(value), within, fmt.Sprintf(format, shown)); chosen != float32(value) {
		m.set(name, decimal(chosen))
	}
}

// choice offers options written as "value=Caption", or as a value alone. A value
// that was set in the console is offered too.
func (m *Menu) choice(list *ui.Rect, label, name string, options ...string) {
	var values, captions []string
	for _, option := range options {
		value, caption, captioned := strings.Cut(option, "=")
		if !captioned {
			caption = value
		}
		values, captions = append(values, value), append(captions, caption)
	}
	if now := m.get(name); !slices.Contains(values, now) {
		values, captions = append(values, now), append(captions, now)
	}
	m.set(name, values[m.form.Choice(list, label, captions, slices.Index(values, m.get(name)))])
}

func (m *Menu) keysTab(list *ui.Rect) {
	m.form.Note(list, ui.Mist, "Choose a row and press a key or button to add it. Backspace, or X on a gamepad, clears the row.")
	for _, row := range [][2]string{
		{"Moving", ""}, {"Forward", "+forward"}, {"Back", "+back"}, {"Left", "+moveleft"}, {"Right", "+moveright"},
		{"Jump", "+jump"}, {"Crouch", "+crouch"}, {"Sprint", "+sprint"}, {"Walk", "+walk"},
		{"Turn left", "+left"}, {"Turn right", "+right"},
		{"Fighting", ""}, {"Fire", "+attack"}, {"Use", "+use"}, {"Light", "lumos"},
		{"Scope", "+scope"}, {"Melee", "+melee"}, {"Roll", "+roll"}, {"Spell 1", "spell 1"}, {"Spell 2", "spell 2"}, {"Spell 3", "spell 3"},
		{"Next weapon", "weapon next"}, {"Previous weapon", "weapon previous"},
		{"Weapon 1", "weapon 1"}, {"Weapon 2", "weapon 2"}, {"Weapon 3", "weapon 3"}, {"Weapon 4", "weapon 4"}, {"Weapon 5", "weapon 5"},
		{"Weapon 6", "weapon 6"}, {"Weapon 7", "weapon 7"}, {"Weapon 8", "weapon 8"}, {"Weapon 9", "weapon 9"},
		{"Matches", ""}, {"Ready", "ready"}, {"Change team", "team"}, {"Watch or play", "spectate"}, {"Team chat", "messagemode2"},
		{"Vote 1, or yes", "vote 1"}, {"Vote 2, or no", "vote 2"}, {"Vote 3", "vote 3"}, {"Vote 4", "vote 4"},
		{"Other", ""}, {"Chat", "messagemode"}, {"Scores", "+showscores"}, {"Third person", "thirdperson"},
		{"Quick save", "save quick"}, {"Load the last save", "load"},
		{"Pause", "pause"}, {"Screenshot", "screenshot"}, {"Fullscreen", "toggle fullscreen"}, {"Console", "toggleconsole"},
	} {
		if row[1] == "" {
			m.form.Section(list, row[0])
		} else {
			m.bindRow(list, row[0], row[1])
		}
	}
	if row := buttons(list); m.button(&row, "Put back the defaults", false) {
		m.Game.Run([]string{"resetbinds"})
	}
}

func (m *Menu) bindRow(list *ui.Rect, label, script string) {
	box, s := m.form.Row(list, label, false)
	keys := m.Binds.Keys(script)
	if s.Chosen {
		m.binding = script
	} else if s.Focused && m.in.Struck(input.Backspace, input.Delete, input.PadX) {
		for _, key := range keys {
			m.Game.Run([]string{"unbind", string(key)})
		}
	}
	switch {
	case m.binding == script:
		m.form.Text(box, ui.Body, ui.Start, ui.Amber, "Press a key, or Esc to keep these")
	case len(keys) == 0:
		m.form.Text(box, ui.Body, ui.Start, ui.Mist.Fade(0.7), "None")
	default:
		for _, key := range keys {
			if caption := m.Layout.Caption(key); m.form.KeyWidth(caption) <= box.W {
				m.form.Key(&box, caption, 1)
			}
		}
	}
}

// captureKey binds the first key pressed, and keeps all input from the controls.
func (m *Menu) captureKey(in *input.Frame) {
	if len(in.Pressed) > 0 {
		if key := in.Pressed[0]; key != input.Escape && key != input.PadStart {
			m.Game.Run([]string{"bind", string(key), m.binding})
		}
		m.binding = ""
	}
	in.Drain()
}
