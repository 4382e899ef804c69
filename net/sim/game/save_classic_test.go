package game_test

import (
	"testing"
	"time"

	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim/game"
)

// The corpus has none of these classes.
func TestASaveKeepsOtherGamesEntities(t *testing.T) {
	m := simtest.RoomOf(profile.GoldSrc, nil, `trigger_push model=*1 angle=90 speed=20
		func_tracktrain model=*2 target=a startspeed=50
		path_track targetname=a target=b origin=0,0,500
		path_track targetname=b target=a origin=-90,30,500 message=later spawnflags=2
		func_pendulum model=*2 distance=60 origin=0,500,900 spawnflags=1
		monstermaker origin=900,0,0 monstertype=monster_zombie monstercount=3 delay=1
		target_delay targetname=later target=maker delay=1
		monstermaker targetname=maker origin=900,400,0 monstertype=item_battery spawnflags=4
		weapon_shotgun team=a wait=1 respawns=1
		weapon_rpg team=a wait=1 respawns=1`, blocks.Box(-99, -99, 0, 99, 99, 16), blocks.Box(-16, -16, 0, 16, 16, 16))
	g := simtest.Start(t, config(m, &simtest.Host{}, false))
	g.JoinAt(0, 0, 0, 0)
	g.Run(2500 * time.Millisecond)
	data, lost := game.Save(g.Game, &note{})
	loaded, _, err := load(config(m, &simtest.Host{}, false), data)
	if err != nil || lost != nil {
		t.Fatal(err, lost)
	}
	if err := courseOf(loaded.World, 300).Differs(courseOf(g.World, 300)); err != nil {
		t.Error(err)
	}
}
