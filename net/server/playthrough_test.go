package server_test

import (
	"flag"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// A change that is meant to alter play records these again:
//
//	go test ./net/server -run Playthroughs -args record
func TestRecordedPlaythroughsReplay(t *testing.T) {
	if multiplyAdd(1+0x1p-30, 1-0x1p-30, -1) != 0 {
		assettest.Unavailable(t, "this build fuses multiply and add, and those that make starts do not")
	}
	v := newVenue(t)
	for _, p := range []struct {
		name, before, after string
		start               mgl32.Vec3
	}{
		{"coop", "deathmatch 0; skill 2", `addbot 2; spawnnpc 3; walknpcs; ent_create weapon_rocketlauncher origin "0 1700 30";
			ent_create item_quad origin "0 1700 30"; ent_create misc_explobox origin "100 1700 30"`, mgl32.Vec3{0, 1700, 1}},
		{"deathmatch", "deathmatch 1", "addbot 5", mgl32.Vec3{0, 0, 1}},
		{"scripted", "deathmatch 0; example waves", `ent_create weapon_shotgun origin "0 0 30"; ent_create item_health_mega origin "0 0 30";
			ent_create monster_hound origin "0 200 30" angle 270; ent_create monster_wasp origin "200 0 90" angle 180;
			ent_create monster_warden origin "-200 0 30"; ent_create monster_brute origin "0 -250 30" angle 90`, mgl32.Vec3{0, 0, 1}},
	} {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			r := v.open(t, p.before)
			course, hurts := r.playThrough(p.start, p.after)
			if hurts < 10 {
				t.Errorf("only %d blows were dealt, which is too quiet a game to pin anything: %q", hurts, r.log)
			}
			compareWithRecord(t, p.name, course)
		})
	}
	t.Run("episode", func(t *testing.T) {
		t.Parallel()
		compareWithRecord(t, "episode", v.open(t, "deathmatch 0; skill 0").playEpisode())
	})
}

// playEpisode has a bot play from the first map to the ending.
func (r *rig) playEpisode() *simtest.Course {
	course := &simtest.Course{}
	r.Operator().Script("addbot 1")
	r.run(1)
	for _, name := range []string{"courtyard", "cistern", "summit"} {
		g := r.Game()
		if armed := len(g.Episode.Arms.Weapons); g.Map().Name != name || name != builtin.Map && armed < 3 {
			r.Fatalf("it came to %s and not %s, with %d weapons: %q", g.Map().Name, name, armed, r.log)
		}
		g.RequestMap(r.playMap(course))
		for r.run(1); r.Game() == g; r.run(1) {
			time.Sleep(time.Millisecond) // the world stands still while the next map loads
		}
	}
	if g := r.Game(); g.Map().Name != builtin.Map || g.Episode.Tally.Maps != 0 {
		r.Errorf("the ending led to %s, with %+v", g.Map().Name, g.Episode.Tally)
	}
	return course
}

// playMap steps the world until it asks for another. To be quick it leaves out the server, gives the bot
// power-ups, and notes one tick in five seconds: what has once gone astray stays so.
func (r *rig) playMap(course *simtest.Course) game.MapRequest {
	const every, patience = 5 * time.Second, 15 * time.Minute
	g := r.Game()
	for _, power := range []string{"quad_damage", "invulnerability"} {
		game.GiveItem(g.Players()[0], power, int(patience.Seconds()), 0)
	}
	for g.Time() < patience {
		g.Step()
		if g.Time()%every == 0 {
			course.Note(g.World)
		}
		if request, ok := g.TakeMapRequest(); ok {
			r.Logf("%s: %+v", g.Map().Name, request.Tally)
			return request
		}
	}
	r.Fatalf("on %s the goal is still %q", g.Map().Name, g.Objective())
	return game.MapRequest{}
}

func compareWithRecord(t *testing.T, name string, course *simtest.Course) {
	file := "testdata/" + name + ".course"
	if slices.Contains(flag.Args(), "record") {
		if err := os.WriteFile(file, course.Encode(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := simtest.DecodeCourse(readFile(t, file))
	if err == nil {
		err = course.Differs(recorded)
	}
	if err != nil {
		t.Error(err)
	}
}

// playThrough has a player run about a place and shoot for half a minute, by seeded inputs.
func (r *rig) playThrough(start mgl32.Vec3, commands string) (course *simtest.Course, hurts int) {
	w, random := r.World(), rand.New(rand.NewPCG(1, 2))
	handle, err := w.AddPlayer("Ada", color.RGBA{}, 0)
	if err != nil {
		r.Fatal(err)
	}
	player := w.Entity(handle)
	w.Observe(sim.Observer{Damage: func(*sim.Entity, sim.Damage) { hurts++ }})
	r.Operator().Script(commands)
	course = &simtest.Course{}
	var command move.Command
	for tick := range 1200 {
		if tick%120 == 0 {
			player.Teleport(start, 90)
		}
		if tick%20 == 0 {
			command = move.Command{Forward: random.Float32(), Right: random.Float32() - 0.5, Yaw: 360 * random.Float32(), Buttons: move.Buttons(random.IntN(64))}
		}
		player.Drive(shared.Input{Command: command})
		r.run(1)
		course.Note(w)
	}
	return course, hurts
}

//go:noinline
func multiplyAdd(x, y, z float64) float64 { return x*y + z }
