package session_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
)

// playWithMusic starts the hall from a game folder whose music has so many bytes, and returns that.
func (g *match) playWithMusic(size int) (music []byte) {
	const entities = `{ "classname" "worldspawn" "music" "keep" } { "classname" "info_player_start" "origin" "0 0 32" }
		{ "classname" "ambient_sound" "origin" "10 0 64" "file" "sound/bells.ogg" }`
	music = bytes.Repeat([]byte("calm"), size/4)
	g.library.Files().AddFS("game", fstest.MapFS{
		"maps/hall.ent": {Data: []byte(entities)}, "maps/hall.bsp": {Data: must(g.library.Files().ReadFile("maps/hall.bsp"))(g.T)},
		"defs/keep.toml": {Data: []byte("[music.keep]\ncombat = 'music/keep_combat.ogg'\n[music.crypt]")},
		"music/keep.ogg": {Data: music}, "music/keep_combat.ogg": {Data: []byte("combat")}, "sound/bells.ogg": {Data: []byte("bells")},
		"music/crypt.ogg": {Data: []byte("not in play")},
	})
	if err := g.server.Play(must(g.library.LoadMap("hall", nil))(g.T)); err != nil {
		g.Fatal(err)
	}
	return music
}

func (p *player) hears(file []byte) bool {
	_, loops := p.Sounds()
	return slices.ContainsFunc(loops, func(s session.Sound) bool { return bytes.Equal(s.Data, file) })
}

func TestAGuestPlaysAtOnceAndThenHearsTheHostsMusic(t *testing.T) {
	g, cache := newGame(t), t.TempDir()
	music := g.playWithMusic(400_000)
	if g.grants(library.SoundsKey(g.server.World().Map())) {
		t.Error("it is sent to one who is not playing")
	}
	own := must(librarytest.New())(t)
	own.Files().AddFS("own", fstest.MapFS{"music/keep.wav": {Data: []byte("the guest's own")}})
	p := g.connect(link.Conditions{RTT: 100 * ms}, session.Config{Library: own, Downloads: cache}, nil)
	g.until("play", func() bool { return p.Phase() == session.Playing })
	g.operate("sv_uploadrate 1") // at which the music takes minutes
	g.until("the music to start", func() bool { return p.hears([]byte("the guest's own")) && p.count("downloading 0.4 MB") == 1 })

	before := p.count("downloading")
	if err := g.server.SetModel(twin(t)); err != nil {
		t.Fatal(err)
	}
	g.until("the character to start", func() bool { return p.count("downloading") > before })
	if p.hears(music) {
		t.Error("the character waited for the music")
	}

	g.operate("sv_uploadrate 10000")
	var gaps extent
	p.onFrame = func() {
		recent := p.NetStats().Recent
		gaps.add(float32((recent[len(recent)-1].At - recent[len(recent)-2].At) / ms))
	}
	g.until("the music", func() bool { return p.hears(music) && p.hears([]byte("combat")) && p.hears([]byte("bells")) })
	gaps.check(t, "the milliseconds between snapshots", 25, 25)
	for _, file := range must(os.ReadDir(filepath.Join(cache, "v1")))(t) {
		if string(must(os.ReadFile(filepath.Join(cache, "v1", file.Name())))(t)) == "not in play" {
			t.Error("music that is not in play left the host")
		}
	}
}
