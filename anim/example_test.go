package anim_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// An Animator needs nothing but how far the character has moved.
func ExampleAnimator() {
	const tick = 25 * time.Millisecond
	rig := model.StandIn().Rig
	var animator anim.Animator
	for _, speed := range []float32{0, 1.5, 4.75} {
		for range 80 {
			animator.Step(rig, anim.Motion{Moved: mgl32.Vec2{speed * float32(tick.Seconds()), 0}, Elapsed: tick})
		}
		fmt.Printf("%.1f m/s: %v\n", speed, animator.State.Leading())
	}
	// Output:
	// 0.0 m/s: idle
	// 1.5 m/s: walk
	// 4.8 m/s: run
}

// A shot is tested against the same pose that is drawn.
func ExamplePose_Ray() {
	var pose anim.Pose
	model.StandIn().Rig.Pose(anim.State{}, &pose)
	for _, height := range []float32{1.6, 2} {
		_, part := pose.Ray(mgl32.Vec3{10, 0, height}, mgl32.Vec3{-1, 0, 0}, 100)
		fmt.Println(height, "m:", part)
	}
	// Output:
	// 1.6 m: head
	// 2 m: none
}
