package app

import (
	"os"
	"path/filepath"
	"testing"

	"footfall/assets/assettest/puppet"
)

func TestInspectPosesACharacterAsTheGameDoes(t *testing.T) {
	d := puppet.Plain()
	d.Naming, d.Facing, d.Unit = puppet.VRM0, 180, 100
	p, file := puppet.New(d), filepath.Join(t.TempDir(), "avatar.vrm")
	if err := os.WriteFile(file, p.File(puppet.Idle("Breathe")), 0o600); err != nil {
		t.Fatal(err)
	}
	got := decode[characterReport](t, "roles sources joints stride_m", "inspect", file, "--speed", "1.5", "--phase", "0")
	if walk, listed := got.Roles["walk"]; !listed || walk != nil || got.Sources["walk"] != "borrowed" || got.Sources["idle"] != "own" {
		t.Errorf("roles are %v, from %v", got.Roles, got.Sources)
	}
	// At phase 0 the left foot is ahead, and the left hand behind.
	at := func(part string) [3]float64 { return got.Joints[p.Node[part]] }
	head, foot, hand := at("head"), at("leftFoot"), at("leftHand")
	if head[1] < 1.4 || head[1] > 1.6 || foot[2] < 0.2 || foot[0] < 0 || hand[2] > at("rightHand")[2] || hand[1] > 1 {
		t.Errorf("the head is at %.2f, the left foot at %.2f and the left hand at %.2f", head, foot, hand)
	}
}
