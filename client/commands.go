package client

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/home"
	"footfall/client/internal/menu"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/wire"
)

func (g *game) commands() []console.Command {
	do := func(action func()) func(*console.Call) error {
		return func(*console.Call) error { action(); return nil }
	}
	return []console.Command{
		{Name: "toggleconsole", Help: "Open or close the console.", Run: do(g.toggleConsole)},
		{Name: "togglemenu", Help: "Open or close the menu.", Run: do(g.toggleMenu)},
		{Name: "menu", Usage: "[PAGE]", Help: "Open the menu.", Run: g.openMenu, Complete: menu.Names},
		{Name: "viewer", Usage: "[NAME|FILE]", Help: "Study your character, or another without putting it on.", Run: g.openViewer, Complete: g.shell.Characters},
		{Name: "messagemode", Help: "Type a line of chat.", Run: do(func() { g.beginChat(false) })},
		{Name: "messagemode2", Help: "Type a line of chat to your team.", Run: do(func() { g.beginChat(true) })},
		{Name: "clear", Help: "Empty the console.", Run: do(g.terminal.Clear)},
		{Name: "exec", Usage: "FILE", Help: "Run the commands in a file: one in the home folder, or else any by its path.", Run: g.exec},
		{Name: "toggle", Usage: "VARIABLE [VALUE...]", Help: "Flip a switch, or step a variable through some values.", Run: g.toggle},
		{Name: "screenshot", Usage: "[FILE]", Help: "Save the window's picture as a PNG: in the home folder's screenshots, or as FILE.", Run: g.screenshot},
		{Name: "getpos", Help: "Print where you look from, as footfall shot takes it.", Run: g.getPos},
		{Name: "weapon", Usage: "1..9|next|previous", Help: "Change weapon.", Run: g.chooseWeapon,
			Complete: func() []string { return []string{"next", "previous"} }},
		{Name: "spell", Usage: "1..6|NAME", Help: "Cast a spell that you have found.", Run: g.castSpell},
	}
}

func (g *game) toggleConsole() {
	g.terminal.Open, g.hud.Chat.Open = !g.terminal.Open, false
	g.hud.EndHint()
}

func (g *game) toggleMenu() {
	if g.menu.IsOpen() {
		g.menu.Close()
	} else if _, watching := g.playback(); watching {
		g.showMenu(menu.Demos)
	} else {
		g.showMenu(menu.NoPage)
	}
}

func (g *game) showMenu(page menu.Page) {
	g.terminal.Open, g.hud.Chat.Open = false, false
	g.viewer.Close()
	g.menu.Open(page)
}

func (g *game) openMenu(call *console.Call) error {
	page := menu.Page(slices.Index(menu.Names(), strings.ToLower(call.Text())) + 1)
	if page == menu.NoPage && len(call.Args) > 0 {
		return fmt.Errorf("menu: %q is not one of %s", call.Text(), strings.Join(menu.Names(), ", "))
	}
	g.showMenu(page)
	return nil
}

func (g *game) beginChat(team bool) {
	if g.window.Scene != nil {
		g.terminal.Open = false
		g.menu.Close()
		g.hud.Chat.Begin(g.now(), wire.MaxChat)
		g.hud.Chat.Team = team
	}
}

const autoexecFile = "autoexec.cfg"

// autoexec returns the command that runs the user's own script, if they have one.
func (g *game) autoexec() [][]string {
	if _, err := home.ReadText(filepath.Join(g.home, autoexecFile)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return [][]string{{"exec", autoexecFile}}
}

// exec never looks on the search path, where a stranger's archive may be.
func (g *game) exec(call *console.Call) error {
	name := call.Text()
	if name == "" {
		return console.ErrUsage
	}
	files := []string{name}
	if !filepath.IsAbs(name) {
		files = []string{filepath.Join(g.home, name), filepath.Join(g.home, name+".cfg"), name}
	}
	for _, file := range files {
		script, err := home.ReadText(file)
		if err == nil {
			return call.Insert(script)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("exec: %w", err)
		}
	}
	return fmt.Errorf("exec: there is no %s, here or in %s", name, g.home)
}

func (g *game) toggle(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	variable, ok := g.shell.Console.Variable(strings.ToLower(call.Args[0]))
	if !ok {
		return fmt.Errorf("toggle: %q is not a variable", call.Args[0])
	}
	values := call.Args[1:]
	if len(values) == 0 {
		values = variable.Options
		if values == nil {
			values = []string{"0", "1"}
		}
	}
	return g.shell.Console.Set(variable.Name, values[(slices.Index(values, variable.Get())+1)%len(values)])
}

func (g *game) getPos(call *console.Call) error {
	s := g.shell.Session()
	if s == nil || s.Phase() != session.Playing {
		return errors.New("getpos: you are not in a map")
	}
	eye, yaw, pitch := s.View()
	call.Printf("--at %.1f,%.1f,%.1f --look %.2f,%.2f", eye[0], eye[1], eye[2], yaw, pitch)
	return nil
}
