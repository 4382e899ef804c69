package app

import (
	"testing"

	"footfall/cmd/footfall/app/internal/bench"
)

func TestBenchBots(t *testing.T) {
	run := func(mode, minutes string) bench.BotsResult {
		return decode[bench.BotsResult](t, "kills captures finished stuck", "bench", "bots", "courtyard", "--mode", mode, "--bots", "2", "--minutes", minutes, "--seed", "3")
	}
	if got := run("coop", "20"); !got.Finished || got.Seconds >= 1200 || got.Kills == 0 {
		t.Errorf("co-op: %+v", got)
	}
	got := run("deathmatch", "1.5")
	if again := run("deathmatch", "1.5"); got.Finished || got.Seconds != 90 || got.Kills == 0 || got.Kills > got.Deaths || got != again {
		t.Errorf("deathmatch: %+v, and then %+v", got, again)
	}
}
