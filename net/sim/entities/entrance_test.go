package entities_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
	"footfall/net/internal/simtest"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func TestPlayersArriveByTheEntranceThatAnExitNames(t *testing.T) {
	for _, c := range []struct {
		game, from, to string
		want           [2]mgl32.Vec2
	}{
		{profile.GoldSrc, "trigger_changelevel model=*1 map=b landmark=l \n info_landmark targetname=l origin=10,20,30",
			"info_landmark targetname=l origin=500,500,30", [2]mgl32.Vec2{{490, 480}, {490, 480}}},
		{profile.Quake2, "trigger_once model=*1 target=x \n target_changelevel targetname=x map=b$back",
			`info_player_start origin=0,0,24
			info_player_coop origin=0,300,24
			info_player_start targetname=back origin=700,0,24
			info_player_coop targetname=back origin=700,300,24`, [2]mgl32.Vec2{{700, 0}, {700, 300}}},
	} {
		s := stageIn(t, c.game, c.from, underfoot())
		s.Step()
		request, _ := s.TakeMapRequest()
		next := simtest.Play(t, simtest.RoomOf(c.game, nil, c.to), entities.All()...)
		next.EnterBy(request.Entrance)
		first, second := next.Join("first").Origin().Vec2(), next.Join("second").Origin().Vec2()
		if first != c.want[0] || second.Sub(c.want[1]).Len() > 64 {
			t.Errorf("%s: they are at %v and %v", c.game, first, second)
		}
	}
}

func TestKeysAndCrossLevelTriggersLastThroughAUnit(t *testing.T) {
	for name, want := range map[string]int{"b": 1, "*b": 0} {
		s := stageIn(t, profile.Quake2, `key_blue_key target=x
			target_crosslevel_trigger targetname=x spawnflags=5
			target_changelevel targetname=x map=`+name)
		s.Step()
		request, _ := s.TakeMapRequest()
		next := stageIn(t, profile.Quake2, `info_player_start origin=0,0,24
			target_crosslevel_target spawnflags=4 target=probe
			target_crosslevel_target spawnflags=6 target=probe`)
		next.EnterBy(request.Entrance)
		next.Run(2 * time.Second)
		if keys := game.DoorKeys(next.player); len(next.uses) != want || keys == shared.SilverKey != (want == 1) {
			t.Errorf("%s: %d uses, and keys %d", name, len(next.uses), keys)
		}
	}
}
