package netbench

import (
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/net/link"
	"footfall/net/sim/entities"
)

// These run in simulated time, so their figures do not depend on the machine.
func fairBench(t *testing.T, length time.Duration) Bench {
	t.Helper()
	t.Parallel()
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	m, err := lib.LoadModel(builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	return Bench{Library: lib, Classes: entities.All(), Model: m, Seed: 1, Length: length,
		Conditions: link.Conditions{RTT: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.02}}
}

func TestACrowdIsDrawnAsTruly(t *testing.T) {
	b := fairBench(t, 9*time.Second)
	b.Characters = 64
	got, err := b.runMotion()
	if err != nil || got.PathError > 3 || got.SpeedError > 0.04 || got.Delay > 150 || got.GaitFlips > 0 || got.JointError > 1 || got.SteadyBits > 8 {
		t.Errorf("got %+v and %+v, %v", got.Figures, got.Traffic, err)
	}
}

func TestADownloadLeavesOthersTheirRoundTrip(t *testing.T) {
	b := fairBench(t, 12*time.Second)
	b.Characters, b.Download, b.Conditions = 8, true, link.Conditions{RTT: 40 * time.Millisecond}
	got, err := b.runMotion()
	if err != nil || got.QueueP99 > 20 || got.Downloaded < homeUplink*2/3 {
		t.Errorf("got %+v, %v", got.Traffic, err)
	}
}

func TestFeetHoldInSuddenChanges(t *testing.T) {
	checkDodges(t, fairBench(t, 42*time.Second))
}

func TestOtherPeoplesFeetHoldInSuddenChanges(t *testing.T) {
	for _, name := range []string{"quaternius_ual/quaternius_ual.gltf", "quaternius_knight.glb"} {
		t.Run(name, func(t *testing.T) {
			b := fairBench(t, 42*time.Second)
			m, err := b.Library.LoadModel(assettest.Corpus(t, "models/humanoids/"+name))
			if err != nil {
				t.Fatal(err)
			}
			b.Model = m
			checkDodges(t, b)
		})
	}
}

func checkDodges(t *testing.T, b Bench) {
	t.Helper()
	got, err := b.runDodges()
	// Rounding alone moves a sole a little, so a smaller figure would be a blind one.
	if err != nil || got.WorstSlide > 5 || got.SuddenSlide < 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}
