package server

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
)

func TestWhatIsAimedAtOrLargeComesFirst(t *testing.T) {
	n := interest{facing: mgl32.Vec3{1, 0, 0}, nearRadius: 10}
	weigh := func(ahead, left, height float32) uint8 {
		return n.weigh(&subject{kind: shared.KindCharacter, centre: mgl32.Vec3{ahead, left, 0}, height: height}, 1)
	}
	near, aimedAt, giant, atElbow := weigh(6, 5, 1), weigh(100, 4, 1), weigh(20, 15, 3), weigh(-2, 0, 1)
	middling, speck, behind := weigh(12, 9, 1), weigh(100, 40, 1), weigh(-8, 0, 1)
	if min(aimedAt, giant, atElbow) < near || near <= middling || middling <= speck || speck <= behind {
		t.Errorf("near %d, aimed at %d, giant %d, at the elbow %d, middling %d, speck %d, behind %d", near, aimedAt, giant, atElbow, middling, speck, behind)
	}
}
