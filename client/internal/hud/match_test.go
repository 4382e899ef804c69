package hud

import (
	"testing"
	"time"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

func TestTheMatchIsShown(t *testing.T) {
	h, b := newHUD(), &Board{Self: 1, Time: 70 * time.Second}
	b.Match = wire.Match{Deathmatch: true, Teams: true, Flags: true, Began: 10 * time.Second, TimeLimit: 5 * time.Minute,
		TeamScores: [2]int{2, 3}, FlagStatus: [2]shared.FlagStatus{{Dropped: true}, {Carrier: 1}}}
	b.Players = []shared.Score{{Slot: 1, Name: "Ann", Team: shared.Red}}
	draw := func(c *ui.Canvas) {
		h.DrawBar(c, b)
		h.DrawAdvice(c, b, 0)
	}
	wantTexts(t, texts(t, draw), "4:00", "2", "?", "3", "!", "You have the flag: take it to your own")
	b.Phase, b.Until, b.Flags = shared.Countdown, 72500*time.Millisecond, false
	wantTexts(t, texts(t, draw), "Warm-up", "2", "3", "3")

	h.Key = func(string) string { return "F" }
	b.Vote = wire.Vote{Question: "Remove Bo?", Choices: [wire.MaxChoices]wire.Choice{{Text: "Yes", Votes: 1}, {Text: "No"}}, Until: 90 * time.Second}
	wantTexts(t, texts(t, func(c *ui.Canvas) { h.DrawVote(c, b) }), "0:20", "Remove Bo?", "F", "1", "Yes", "F", "0", "No")
}
