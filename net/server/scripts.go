package server

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// scripts are the server's Lua scripts. Each map gets them afresh.
type scripts struct {
	running []*script.Script
	// found is what was read last, and good the last text of each that loaded.
	found []script.Source
	good  map[string]script.Source
	// example is the one that was asked for, if any.
	example string
	store   script.Store
}

// rules returns the host's, but for what a script that is a mode decides for itself.
func (s *Server) rules(scripts []*script.Script) game.Rules {
	r := s.settings.rules
	if mode, scripted := scriptedMode(scripts); scripted {
		r = r.WithMode(mode)
		r.FragLimit, r.CaptureLimit, r.Balance, r.Match = 0, 0, false, false
	}
	return r
}

// scriptedMode returns the last that is declared. A game's own mode that declares none is built on co-op.
func scriptedMode(scripts []*script.Script) (shared.Mode, bool) {
	for _, one := range slices.Backward(scripts) {
		if mode, declared := one.Mode(); declared {
			return mode, true
		}
	}
	return shared.Coop, slices.ContainsFunc(scripts, func(one *script.Script) bool { return path.Dir(one.Name()) == defs.ModeFolder })
}

// mapFiles is what the search path says of a map, besides the map itself.
type mapFiles struct {
	scripts script.Found
	// unread says why any scripts are not among those.
	unread error
	// file is the map's on the disk, or "".
	file string
}

// readMapFiles is slow enough to be run as a Job.
func readMapFiles(lib *library.Library, source, mapName string) mapFiles {
	found, err := script.Find(lib.ScriptPath(source), mapName)
	return mapFiles{found, err, lib.MapFile(source)}
}

// scriptsOf returns those that a level is to run.
func (s *Server) scriptsOf(l *level) []script.Source {
	found := l.files.scripts.In(s.settings.ownMode)
	if l.files.unread != nil {
		s.alarmHost(l.files.unread)
	}
	name := "examples/" + s.scripts.example + ".lua"
	if text, err := fs.ReadFile(script.Files(), name); err == nil {
		found = append(found, script.Source{Name: name, Text: text})
	}
	return found
}

// loadScripts loads each script or, where it is broken, its last good text.
func (s *Server) loadScripts(found []script.Source) (loaded []*script.Script) {
	good := map[string]script.Source{}
	for _, source := range found {
		one, err := script.Load(source, scriptHost{s}, s.config.Seed)
		if err != nil {
			s.alarmHost(err)
			var known bool
			source, known = s.scripts.good[source.Name]
			if known {
				one, err = script.Load(source, scriptHost{s}, s.config.Seed)
			}
		}
		if err == nil {
			loaded, good[source.Name] = append(loaded, one), source
		}
	}
	s.scripts.found, s.scripts.good = found, good
	return loaded
}

func (s *Server) stopScripts() {
	for _, one := range s.scripts.running {
		one.Stop()
	}
}

// startScripts starts them in the level, and tells clients of their commands.
func (s *Server) startScripts() {
	s.withScriptsFirst(func() {
		for _, one := range s.scripts.running {
			one.Start(s.level.world, s.console)
		}
	})
}

func (s *Server) commandHelp() (all []wire.CommandHelp) {
	for _, command := range s.console.Commands() {
		all = append(all, wire.CommandHelp{Name: command.Name, Usage: command.Usage, Help: command.Help})
	}
	return all
}

// allowChat tells the scripts of a line of chat, which any of them may withhold.
func (s *Server) allowChat(call *console.Call, text string) bool {
	allowed := true
	for _, one := range s.scripts.running {
		allowed = one.Chat(s.bodyOf(s.caller(call)), text) && allowed
	}
	return allowed
}

// alertHost is tellHost for what should be seen with the console shut.
func (s *Server) alertHost(text string) { s.notifyHost(shared.NoticeLine, text) }

// alarmHost is alertHost for a fault in a map, script or character.
func (s *Server) alarmHost(err error) { s.notifyHost(shared.NoticeFault, err.Error()) }

func (s *Server) notifyHost(kind shared.Notice, text string) {
	text = console.Shorten(text, 2*wire.MaxChat)
	s.config.Print(text)
	for _, c := range s.clients {
		if c.isHost() {
			c.send(wire.Message{Notice: &wire.Notice{Kind: kind, Text: text}})
		}
	}
}

func examples() (names []string) {
	files, _ := fs.Glob(script.Files(), "examples/*.lua") // the pattern is sound
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".lua"))
	}
	return names
}

func (s *Server) scriptCommands() []console.Command {
	return []console.Command{
		{Name: "scripts", Help: "List the Lua scripts that are running.", Run: s.listScripts},
		{Name: "example", Usage: strings.Join(examples(), "|") + "|off", Help: "Start the map again with one of the example scripts.", Run: s.example},
	}
}

func (s *Server) listScripts(call *console.Call) error {
	for _, source := range s.scripts.found {
		state := "running"
		switch i := slices.IndexFunc(s.scripts.running, func(one *script.Script) bool { return one.Name() == source.Name }); {
		case i < 0:
			state = "broken"
		case s.scripts.running[i].Stopped():
			state = "stopped"
		case !source.Equal(s.scripts.good[source.Name]):
			state = "broken: its last good version is running"
		}
		call.Printf("%-30s %s", source.Name, state)
	}
	if len(s.scripts.found) == 0 {
		call.Printf("There are none. Put one in a game folder's scripts/, or try: example parade")
	}
	return nil
}

func (s *Server) example(call *console.Call) error {
	name := strings.ToLower(call.Text())
	if name != "off" && !slices.Contains(examples(), name) {
		return console.ErrUsage
	}
	s.scripts.example = name
	if s.level == nil {
		return nil
	}
	return s.replay(s.level.bsp, s.level.files)
}

// scriptHost is the server as a script.Host.
type scriptHost struct{ *Server }

func (h scriptHost) Log(text string) { h.tellHost(text) }

func (h scriptHost) Fault(err error) { h.alarmHost(err) }

func (h scriptHost) Player(call *console.Call) *sim.Entity { return h.bodyOf(h.caller(call)) }

func (h scriptHost) Store() *script.Store { return &h.scripts.store }

// Model holds up the tick in which a character is first named.
func (h scriptHost) Model(name string) (uint16, error) {
	name = strings.ToLower(name)
	if i := h.models.named(name); i >= 0 {
		h.models.list[i].neededBy = h.level
		return uint16(i), nil
	}
	m, err := loadNamedCharacter(h.config.Library, name)
	if err != nil {
		return 0, err
	}
	i, err := h.addModel(m)
	if err != nil {
		return 0, err
	}
	h.models.list[i].neededBy = h.level
	h.watchModel(m, "models/"+name)
	return i, nil
}
