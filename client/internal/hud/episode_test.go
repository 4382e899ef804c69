package hud

import (
	"testing"
	"time"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

func TestAGoalIsNewForAWhileAndThenStays(t *testing.T) {
	h, began := newHUD(), time.Unix(1, 0)
	goal := func(after time.Duration, text string) []string {
		return texts(t, func(c *ui.Canvas) { h.DrawGoal(c, began.Add(after), text) })
	}
	wantTexts(t, goal(0, "Find the key"), "New goal", "Find the key")
	wantTexts(t, goal(time.Hour, "Find the key"), "Goal", "Find the key")
	wantTexts(t, goal(time.Hour, "Open the door"), "New goal", "Open the door")
	wantTexts(t, goal(time.Hour, ""))
	h.Key = func(script string) string { return map[string]string{"+use": "E"}[script] }
	wantTexts(t, goal(time.Hour, "{+use} {+none} {a} {+"), "New goal", "E {+none} {a} {+")
}

func TestTheEndingShowsTheMapBesideTheEpisode(t *testing.T) {
	h, last := newHUD(), shared.Tally{Maps: 1, Time: 70 * time.Second, Kills: 3, Monsters: 4, Found: 1, Secrets: 2}
	h.Key = func(string) string { return "Space" }
	d := &wire.Debrief{Title: "The Summit", Map: last, Episode: last.Add(last), Ending: "It is quiet."}
	wantTexts(t, texts(t, func(c *ui.Canvas) { h.DrawDebrief(c, d) }), "The Summit", "The end", "It is quiet.", "Time", "Kills", "Secrets", "Deaths",
		"All 2 maps", "2:20", "6 of 8", "2 of 4", "0", "This map", "1:10", "3 of 4", "1 of 2", "0", "Space", "Go on")
}
