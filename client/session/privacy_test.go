package session_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/wire"
)

// addCharacter puts a copy of the built-in character on the host's search path, and returns its hash.
func (g *match) addCharacter(name string) string {
	g.library.Files().AddFS(name, fstest.MapFS{
		"models/" + name + ".glb":           {Data: must(fs.ReadFile(builtin.FS(), builtin.Character))(g.T)},
		"models/" + name + ".footfall.json": {Data: fmt.Appendf(nil, `{"version":1,"height":1.%d}`, 50+len(name))},
	})
	return library.ModelHash(must(g.library.LoadModel(name))(g.T))
}

// grants reports whether the host answers a request for a hash with a list of files.
func (g *match) grants(hash string) (granted bool) {
	near, far := link.NewPipe(g.clock, link.Conditions{}, 1)
	defer far.Close("done")
	g.server.Join(near)
	far.SendMessage(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema()}}.Encode())
	far.SendMessage(wire.Message{Fetch: &wire.Fetch{Hash: hash}}.Encode())
	g.until("an answer", func() bool {
		packet, _ := far.Receive()
		m, _ := wire.DecodeMessage(packet.Data)
		granted = m.Manifest != nil && m.Manifest.Refusal == ""
		return m.Manifest != nil
	})
	return granted
}

func TestACharacterThatWasTakenOffStaysOnTheMachine(t *testing.T) {
	g := newGame(t)
	secret := g.addCharacter("hush")
	host := g.settle(g.connect(link.Conditions{}, session.Config{Token: "secret"}, nil), mgl32.Vec3{})
	g.operate("model hush")
	if !g.grants(secret) {
		t.Fatal("a character that is worn cannot be had")
	}
	g.operate("model footfall")
	if g.grants(secret) {
		t.Error("a character that was taken off can still be had")
	}

	cache := t.TempDir()
	guest := g.settle(g.stranger(link.Conditions{}, cache), mgl32.Vec3{100, 0, 0})
	for _, file := range must(os.ReadDir(filepath.Join(cache, "v1")))(t) {
		if data := must(os.ReadFile(filepath.Join(cache, "v1", file.Name())))(t); bytes.HasPrefix(data, []byte("glTF")) {
			t.Error("a later guest was sent a character")
		}
	}
	if slices.ContainsFunc(guest.Models(), func(a wire.Asset) bool { return a.Name == "hush" || a.Hash == secret }) {
		t.Errorf("a later guest was told of %v", guest.Models())
	}

	var recorded tape
	host.Record(&recorded)
	g.run(200 * ms)
	if err := host.StopRecording(); err != nil || bytes.Contains(recorded.Bytes(), []byte("hush")) || bytes.Contains(recorded.Bytes(), []byte(secret)) {
		t.Errorf("the character is in a later demo (%v)", err)
	}
}

func TestACharacterIsInPlayWhileItIsOfferedOrWorn(t *testing.T) {
	g := newGame(t)
	extra := g.addCharacter("extra")
	guest := g.join(link.Conditions{}, mgl32.Vec3{})
	g.operate("offer extra")
	guest.SetPlayer(wire.Player{Model: extra})
	g.run(100 * ms)
	g.operate("unoffer extra")
	if worn := guest.Models()[guest.Player().Model]; worn.Hash != extra || !g.grants(extra) {
		t.Errorf("the guest wears %v", worn)
	}
	guest.Close()
	g.run(100 * ms)
	if g.grants(extra) {
		t.Error("the character outlasted its last wearer")
	}
}

func TestAHostMayTryOnAnyNumberOfCharacters(t *testing.T) {
	g := newGame(t)
	base := must(g.library.LoadModel(builtin.Character))(t)
	for i := range 200 {
		other := *base
		other.Hash[0] += byte(i + 1)
		if err := g.server.SetModel(&other); err != nil {
			t.Fatalf("number %d: %v", i, err)
		}
		g.run(25 * ms)
	}
}

func TestAGuestWearsAMonstersCharacterOnlyOnceItIsOffered(t *testing.T) {
	g := newGame(t)
	guest := g.join(fairLink(), mgl32.Vec3{})
	wasp := guest.Models()[slices.IndexFunc(guest.Models(), func(a wire.Asset) bool { return a.Name == "wasp" })]
	for _, want := range []string{"footfall", "wasp"} {
		guest.SetPlayer(wire.Player{Name: want, Model: wasp.Hash})
		g.run(time.Second)
		if worn := guest.Models()[guest.Player().Model].Name; worn != want {
			t.Errorf("the guest wears %s, want %s", worn, want)
		}
		g.finish("offer wasp")
	}
}
