package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"footfall/anim/skeleton"
	"footfall/assets/model/internal/scene"
)

// Parts of the names that artists give things.
const (
	gunNames    = "gun rifle pistol blaster revolver smg sniper launcher cannon crossbow musket"
	weaponNames = gunNames + " weapon sword axe knife dagger mace hammer spear staff wand bow shield"
	handNames   = "hand fist palm wrist"
)

func mentions(name, anyOf string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(strings.Fields(anyOf), func(part string) bool { return strings.Contains(name, part) })
}

// handOf returns the node of the hand that carries all of a primitive, or -1.
func handOf(s *scene.Scene, p *scene.Primitive) int {
	f, hand := &s.Figure, -1
	points := f.Points[p.First:][:p.Count]
	if len(points) == 0 || slices.ContainsFunc(points, func(at skeleton.Point) bool { return at.Bones[0] != points[0].Bones[0] }) {
		return -1
	}
	for node := f.Bones[points[0].Bones[0]].Node; node >= 0; node = f.Nodes[node].Parent {
		if node != p.Node && mentions(f.Nodes[node].Name+f.Nodes[node].Standard, handNames) {
			hand = node
		}
	}
	return hand
}

// holdsGun reports whether a hand carries something that is called one.
func holdsGun(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Primitives, func(p scene.Primitive) bool {
		return mentions(strings.Join(s.Names(&p)[:2], " "), gunNames) && handOf(s, &p) >= 0
	})
}

// dropArmoury empties any hand that holds several weapons at once. Packs come so,
// for a game to show one of them.
func dropArmoury(s *scene.Scene, settings string) (warnings []string) {
	weapons := map[int][]int{} // nodes, by hand
	for i := range s.Primitives {
		p := &s.Primitives[i]
		if !mentions(strings.Join(s.Names(p)[:2], " "), weaponNames) {
			continue
		}
		if hand := handOf(s, p); hand >= 0 && !slices.Contains(weapons[hand], p.Node) {
			weapons[hand] = append(weapons[hand], p.Node)
		}
	}
	f, unwanted := &s.Figure, map[int]bool{}
	for i := 0; len(weapons) > 0 && i < len(s.Primitives); i++ {
		p := &s.Primitives[i]
		// A mug or a shovel is known by hanging where the weapons do.
		beside := func(node int) bool {
			return node == p.Node || f.Nodes[node].Parent == f.Nodes[p.Node].Parent && f.Bones[f.Points[p.First].Bones[0]].Rigid
		}
		if held := weapons[handOf(s, p)]; len(held) > 1 && slices.ContainsFunc(held, beside) {
			unwanted[p.Node] = true
		}
	}
	if len(unwanted) == 0 || !slices.ContainsFunc(s.Primitives, func(p scene.Primitive) bool { return !unwanted[p.Node] && len(p.Indices) > 0 }) {
		return nil
	}
	s.Drop(func(p *scene.Primitive) bool { return unwanted[p.Node] })
	return []string{fmt.Sprintf(`it holds %d things at once, so they are left out: to choose, give "hide" in %q`, len(unwanted), settings)}
}

// hide takes out the nodes, meshes and materials of some names.
func hide(s *scene.Scene, names []string) error {
	for _, name := range names {
		is := func(other string) bool { return strings.EqualFold(strings.TrimSpace(name), other) }
		if !slices.ContainsFunc(s.Primitives, func(p scene.Primitive) bool { return slices.ContainsFunc(s.Names(&p), is) }) {
			return fmt.Errorf("there is no mesh %.100q to hide: footfall inspect lists them", name)
		}
	}
	s.Drop(func(p *scene.Primitive) bool {
		return slices.ContainsFunc(s.Names(p), func(own string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), own) })
		})
	})
	if len(s.Figure.Indices) == 0 {
		return errors.New("it hides every mesh")
	}
	return nil
}

// partNames lists what the meshes are called, each once.
func partNames(s *scene.Scene) (names []string) {
	for i := range s.Primitives {
		known := s.Names(&s.Primitives[i])
		if at := slices.IndexFunc(known, func(name string) bool { return name != "" }); at >= 0 && !slices.Contains(names, known[at]) {
			names = append(names, known[at])
		}
	}
	return names
}
