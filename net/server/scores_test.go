package server

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"footfall/net/sim/shared"
	"footfall/net/wire"
)

func TestChangesBringAScoreboardUpToDate(t *testing.T) {
	line := rapid.Custom(func(t *rapid.T) shared.Score {
		small := rapid.IntRange(0, 2)
		return shared.Score{Slot: rapid.Uint16Range(1, 8).Draw(t, "slot"), Frags: small.Draw(t, "frags"),
			Deaths: small.Draw(t, "deaths"), Ping: 50 * small.Draw(t, "ping")}
	})
	board := rapid.SliceOfDistinct(line, func(s shared.Score) uint16 { return s.Slot })
	rapid.Check(t, func(t *rapid.T) {
		sent, now := wire.Scores{Players: board.Draw(t, "sent")}, wire.Scores{Players: board.Draw(t, "now")}
		for range len(now.Players) + 1 {
			sent = sent.With(rescore(sent, now))
		}
		if want := now.With(wire.Rescore{}); !slices.Equal(sent.Players, want.Players) {
			t.Fatalf("got %+v, want %+v", sent.Players, want.Players)
		}
	})
}

func TestAFragAmongManyPlayersIsASmallMessage(t *testing.T) {
	var sent, now wire.Scores
	for slot := range uint16(MaxPlayers) {
		sent.Players = append(sent.Players, shared.Score{Slot: slot + 1, Name: "Player", Ping: 100})
		now.Players = append(now.Players, shared.Score{Slot: slot + 1, Name: "Player", Ping: 100 + int(slot)})
	}
	now.Players[3].Frags, now.Players[9].Deaths = 1, 1
	if change := rescore(sent, now); len(change.Changed) != 3 || len(wire.Message{Rescore: &change}.Encode()) > 300 {
		t.Errorf("the change is %+v", change)
	}
}
