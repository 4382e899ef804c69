package client

import (
	"footfall/client/internal/hud"
	"footfall/client/internal/input"
	"footfall/client/internal/sound"
	"footfall/client/internal/ui"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/sim/shared"
)

// draw fills the canvas, from the back. The menu takes its input here too.
func (g *game) draw(in *input.Frame) {
	g.hud.Reserved, g.hud.Top = ui.Rect{}, 0
	g.hud.Palette = g.shell.Palette()
	g.window.Canvas.Composing = in.Composing
	if g.viewer.IsOpen() {
		g.drawViewer(in)
		return
	}
	c, s := &g.window.Canvas, g.shell.Session()
	switch {
	case g.window.Scene == nil:
		g.drawWait(c, s)
	case !g.menu.IsOpen() && !g.first.IsOpen():
		g.overlays.draw(c, in.Now, s, g.window)
		if g.prefs.hud {
			g.drawHUD(c, s)
		}
	}
	used, free := false, c.Screen()
	if g.menu.IsOpen() {
		g.first.Close()
		used, free = g.menu.Update(c, in)
	} else if g.first.IsOpen() {
		used, free = g.first.Update(c, in)
	}
	if used {
		g.mixer.Play(sound.Source{Sound: g.click, Local: true})
	}
	if g.prefs.hud && !g.terminal.Open && free.W > c.Screen().W/2 {
		g.hud.DrawLines(c, in.Now, free)
	}
	g.terminal.Draw(c, in)
}

func (g *game) drawQuestion() {
	if q := g.shell.Question(); q != nil {
		if yes, answered := g.dialog.Update(&g.window.Canvas, &g.forQuestion, q.Action, q.Losses); answered {
			g.shell.Answer(yes)
		}
	}
}

func (g *game) drawHUD(c *ui.Canvas, s *session.Session) {
	now, player := g.now(), hud.Player{Status: s.Status(), Catalogue: s.Catalogue()}
	board := hud.Board{Scores: s.Scores(), Level: g.title, Self: s.Player().Handle.Slot, Time: g.window.Scene.Time, Palette: g.hud.Palette}
	if board.Debrief.Map.Maps > 0 {
		g.hud.DrawDebrief(c, &board.Debrief)
		g.hud.DrawMessages(c, now)
		return
	}
	player.Eye, player.Yaw, _ = s.View()
	alive := player.Health > 0
	scores := g.actions.On(input.ShowScores) || !alive && board.Deathmatch || board.Result != ""
	player.UnderScores = scores
	if humans := len(board.Players) - board.Bots(); humans == 1 && !board.Deathmatch {
		player.LastSave = s.Saved().Name
	}
	playback, watching := s.Playback()
	player.AtHand = s.MountAtHand()
	scope, _ := s.Scope()
	hud.DrawScope(c, scope)
	g.drawMatch(c, s, &board, scores)
	g.hud.DrawMessages(c, now)
	g.hud.DrawCaptions(c, now, &player)
	spectator := s.Player().Flags&shared.Bodiless != 0
	if !playback.FreeCamera && !spectator && (board.Vote.Question == "" || board.Result == "") && (alive || !watching) {
		g.hud.DrawPlayer(c, now, &player, g.prefs.crosshair && !s.Paused() && scope < 1)
	}
	if g.shell.Recording() != "" {
		hud.DrawRecording(c)
	}
	switch {
	case watching:
		hud.DrawPlayback(c, playback.Position, playback.Length, playback.Paused)
	case scores:
	case s.Paused():
		g.hud.DrawPause(c)
	case g.hud.Chat.Open, g.hud.DrawAdvice(c, &board, player.Follows):
	case g.prefs.hint && alive:
		g.hud.DrawHint(c, now)
	}
}

// drawMatch draws the scoreboard or else what it would cover, and any vote.
func (g *game) drawMatch(c *ui.Canvas, s *session.Session, board *hud.Board, scores bool) {
	if scores {
		g.hud.Reserved = board.Draw(c)
	} else {
		board.DrawNameTags(c, g.window.Scene.Camera, s.NameTags())
		hud.DrawOverlay(c, g.window.Scene.Camera, s.Overlay())
		g.hud.DrawBar(c, board)
		g.hud.DrawCentre(c, g.now())
	}
	g.hud.DrawGoal(c, g.now(), board.Objective)
	g.hud.DrawVote(c, board)
}

// drawWait says what is being waited for, while there is no scene.
func (g *game) drawWait(c *ui.Canvas, s *session.Session) {
	if next, replacing := g.shell.Replacing(); replacing {
		s = next
	}
	switch {
	case g.shell.Connecting() && (s == nil || s.Phase() == session.Greeting):
		hud.DrawProgress(c, g.now(), "Connecting", -1)
	case s == nil:
	case s.Phase() == session.Waiting && s.IsHost():
		hud.DrawProgress(c, g.now(), "Loading", -1)
	case s.Phase() == session.Waiting:
		hud.DrawProgress(c, g.now(), "Waiting for the host to choose a map", -1)
	default:
		name, progress := s.Progress()
		task := "Loading " + console.Clean(name)
		if progress.Stage != "" {
			task += ": " + progress.Stage
		}
		hud.DrawProgress(c, g.now(), task, float32(progress.Done))
	}
}
