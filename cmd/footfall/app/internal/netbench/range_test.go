package netbench

import (
	"testing"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/net/link"
	"footfall/net/sim/entities"
)

func TestNoShotIsLostToBurstsOrStalls(t *testing.T) {
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	m, err := lib.LoadModel(builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	const ms = time.Millisecond
	got, err := Bench{Library: lib, Classes: entities.All(), Model: m, Seed: 1, Characters: 16, Length: 7 * time.Second, Stall: 300 * ms,
		Conditions: link.Conditions{RTT: 100 * ms, Jitter: 30 * ms, Loss: 0.02, Burst: 300 * ms}}.runRange()
	if err != nil || got.game.shots < 300 || got.game.agreed != got.game.shots || got.pixels < 0.995 || got.rockets.RocketError > 10 || got.rockets.Blasts == 0 {
		t.Errorf("got %+v, %v", got, err)
	}
	if got.capsules.agreed > got.capsules.shots*9/10 || got.capsulePixels > 0.95 {
		t.Errorf("capsules pass, so the measures are blind: %+v", got)
	}
}
