package netbench

import (
	"context"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/mapc"
)

// metre is in the arena's units. It has Quake's profile, whose sprint is 10 m/s.
const metre = 32

// The arena has one lane along +X for each character, and the viewers far enough
// behind to have all of them in view.
const (
	laneGap  = 2 * metre
	viewersX = -45 * metre
	// A row's rings lie beyond the end of its longest run.
	ringsX = 43 * metre
	rowGap = 50 * metre
)

func laneStart(lane int) mgl32.Vec3 {
	return mgl32.Vec3{float32(lane/rowLanes) * rowGap, float32(lane%rowLanes-rowLanes/2) * laneGap, 0}
}

// ringStart is where a lane's character begins to circle. Players circle on the
// viewers' right, and NPCs on their left.
func ringStart(lane int) mgl32.Vec3 {
	across := float32(lane%(rowLanes/2)) * 12 * metre
	if isPlayer(lane) {
		across -= 52 * metre
	}
	return mgl32.Vec3{laneStart(lane)[0] + ringsX, across, 1}
}

// arena compiles a hall with stairs and lifts in the lanes that need them.
func arena(characters int) (*bsp.Map, error) {
	var world, entities strings.Builder
	const reach, height, wall = 72 * metre, 16 * metre, 16
	for axis := range 3 {
		low, high := mgl32.Vec3{-reach, -reach, 0}, mgl32.Vec3{laneStart(characters - 1)[0] + reach, reach, height}
		near, far := high, low
		near[axis], far[axis] = low[axis]-wall, high[axis]+wall
		writeBox(&world, low, near)
		writeBox(&world, far, high)
	}
	for lane := range characters {
		switch routineOf(lane) {
		case stairs:
			writeStairs(&world, laneStart(lane))
		case lift:
			writeLift(&entities, lane)
		}
	}
	source := fmt.Sprintf("{\n\"classname\" \"worldspawn\"\n\"_profile\" \"quake\"\n%s}\n%s"+
		"{\n\"classname\" \"info_player_start\"\n\"origin\" \"%d 0 25\"\n}\n", &world, &entities, ringsX-6*metre)
	result, err := mapc.Compile(context.Background(), "arena.map", []byte(source), mapc.Options{Fast: true})
	if err != nil {
		return nil, err
	}
	return bsp.Decode("arena", result.BSP, assets.NewPath())
}

// writeStairs makes a flight up and a flight down, of 25 cm steps.
func writeStairs(w *strings.Builder, start mgl32.Vec3) {
	const steps, rise, tread = 7, 8, 16
	for i := range steps {
		inset := float32(i * tread)
		writeBox(w, start.Add(mgl32.Vec3{40 + inset, -28, float32(i * rise)}), start.Add(mgl32.Vec3{280 - inset, 28, float32(i*rise + rise)}))
	}
}

// writeLift makes a platform that climbs at a slant, and comes back.
func writeLift(w *strings.Builder, lane int) {
	corner := laneStart(lane).Add(mgl32.Vec3{-28, -28, 0})
	fmt.Fprintf(w, "{\n\"classname\" \"func_train\"\n\"target\" \"lift%d_0\"\n\"speed\" \"100\"\n", lane)
	writeBox(w, corner, corner.Add(mgl32.Vec3{56, 56, 8}))
	w.WriteString("}\n")
	for i, stop := range []mgl32.Vec3{corner, corner.Add(mgl32.Vec3{160, 0, 240})} {
		fmt.Fprintf(w, "{\n\"classname\" \"path_corner\"\n\"targetname\" \"lift%d_%d\"\n\"target\" \"lift%d_%d\"\n\"wait\" \"1\"\n\"origin\" \"%g %g %g\"\n}\n",
			lane, i, lane, 1-i, stop[0], stop[1], stop[2])
	}
}

// writeBox writes the brush between two opposite corners.
func writeBox(w *strings.Builder, a, b mgl32.Vec3) {
	var corners [2]mgl32.Vec3
	for axis := range 3 {
		corners[0][axis], corners[1][axis] = min(a[axis], b[axis]), max(a[axis], b[axis])
	}
	w.WriteString("{\n")
	for face := range 6 {
		axis, side := face/2, face%2
		points := [3]mgl32.Vec3{corners[side], corners[side], corners[side]}
		points[1][(axis+1+side)%3]++
		points[2][(axis+2-side)%3]++
		for _, p := range points {
			fmt.Fprintf(w, "( %g %g %g ) ", p[0], p[1], p[2])
		}
		w.WriteString("floor 0 0 0 16 16\n")
	}
	w.WriteString("}\n")
}
