package operator

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// pick returns the entities that a selector picks, in slot order. It is an
// error to pick none.
func (c Console) pick(selector string) ([]*sim.Entity, error) {
	var picked []*sim.Entity
	slot, notNumber := strconv.Atoi(strings.TrimPrefix(selector, "#"))
	for e := range c.game.All() {
		matches := func(text string) bool {
			ok, _ := path.Match(strings.ToLower(selector), strings.ToLower(text))
			return text != "" && (ok || text == selector)
		}
		if notNumber == nil && slot == int(e.Handle().Slot) || selector == "!self" && e == c.caller ||
			notNumber != nil && (matches(e.Name()) || matches(e.Class())) {
			picked = append(picked, e)
		}
	}
	if selector == "" {
		if c.caller.IsCharacter() {
			if e, _ := c.caller.AimedAt(); e != nil {
				return []*sim.Entity{e}, nil
			}
		}
		return nil, errors.New("aim at an entity, or give its number, name or class; ents lists them")
	}
	if len(picked) == 0 {
		return nil, fmt.Errorf("no entity has the number, name or class %.40q; ents lists them", selector)
	}
	return picked, nil
}

// List is the command ents: a table of the entities that a selector picks, or
// of all of them for none.
func (c Console) List(selector string) (string, error) {
	picked, err := c.pick(cmp.Or(selector, "*"))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, e := range picked {
		fmt.Fprintf(table, "#%d\t%s\t%s\t%s", e.Handle().Slot, plain(e.Class()), plain(e.Name()), whereIs(e))
		if e.Targets.Use != "" {
			fmt.Fprintf(table, " -> %s", plain(e.Targets.Use))
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	fmt.Fprintf(&text, "%d shown; %d of %d slots are in use.", len(picked), c.game.SlotsInUse(), shared.MaxEntities)
	return text.String(), nil
}

// Info is the command ent_info: the state and keys of the first few entities that
// a selector picks.
func (c Console) Info(selector string) (string, error) {
	const most = 8
	picked, err := c.pick(selector)
	var text strings.Builder
	for _, e := range picked[:min(len(picked), most)] {
		e.Describe(&text)
	}
	if len(picked) > most {
		fmt.Fprintf(&text, "and %d more", len(picked)-most)
	}
	return strings.TrimSuffix(text.String(), "\n"), err
}

// Create is the command ent_create: it makes an entity, where the player aims
// unless it is given an origin. The keys are KEY VALUE pairs, or KEY=VALUE.
func (c Console) Create(class string, keys ...string) (string, error) {
	w := c.game
	feet, yaw := c.aimedFloor()
	dict := bsp.Dict{
		{Key: "origin", Value: formatVector(feet.Add(mgl32.Vec3{0, 0, w.Stage().Profile.SpawnHeight}))},
		{Key: "angles", Value: formatVector(mgl32.Vec3{0, yaw, 0})},
	}
	for len(keys) > 0 {
		key, value, joined := strings.Cut(keys[0], "=")
		keys = keys[1:]
		if !joined {
			if len(keys) == 0 {
				return "", fmt.Errorf("the key %.40q has no value", key)
			}
			value, keys = keys[0], keys[1:]
		}
		dict = append(dict, bsp.Pair{Key: key, Value: value})
	}
	e, err := w.Spawn(append(dict, bsp.Pair{Key: "classname", Value: class}))
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Made %v at %s.", e, whereIs(e)), nil
}

// Fire is the command ent_fire. The action is toggle (or nothing), on, off, set
// with a value, or a signal such as open.
func (c Console) Fire(selector, action string, value float32) (string, error) {
	picked, err := c.pick(selector)
	if err != nil {
		return "", err
	}
	caller, fired := c.caller, 0
	kind := slices.Index([]string{sim.UseToggle: "toggle", sim.UseOff: "off", sim.UseOn: "on", sim.UseSet: "set"}, cmp.Or(action, "toggle"))
	for _, e := range picked {
		if kind >= 0 && e.On.Use != nil {
			fired++
			e.Use(sim.Use{Other: caller, Activator: caller, Type: sim.UseType(kind), Value: value})
		} else if e.Send(action, caller) {
			fired++
		}
	}
	if fired == 0 {
		return "", fmt.Errorf("%v does not take %.40q; ent_info lists what it does", picked[0], cmp.Or(action, "toggle"))
	}
	return fmt.Sprintf("Fired %d of %d.", fired, len(picked)), nil
}

// Remove is the command ent_remove.
func (c Console) Remove(selector string) (string, error) {
	picked, err := c.pick(selector)
	if err != nil {
		return "", err
	}
	picked = slices.DeleteFunc(picked, func(e *sim.Entity) bool { return e.IsPlayer() || e.Handle().Slot == 0 })
	if len(picked) == 0 {
		return "", errors.New("players and the world cannot be removed")
	}
	for _, e := range picked {
		e.Remove()
	}
	return fmt.Sprintf("Removed %d.", len(picked)), nil
}

// Trace is the command ent_trace: it starts or stops sending the lifecycle calls
// of some entities to Host.Log. The selector "next" traces the next entity that
// is made from keys, from its PreSpawn on, and "off" stops all tracing.
func (c Console) Trace(selector string) (string, error) {
	switch selector {
	case "next":
		c.game.TraceNext(true)
		return "Tracing the next entity that is made.", nil
	case "off":
		c.game.TraceNext(false)
		for e := range c.game.All() {
			e.SetTraced(false)
		}
		return "Tracing nothing.", nil
	}
	picked, err := c.pick(selector)
	if err != nil {
		return "", err
	}
	on := !picked[0].Traced()
	for _, e := range picked {
		e.SetTraced(on)
	}
	if len(picked) > 1 {
		return onOff(fmt.Sprintf("Tracing of %d entities", len(picked)), on), nil
	}
	return onOff(fmt.Sprintf("Tracing of %v", picked[0]), on), nil
}

// plain makes a map's text fit for one cell of a table.
func plain(text string) string {
	return fmt.Sprintf("%.40s", strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, text))
}

// aimedFloor returns a place to stand where the caller aims, facing them, or else
// the first spawn point.
func (c Console) aimedFloor() (feet mgl32.Vec3, yaw float32) {
	const furthest = 512
	if !c.caller.IsCharacter() {
		return c.game.FirstSpawn()
	}
	_, hit := c.caller.AimedAt()
	p, eye, in := c.game.Stage().Profile, c.caller.Eye(), c.caller.Input()
	from := c.game.Footing(eye.Add(move.Direction(in.Yaw, in.Pitch).Mul(mgl32.Clamp(hit.Distance-2*p.HalfWidth, 0, furthest))))
	down := collide.Sweep{Box: move.Box(p, false), Start: from, End: from.Sub(mgl32.Vec3{0, 0, p.Height}), Mask: collide.MaskPlayer | collide.MaskMonster}
	yaw, _ = shared.Bearing(eye.Sub(hit.Point))
	return c.game.TraceScenery(down).End, yaw
}

func formatVector(v mgl32.Vec3) string { return fmt.Sprintf("%.6g %.6g %.6g", v[0]+0, v[1]+0, v[2]+0) }

// whereIs gives an entity's centre in whole units.
func whereIs(e *sim.Entity) string {
	at := e.Centre()
	return formatVector(mgl32.Vec3{mgl32.Round(at[0], 0), mgl32.Round(at[1], 0), mgl32.Round(at[2], 0)})
}
