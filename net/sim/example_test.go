package sim_test

import (
	"fmt"
	"image/color"
	"log"
	"time"

	"footfall/anim"
	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// fountain heals whoever stands in it.
type fountain struct {
	amount int
	every  time.Duration
}

func (f *fountain) Keys(k *sim.KeySet) {
	k.Integer(&f.amount, "amount", 5, "The health that it gives each time.")
	k.Seconds(&f.every, "every", time.Second, "The time between gifts.")
}

func (f *fountain) Spawn(e *sim.Entity) {
	e.SetProp(builtin.PropBrazier)
	e.SetSize(48, 32)
	e.ThinkEvery(f.every)
}

func (f *fountain) Think(e *sim.Entity) {
	for other := range e.World().Within(e.Bounds()) {
		if other.GiveHealth(f.amount, sim.FullHealth) {
			other.Sound(builtin.SoundHealth)
		}
	}
}

func ExampleDefine() {
	w := builtInWorld(sim.Define("misc_fountain", "Heals whoever stands in it.", fountain{}))
	handle, _ := w.AddPlayer("Ada", color.RGBA{}, 0)
	player := w.Entity(handle)
	player.Hurt(sim.Damage{Amount: 50})

	e, err := w.Spawn(bsp.Dict{{Key: "classname", Value: "misc_fountain"}, {Key: "amount", Value: "10"}})
	if err != nil {
		log.Fatal(err)
	}
	e.SetOrigin(player.Origin())
	for w.Time() < 3*time.Second {
		w.Step()
	}
	fmt.Println(player.Health())
	// Output: 80
}

func ExampleWorld() {
	w := builtInWorld()
	player, _ := w.AddPlayer("Ada", color.RGBA{}, 0)
	w.SetInput(player, shared.Input{Command: move.Command{Forward: 1, Yaw: w.Entity(player).Status().ViewYaw, Buttons: move.Walk}})
	for w.Time() < 2*time.Second {
		w.Step()
	}
	for _, s := range w.AppendStates(nil) {
		if s.Handle == player {
			fmt.Printf("%.1f m/s\n", s.Anim.Speed)
		}
	}
	// Output: 1.5 m/s
}

func ExampleWorld_Observe() {
	w := builtInWorld()
	w.Observe(sim.Observer{Death: func(victim *sim.Entity, d sim.Damage) {
		fmt.Println(game.Title(victim), "died of", d.Cause)
	}})
	if _, err := w.SpawnNPCs(shared.Handle{}, 1); err != nil {
		log.Fatal(err)
	}
	w.NPCs()[0].Hurt(sim.Damage{Amount: 100, Cause: "curiosity"})
	// Output: an NPC died of curiosity
}

// quietHost is the least that a World needs.
type quietHost struct{ rig *anim.Rig }

func (h quietHost) Rig(uint16) *anim.Rig                      { return h.rig }
func (quietHost) Emit(shared.Event)                           {}
func (quietHost) Notify(shared.Handle, shared.Notice, string) {}
func (quietHost) Log(text string)                             { log.Print(text) }
func (quietHost) Rewind(shared.Handle, *shared.Moment) bool   { return false }

func builtInWorld(extra ...sim.Class) *game.Game {
	files := assets.NewPath()
	files.AddFS("built in", builtin.FS())
	level, err := bsp.Load(files, builtin.Map)
	if err != nil {
		log.Fatal(err)
	}
	w, err := game.New(game.Config{Config: sim.Config{
		Map: level, Catalogue: builtin.Catalogue(), Classes: append(entities.All(), extra...), Host: quietHost{model.StandIn().Rig},
	}})
	if err != nil {
		log.Fatal(err)
	}
	return w
}
