package sim

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// pick returns the entities that a selector picks, in slot order. It is an
// error to pick none.
func (c Console) pick(selector string) ([]*Entity, error) {
	var picked []*Entity
	slot, notNumber := strconv.Atoi(strings.TrimPrefix(selector, "#"))
	for e := range c.world.All() {
		matches := func(text string) bool {
			ok, _ := path.Match(strings.ToLower(selector), strings.ToLower(text))
			return text != "" && (ok || text == selector)
		}
		if notNumber == nil && slot == int(e.handle.Slot) || selector == "!self" && e.handle == c.caller ||
			notNumber != nil && (matches(e.name) || matches(e.class)) {
			picked = append(picked, e)
		}
	}
	if selector == "" {
		if e := c.aimedAt(); e != nil {
			return []*Entity{e}, nil
		}
		return nil, errors.New("aim at an entity, or give its number, name or class; ents lists them")
	}
	if len(picked) == 0 {
		return nil, fmt.Errorf("no entity has the number, name or class %.40q; ents lists them", selector)
	}
	return picked, nil
}

// aim returns the caller's eye, and what a shot from there would hit.
func (c Console) aim() (mgl32.Vec3, shared.Hit, bool) {
	e := c.world.Entity(c.caller)
	if !e.IsCharacter() {
		return mgl32.Vec3{}, shared.Hit{}, false
	}
	in := e.character.input
	return e.Eye(), c.world.TraceShot(e, e.Eye(), move.Direction(in.Yaw, in.Pitch), shared.ShotReach), true
}

// aimedAt returns the nearest visible entity on the caller's line of fire, solid or not.
func (c Console) aimedAt() *Entity {
	eye, hit, ok := c.aim()
	if !ok {
		return nil
	}
	found, nearest := c.world.Entity(hit.Handle), float32(1)
	for e := range c.world.Within(geom.Swept(bsp.Box{}, eye, hit.Point)) {
		t := collide.TraceBox(geom.Grow(e.bounds, 2), collide.Sweep{Start: eye, End: hit.Point})
		if !e.blocks() && e.shown() && !t.StartSolid && t.Fraction < nearest {
			found, nearest = e, t.Fraction
		}
	}
	return found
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
		fmt.Fprintf(table, "#%d\t%s\t%s\t%s", e.handle.Slot, plain(e.class), plain(e.name), formatVector(rounded(e.Centre())))
		if e.Targets.Use != "" {
			fmt.Fprintf(table, " -> %s", plain(e.Targets.Use))
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	fmt.Fprintf(&text, "%d shown; %d of %d slots are in use.", len(picked), c.world.Counts().Entities, shared.MaxEntities)
	return text.String(), nil
}

// Info is the command ent_info: the state and keys of the first few entities that
// a selector picks.
func (c Console) Info(selector string) (string, error) {
	const most = 8
	picked, err := c.pick(selector)
	var text strings.Builder
	for _, e := range picked[:min(len(picked), most)] {
		e.describe(&text)
	}
	if len(picked) > most {
		fmt.Fprintf(&text, "and %d more", len(picked)-most)
	}
	return strings.TrimSuffix(text.String(), "\n"), err
}

// Create is the command ent_create: it makes an entity, where the player aims
// unless it is given an origin. The keys are KEY VALUE pairs, or KEY=VALUE.
func (c Console) Create(class string, keys ...string) (string, error) {
	w := c.world
	view := w.coop[0]
	if eye, hit, ok := c.aim(); ok {
		way := hit.Point.Sub(eye)
		view.origin = eye.Add(geom.Unit(way).Mul(mgl32.Clamp(way.Len()-2*w.stage.Profile.HalfWidth, 0, 512)))
		view.origin, _ = w.floorBelow(w.Footing(view.origin), w.stage.Profile.Height)
		view.yaw, _ = shared.Bearing(way.Mul(-1))
	}
	dict := bsp.Dict{
		{Key: "origin", Value: formatVector(view.origin.Add(geom.Up(w.stage.Profile.SpawnHeight)))},
		{Key: "angles", Value: formatVector(mgl32.Vec3{0, view.yaw, 0})},
	}
	for len(keys) > 0 {
		key, value, joined := strings.Cut(keys[0], "=")
		if keys = keys[1:]; !joined {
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
	return fmt.Sprintf("Made %v at %s.", e, formatVector(rounded(e.Centre()))), nil
}

// Fire is the command ent_fire. The action is toggle (or nothing), on, off, set
// with a value, or a signal such as open.
func (c Console) Fire(selector, action string, value float32) (string, error) {
	picked, err := c.pick(selector)
	if err != nil {
		return "", err
	}
	caller, fired := c.world.Entity(c.caller), 0
	kind := slices.Index([]string{UseToggle: "toggle", UseOff: "off", UseOn: "on", UseSet: "set"}, cmp.Or(action, "toggle"))
	for _, e := range picked {
		if kind >= 0 && e.On.Use != nil {
			fired++
			e.Use(Use{Other: caller, Activator: caller, Type: UseType(kind), Value: value})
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
	if picked = slices.DeleteFunc(picked, (*Entity).permanent); len(picked) == 0 {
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
		c.world.traceNext = true
		return "Tracing the next entity that is made.", nil
	case "off":
		c.world.traceNext = false
		for e := range c.world.All() {
			e.traced = false
		}
		return "Tracing nothing.", nil
	}
	picked, err := c.pick(selector)
	if err != nil {
		return "", err
	}
	on := !picked[0].traced
	for _, e := range picked {
		e.traced = on
	}
	if len(picked) > 1 {
		return onOff(fmt.Sprintf("Tracing of %d entities", len(picked)), on), nil
	}
	return onOff(fmt.Sprintf("Tracing of %v", picked[0]), on), nil
}
