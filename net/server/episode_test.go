package server_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	firstOfTwo = `{ "classname" "worldspawn" "message" "The Yard" "objective" "Find the gate" }
{ "classname" "info_player_start" "origin" "0 -200 24" }
{ "classname" "target_objective" "targetname" "gate" "message" "Leave\nthe yard" }
{ "classname" "monster_soldier" "targetname" "near" "origin" "0 300 24" "angle" "90" }
{ "classname" "monster_soldier" "targetname" "unseen" "origin" "200 300 24" "trigger_spawn" "1" }
{ "classname" "target_secret" "targetname" "nook" }
{ "classname" "target_secret" "targetname" "cache" }
{ "classname" "target_changelevel" "targetname" "out" "map" "second" }`
	secondOfTwo = `{ "classname" "worldspawn" }
{ "classname" "info_player_start" "origin" "0 -200 24" }
{ "classname" "target_secret" "targetname" "nook" }
{ "classname" "target_ending" "targetname" "bell" "message" "It rings.\nThey sleep." }`
)

// arriveAt waits for a map, and has guests enter it in order.
func (k *keeper) arriveAt(name string, guests ...*rawGuest) {
	k.Helper()
	for old, began := k.World(), k.Tick(); k.World() == old; k.run(1) {
		if int(k.Tick()-began) > 30*second {
			k.Fatalf("%s never came: %q", name, k.log)
		}
		time.Sleep(100 * time.Microsecond)
	}
	if got := k.World().Map().Name; got != name {
		k.Fatalf("the map is %s, not %s", got, name)
	}
	for _, g := range guests {
		var level *wire.Level
		for _, m := range g.heard {
			if m.Level != nil {
				level = m.Level
			}
		}
		g.codec = wire.NewInputCodec(level.Number, wire.LocalSchema())
		g.say(wire.Message{Ready: &wire.Ready{Level: level.Number}})
		k.run(1)
		g.body = k.World().Players()[len(k.World().Players())-1]
	}
}

func TestAnEpisodeIsPlayedFromItsFirstGoalToItsEnding(t *testing.T) {
	t.Parallel()
	k := newKeeper(t, t.TempDir(), "")
	for name, entities := range map[string]string{"first": firstOfTwo, "second": secondOfTwo} {
		k.write("maps/"+name+".bsp", readFile(t, "testdata/yard.bsp"))
		k.write("maps/"+name+".ent", []byte(entities))
	}
	k.do("map first")
	ann := k.enter("Ann")
	use := func(names ...string) {
		for _, name := range names {
			k.World().First(name).Use(sim.Use{Activator: ann.body})
		}
		k.run(3)
	}
	k.run(2)
	if goal := ann.board().Objective; goal != "Find the gate" {
		t.Errorf("the first goal is %q", goal)
	}
	use("gate", "nook")
	bo := k.enter("Bo")
	if goal := bo.board().Objective; goal != "Leave the yard" || ann.board().Objective != goal {
		t.Errorf("one who joins late is shown %q, and the other %q", goal, ann.board().Objective)
	}

	k.World().First("near").Hurt(sim.Damage{Attacker: ann.body, Amount: 500})
	bo.body.Hurt(sim.Damage{Amount: 120})
	game.GiveWeapon(ann.body, assettest.Shotgun)
	game.GiveAmmo(ann.body, k.World().Catalogue().Ammo.Find("shells"), 7)
	brought := ann.body.Arms().Ammo
	use("out")
	ended := k.World().Time()
	k.run(2 * second)
	first := bo.board().Debrief
	if want := (shared.Tally{Maps: 1, Time: first.Map.Time, Kills: 1, Monsters: 2, Found: 1, Secrets: 2, Deaths: 1}); first.Map != want ||
		first.Title != "The Yard" || ended-want.Time > move.Tick || k.World().Time() != ended {
		t.Fatalf("the map ended at %v with %+v, and it is now %v", ended, first, k.World().Time())
	}
	if k.do("save late"); len(k.failures) != 1 {
		t.Errorf("saving a map that is over gave %q", k.failures)
	}

	k.arriveAt("second", ann, bo)
	for _, g := range []*rawGuest{ann, bo} {
		if arms := g.body.Arms(); !arms.Has(assettest.Shotgun) || arms.Ammo != brought || g.board().Debrief != (wire.Debrief{}) {
			t.Errorf("%s arrives with %+v, and is shown %+v", g.body.PlayerName(), arms, g.board().Debrief)
		}
	}
	k.Game().SetObjective("Ring the bell")
	k.do("save middle")
	k.Operator().Script("load middle")
	k.arriveAt("second", ann, bo)
	k.run(2)
	if goal := ann.board().Objective; goal != "Ring the bell" {
		t.Errorf("the goal of the loaded game is %q", goal)
	}

	use("nook", "bell")
	last := ann.board().Debrief
	if last.Ending != "It rings.\nThey sleep." || last.Episode != first.Map.Add(last.Map) || last.Episode.Found != 2 {
		t.Errorf("the episode ends with %+v", last)
	}
	jump := func(g *rawGuest) {
		g.play(wire.Inputs{Last: k.Tick() + 4, Inputs: hold(move.Command{Buttons: move.Jump}, 3)})
	}
	k.run(10 * second)
	jump(ann)
	if k.run(10 * second); k.World().Map().Name != "second" {
		t.Error("the ending was taken from one who was still reading it")
	}
	jump(bo)
	k.arriveAt("first", ann)
	if ann.body.Arms().Has(assettest.Shotgun) || k.Game().Episode.Tally.Maps != 0 || slices.ContainsFunc(k.log, func(l string) bool { return strings.Contains(l, "does not keep") }) {
		t.Errorf("it begins again with %+v and %+v, after %q", ann.body.Arms(), k.Game().Episode, k.log)
	}
}
