package hud

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/render"
)

func moment(seconds int) time.Time { return time.Unix(1000+int64(seconds), 0) }

func newHUD() *HUD { return &HUD{Key: func(script string) string { return "key of " + script }} }

// texts returns what is written by some drawing, all of which must be on the
// smallest screen.
func texts(t *testing.T, draw func(*ui.Canvas)) (written []string) {
	c := ui.Canvas{Witness: func(text string, at ui.Rect) {
		if written = append(written, text); at.X < 0 || at.Y < 0 || at.Right() > 800 || at.Bottom() > 540 {
			t.Errorf("%q is off the screen, at %v", text, at)
		}
	}}
	c.Begin(800, 540, 1)
	draw(&c)
	return written
}

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func armed() *Player {
	p := &Player{Status: shared.Status{Health: 150, Armour: 120, DoorKeys: shared.GoldKey}, Catalogue: builtin.Catalogue()}
	p.Weapon, p.Weapons = assettest.Shotgun, 1<<assettest.Shotgun
	p.Ammo[assettest.Shells], p.PowerUps[assettest.QuadDamage] = 107, 12
	return p
}

func TestThePlayersState(t *testing.T) {
	h, p := newHUD(), armed()
	draw := func(c *ui.Canvas) { h.DrawPlayer(c, moment(0), p, true) }
	wantTexts(t, texts(t, draw), "150", "120", "Quad damage", "12", "107", "Shotgun", "1", "2", "3", "4", "5", "6")
	p.Weapon = 200 // from a later version
	wantTexts(t, texts(t, draw), "150", "120", "Quad damage", "12")
	p.Health = -5
	wantTexts(t, texts(t, draw), "You died", "key of +attack", "Play on")
}

func TestMessagesComeAndGo(t *testing.T) {
	h := newHUD()
	for i := range 7 {
		h.Notice(moment(0), shared.NoticeKill, fmt.Sprint("kill ", i))
	}
	h.Notice(moment(0), shared.NoticeChat, "Ann: \x1b[2Jhi")
	h.Notice(moment(0), shared.NoticeCentre, "You need\nthe gold key")
	at := func(seconds int) []string {
		return texts(t, func(c *ui.Canvas) { h.DrawMessages(c, moment(seconds)); h.DrawCentre(c, moment(seconds)) })
	}
	wantTexts(t, at(1), "kill 2", "kill 3", "kill 4", "kill 5", "kill 6", "Ann: [2Jhi", "You need", "the gold key")
	wantTexts(t, at(7), "Ann: [2Jhi")
	wantTexts(t, at(60))
	h.Chat.Begin(moment(60), 4)
	h.Chat.Update(&input.Frame{Text: []rune("hello")})
	wantTexts(t, at(60), "Say", "hell", "Ann: [2Jhi")
}

func TestHurtShowsItsSide(t *testing.T) {
	h, p := newHUD(), &Player{Yaw: 90}
	h.Event(moment(0), shared.Event{Kind: shared.EventHurt, At: mgl32.Vec3{100, 0, 0}})
	var c ui.Canvas
	c.Begin(800, 600, 1)
	if h.drawHurts(&c, moment(0), p); len(c.Vertices) == 0 || slices.ContainsFunc(c.Vertices, func(v ui.Vertex) bool { return v.X < 480 }) {
		t.Errorf("a wound from the right is shown at %v", c.Vertices)
	}
}

func TestAFullScoreboardStillShowsTheUser(t *testing.T) {
	scores := Board{Level: "e0m2", Self: 90}
	for i := range 100 {
		scores.Players = append(scores.Players, shared.Score{Slot: uint16(i + 1), Name: fmt.Sprint("P", i)})
	}
	written := texts(t, func(c *ui.Canvas) { scores.Draw(c) })
	if !slices.Contains(written, "P0") || !slices.Contains(written, "P89") || slices.Contains(written, "P50") {
		t.Errorf("wrote %q", written)
	}
}

func TestTheScoreboardSaysHowTheMatchStands(t *testing.T) {
	b := Board{Level: "dm2", Time: 70 * time.Second}
	b.Match = wire.Match{Deathmatch: true, FragLimit: 20, TimeLimit: 10 * time.Minute}
	wantTexts(t, texts(t, func(c *ui.Canvas) { b.Draw(c) })[:3], "Deathmatch", "dm2", "First to 20, 8:50 left")
	counting := b
	counting.Phase, counting.Until, counting.OwnMode = shared.Countdown, b.Time+3*time.Second, "gun_game"
	wantTexts(t, texts(t, func(c *ui.Canvas) { counting.Draw(c) })[:3], "Gun game", "dm2", "Starting in 0:03")
	b.Result = "Time is up: it is a draw."
	wantTexts(t, texts(t, func(c *ui.Canvas) { b.Draw(c) })[:3], "Deathmatch", "dm2", b.Result)
}

func TestADeathIsToldBelowAFullScoreboard(t *testing.T) {
	var lowest float32
	c := ui.Canvas{Witness: func(text string, at ui.Rect) {
		if text == "You died" && at.Y < lowest+20 {
			t.Errorf("it is at %v, and the scores reach down to %v", at.Y, lowest)
		}
		lowest = max(lowest, at.Bottom())
	}}
	c.Begin(800, 540, 1)
	b := Board{Scores: wire.Scores{Players: make([]shared.Score, 40)}}
	b.Draw(&c)
	newHUD().DrawPlayer(&c, moment(0), &Player{UnderScores: true}, true)
}

