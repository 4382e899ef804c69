package client

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/anim"
	"footfall/assets/assettest/puppet"
	"footfall/assets/builtin"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/wire"
)

// playUntil runs frames, less their drawing.
func (g *game) playUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		g.typed.Run(time.Now())
		g.lobby.run(time.Now())
		g.shell.Update(time.Now(), session.Controls{})
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func TestTheViewerReloadsACharacterThatNoServerHearsOf(t *testing.T) {
	g, output := unopened(t)
	glb, _ := g.shell.Library().Files().ReadFile(builtin.Character) // It is embedded.
	file, settings := filepath.Join(g.home, "secret.glb"), filepath.Join(g.home, "secret.footfall.json")
	if err := errors.Join(os.WriteFile(file, glb, 0o600), os.WriteFile(settings, []byte(`{"version":1,"height":1.2}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	scaleUnder := func(most float32) func() bool {
		return func() bool {
			shown, _ := g.lobby.character()
			return g.typed.Len() == 0 && shown != nil && shown.Rig.Scale() < most
		}
	}
	g.do("map courtyard; viewer " + console.Quote(file) + "; status")
	g.playUntil(t, "the character", scaleUnder(0.8))
	if err := errors.Join(os.WriteFile(settings, []byte(`{"version":1,"height":0.6}`), 0o600), os.Chtimes(settings, time.Time{}, time.Unix(1e9, 0))); err != nil {
		t.Fatal(err)
	}
	g.playUntil(t, "the shorter character", scaleUnder(0.4))
	if offered := slices.DeleteFunc(g.shell.Session().Models(), func(a wire.Asset) bool { return a.Monster }); len(offered) != 1 {
		t.Errorf("the server has %v, after %q", offered, output)
	}
	g.viewer.Close()
	g.playUntil(t, "the player's own character", func() bool { return g.lobby.candidate == nil })
}

func TestWarningsForMappersStayInTheConsole(t *testing.T) {
	g, output := unopened(t)
	level, _ := g.shell.Library().Files().ReadFile(builtin.MapFile) // It is embedded.
	file := filepath.Join(g.home, "odd.bsp")
	if err := errors.Join(os.WriteFile(file, level, 0o600),
		os.WriteFile(filepath.Join(g.home, "odd.ent"), []byte(`{"classname" "worldspawn"} {"classname" "monster_unheard_of"}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	g.do("map " + console.Quote(file))
	g.playUntil(t, "the map", func() bool { return g.typed.Len() == 0 })
	if !strings.Contains(output.String(), "monster_unheard_of") || len(g.fresh) > 0 {
		t.Errorf("the console has %q, and the picture %v", output, g.fresh)
	}
}

func TestClipsDroppedWithACharacterAreAddedToIt(t *testing.T) {
	g, output := unopened(t)
	p := puppet.New(puppet.Plain())
	files := []string{filepath.Join(g.home, "Walking.glb"), filepath.Join(g.home, "hero.glb"), filepath.Join(g.home, "Running.glb")}
	for i, data := range [][]byte{p.ClipFile(puppet.Gait("mixamo.com", 1.2, 0)), p.File(), p.ClipFile(puppet.Gait("mixamo.com", 3.5, 0))} {
		if err := os.WriteFile(files[i], data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	hasBoth := func() bool {
		shown, _ := g.lobby.character()
		if trouble := g.lobby.Situation().Trouble; trouble != "" {
			t.Fatal(trouble, output)
		}
		return shown != nil && shown.Name == "hero" && len(shown.Rig.Clips()) == 2 && !shown.Rig.Borrows(anim.RoleWalk) && !shown.Rig.Borrows(anim.RoleRun)
	}
	g.do("map courtyard; viewer")
	g.playUntil(t, "the viewer", func() bool { return g.typed.Len() == 0 })
	g.drop(files...)
	g.playUntil(t, "the character to be shown", hasBoth)
	g.viewer.Close()
	g.drop(files...)
	g.playUntil(t, "the character to be worn", hasBoth)
}
