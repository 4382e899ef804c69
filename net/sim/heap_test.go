package sim_test

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/internal/simtest"
)

func TestCharactersInAHeapMeetOnlySomeOfIt(t *testing.T) {
	g := start(t, simtest.Room(""))
	const heaped = 150
	for range heaped {
		npc, err := g.AddNPC(mgl32.Vec3{0, 0, 1}, 0)
		if err != nil {
			t.Fatal(err)
		}
		npc.SetOrigin(mgl32.Vec3{0, 0, 1})
	}
	g.Step()
	// The working space still holds what the last of them was tested against.
	if met := reflect.ValueOf(g.World).Elem().FieldByName("obstacles").FieldByName("boxes").Len(); met == 0 || met > heaped/2 {
		t.Errorf("it met %d others", met)
	}
}
