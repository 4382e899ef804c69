package session_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/assets/model"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/wire"
)

// stranger connects a guest who has only the built-in files.
func (g *match) stranger(conditions link.Conditions, cache string) *player {
	return g.connect(conditions, session.Config{Library: must(librarytest.New())(g.T), Downloads: cache}, nil)
}

// twin is the built-in character under another name and hash.
func twin(t *testing.T) *model.Model {
	glb := must(fs.ReadFile(builtin.FS(), builtin.Character))(t)
	return must(model.Load(model.FS(fstest.MapFS{"twin.glb": {Data: glb}, "twin.footfall.json": {Data: []byte(`{"version":1}`)}}), "twin.glb"))(t)
}

func TestAGuestDownloadsTheMapOnce(t *testing.T) {
	g, cache := newGame(t), t.TempDir()
	g.operate("sv_uploadrate 5")
	p := g.stranger(fairLink(), cache)
	shown := map[float64]bool{}
	p.onFrame = func() {
		if _, progress := p.Progress(); strings.HasPrefix(progress.Stage, "downloading") {
			shown[progress.Done] = true
		}
		time.Sleep(ms / 4) // for the goroutine that downloads
	}
	g.until("the map", func() bool { return p.Phase() >= session.Playing })
	hash := library.MapHash(g.server.World().Map())
	if _, err := os.Stat(filepath.Join(cache, "v1", hash)); p.Err() != nil || err != nil || library.MapHash(p.Map()) != hash || len(shown) < 3 {
		t.Fatalf("%v, %v, after %d steps of progress", p.Err(), err, len(shown))
	}
	again := g.stranger(fairLink(), cache)
	if g.until("the map", func() bool { return again.Phase() >= session.Playing }); again.Err() != nil || again.count("downloading") != 0 {
		t.Errorf("the second time: %v, %q", again.Err(), again.printed)
	}

	g.operate("sv_uploadrate 0")
	refused := g.stranger(fairLink(), t.TempDir())
	if g.until("the refusal", func() bool { return refused.Phase() >= session.Playing }); !strings.Contains(refused.refusal(), "allows no downloads") {
		t.Errorf("with downloads off: %v", refused.Err())
	}
}

func TestOnlyWhatIsInPlayCanBeFetched(t *testing.T) {
	g := newGame(t)
	near, far := link.NewPipe(g.clock, link.Conditions{}, 1)
	g.server.Join(near)
	far.SendMessage(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema()}}.Encode())
	inPlay := library.MapHash(g.server.World().Map())
	onPath := library.MapHash(must(must(librarytest.New())(t).LoadMap(builtin.Map, nil))(t))
	for _, fetch := range []wire.Fetch{{Hash: onPath}, {Hash: builtin.MapFile}, {Hash: "../go.mod"}, {}, {Hash: inPlay, Files: []int{-1}}, {Hash: inPlay, Files: []int{1 << 20}}} {
		far.SendMessage(wire.Message{Fetch: &fetch}.Encode())
		g.until("an answer", func() bool {
			packet, _ := far.Receive()
			m, _ := wire.DecodeMessage(packet.Data)
			if m.Chunk != nil || m.Manifest != nil && m.Manifest.Refusal == "" {
				t.Fatalf("%+v was granted", fetch)
			}
			return m.Manifest != nil
		})
	}
}

func TestADownloadInMidGameHoldsNoSnapshotBack(t *testing.T) {
	g := newGame(t)
	p := g.settle(g.stranger(link.Conditions{RTT: 100 * ms}, t.TempDir()), mgl32.Vec3{})
	if err := g.server.SetModel(twin(t)); err != nil {
		t.Fatal(err)
	}
	var gaps extent
	p.onFrame = func() {
		recent := p.NetStats().Recent
		gaps.add(float32((recent[len(recent)-1].At - recent[len(recent)-2].At) / ms))
	}
	g.until("the download to start", func() bool { return p.count("downloading") == 2 })
	g.until("the character", func() bool { return p.Scene().Figures[len(p.Scene().Figures)-1].State.IdlePhase != 0 })
	gaps.check(t, "the milliseconds between snapshots", 25, 25)
}