func TestAHitIsMarkedForAMoment(t *testing.T) {
	h := newHUD()
	h.Event(moment(0), shared.Event{Kind: shared.EventHit})
	for seconds, want := range []bool{true, false} {
		var c ui.Canvas
		c.Begin(800, 600, 1)
		if h.hit.draw(&c, moment(seconds), h.Palette); len(c.Vertices) > 0 != want {
			t.Errorf("after %d s it has %d vertices", seconds, len(c.Vertices))
		}
	}
}

func TestAHitAHeadShotAndAKillDifferInShape(t *testing.T) {
	shapes := map[string]bool{}
	for _, e := range []shared.Event{{}, {Part: anim.PartHead}, {Fatal: true}, {Part: anim.PartHead, Fatal: true}} {
		h, c := newHUD(), ui.Canvas{}
		e.Kind = shared.EventHit
		h.Event(moment(0), e)
		c.Begin(800, 600, 1)
		h.hit.draw(&c, moment(0), h.Palette)
		shapes[fmt.Sprint(len(c.Vertices), c.Vertices[0].X)] = true
	}
	if len(shapes) != 4 {
		t.Errorf("they make only the shapes %v", shapes)
	}
}

func TestSpellsShowTheirKeysAndCoolDowns(t *testing.T) {
	h, p := &HUD{Key: func(script string) string { return script[len(script)-1:] }}, armed()
	p.Spells = shared.Spells{Known: 1<<1 | 1<<3, Wait: [len(p.Spells.Wait)]uint16{3: 170}}
	wantTexts(t, texts(t, func(c *ui.Canvas) { h.drawSpells(c, p) }), "1", "Push", "5", "3", "Lift")
}

func TestTheHintNamesWhatToTryForAWhile(t *testing.T) {
	h := &HUD{Key: func(string) string { return "K" }}
	first := strings.Join(texts(t, func(c *ui.Canvas) { h.DrawHint(c, moment(0)) }), " ")
	if !strings.Contains(first, "/spawnnpc") || !strings.Contains(first, "/walknpcs") || !strings.Contains(first, "K K K K Move") {
		t.Errorf("wrote %q", first)
	}
	wantTexts(t, texts(t, func(c *ui.Canvas) { h.DrawHint(c, moment(20)) }))
}

func TestLabelsStandWhereTheSceneIs(t *testing.T) {
	camera, screen := render.Camera{Angles: mgl32.Vec3{45, 90, 0}, FOV: 90}, ui.Rect{W: 800, H: 600}
	for point, want := range map[mgl32.Vec3]mgl32.Vec2{{0, 50, -50}: {400, 300}, {70.71, 50, -50}: {800, 300}, {0, 50, 0}: {400, -100}} {
		if got, ahead := project(camera, screen, point); !ahead || got.Sub(want).Len() > 0.5 {
			t.Errorf("%v is at %v, want %v", point, got, want)
		}
	}
	if _, ahead := project(camera, screen, mgl32.Vec3{0, -50, 50}); ahead {
		t.Error("a point behind the eye was labelled")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	var c ui.Canvas
	h, p := newHUD(), armed()
	h.Notice(moment(0), shared.NoticeChat, "Ann: hello")
	h.Event(moment(0), shared.Event{Kind: shared.EventHurt, At: mgl32.Vec3{100, 0, 0}})
	if n := testing.AllocsPerRun(5, func() {
		c.Begin(1280, 720, 1)
		h.DrawPlayer(&c, moment(0), p, true)
		h.DrawMessages(&c, moment(0))
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAMakersFaultOutlastsOtherLines(t *testing.T) {
	h := newHUD()
	h.Notice(moment(0), shared.NoticeFault, "main.lua:3: oops")
	h.Line(moment(0), "no such command", true)
	at := func(seconds int) []string {
		return texts(t, func(c *ui.Canvas) { h.DrawLines(c, moment(seconds), c.Screen()) })
	}
	wantTexts(t, at(10), "main.lua:3: oops")
	wantTexts(t, at(60))
}

func TestNoMessageCoversTheScoreboard(t *testing.T) {
	h, board := newHUD(), Board{Scores: wire.Scores{Players: make([]shared.Score, 12)}}
	for range feedLength {
		long := strings.Repeat("word ", 30)
		h.Notice(moment(0), shared.NoticeKill, long)
		h.Notice(moment(0), shared.NoticeChat, long)
		h.Line(moment(0), long, false)
	}
	h.Notice(moment(0), shared.NoticeChat, "gg")
	var c ui.Canvas
	c.Begin(800, 540, 1)
	h.Reserved = board.Draw(&c)
	shown := 0
	c.Witness = func(text string, at ui.Rect) {
		shown++
		if at.Overlaps(h.Reserved) {
			t.Errorf("%q lies over it, at %v", text, at)
		}
	}
	h.DrawMessages(&c, moment(1))
	h.DrawLines(&c, moment(1), c.Screen())
	if shown == 0 {
		t.Error("even a message that is clear of it was left out")
	}
}
