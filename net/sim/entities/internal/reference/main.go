// Command reference writes the class reference, from the classes' declarations
// and the profiles' tables, to the file that it is given.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference FILE.md")
	}
	if err := os.WriteFile(os.Args[1], []byte(reference()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func reference() string {
	var page strings.Builder
	page.WriteString("# Class reference\n\n" +
		"`go generate ./net/sim/entities` writes this page from the classes' declarations. [Entities](entities.md) explains\n" +
		"the lifecycle. Set a flag by its bit in `spawnflags`, or by a key of its name with the value 1.\n\n" +
		"## Keys of every class\n")
	writeKeys(&page, game.CommonKeys())
	classes := entities.All()
	slices.SortFunc(classes, func(a, b sim.Class) int { return cmp.Compare(a.Name, b.Name) })
	var earlier []sim.Description
	for _, class := range classes {
		writeClass(&page, class.Describe(), earlier)
		earlier = append(earlier, class.Describe())
	}
	page.WriteString("\n## Other games' classes\n\n" +
		"These go by another name here. Each game after the first lists only where it differs from one before it.\n")
	quake := writeGame(&page, "Quake", profile.Quake, nil)
	writeGame(&page, "Quake II, beside Quake", profile.Quake2, quake)
	goldSrc := writeGame(&page, "GoldSrc, beside Quake", profile.GoldSrc, quake)
	writeGame(&page, "Nightfire, beside GoldSrc", profile.Nightfire, goldSrc)
	writeGame(&page, "Quake III", profile.Quake3, nil)
	return page.String()
}

func writeClass(page *strings.Builder, d sim.Description, earlier []sim.Description) {
	fmt.Fprintf(page, "\n## %s\n\n%s", d.Name, d.Help)
	if d.Brush {
		page.WriteString(" Made of brushes.")
	}
	twin := slices.IndexFunc(earlier, func(o sim.Description) bool {
		return len(d.Keys) > 2 && reflect.DeepEqual(o.Keys, d.Keys) && slices.Equal(o.Sends, d.Sends) && slices.Equal(o.Takes, d.Takes)
	})
	if twin >= 0 {
		fmt.Fprintf(page, " Its keys and signals are those of [%s](#%[1]s).\n", earlier[twin].Name)
		return
	}
	page.WriteString("\n")
	writeKeys(page, d.Keys)
	if len(d.Takes)+len(d.Sends) > 0 {
		page.WriteString("\n| Signal | | Meaning |\n|---|---|---|\n")
	}
	for _, s := range d.Takes {
		fmt.Fprintf(page, "| `%s` | taken | %s |\n", s.Name, s.Help)
	}
	for _, s := range d.Sends {
		fmt.Fprintf(page, "| `%s` | sent | %s |\n", s.Name, s.Help)
	}
}

func writeKeys(page *strings.Builder, keys []sim.Key) {
	if len(keys) > 0 {
		page.WriteString("\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n")
	}
	// Flags come last, by their bits.
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b sim.Key) int { return cmp.Compare(a.Bit, b.Bit) })
	for _, k := range keys {
		kind := string(k.Type)
		switch k.Type {
		case sim.KeyFlag:
			kind, k.Default = fmt.Sprint("flag ", k.Bit), ""
		case sim.KeyChoice:
			kind = strings.Join(k.Choices, ", ")
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", k.Name, kind, k.Default, k.Help)
	}
}

// writeGame lists what a game's classes become, where that is not as in a base
// game, and returns the whole list.
func writeGame(page *strings.Builder, title, game string, base map[string]string) map[string]string {
	p, _ := profile.Named(game)
	translator, becomes, from := p.Translator(), map[string]string{}, map[string][]string{}
	for _, class := range translator.Classes() {
		// This much keeps the classes that depend on their keys in their usual part.
		theirs := bsp.Dict{{Key: "classname", Value: class}, {Key: "model", Value: "*1"}, {Key: "noise", Value: "hum"}, {Key: "message", Value: "hum"}}
		if class == "target_speaker" {
			theirs = append(theirs, bsp.Pair{Key: "spawnflags", Value: "1"})
		}
		keys := maps.Collect(translator.Translate(theirs.Get))
		ours := "`" + cmp.Or(keys["classname"], class) + "`"
		if variant := keys["variant"]; variant != "" {
			ours += ", " + variant
		}
		becomes[class] = ours
		if ours != "`"+class+"`" && ours != base[class] {
			from[ours] = append(from[ours], "`"+class+"`")
		}
	}
	fmt.Fprintf(page, "\n### %s\n\n| Ours | Theirs |\n|---|---|\n", title)
	for _, ours := range slices.Sorted(maps.Keys(from)) {
		fmt.Fprintf(page, "| %s | %s |\n", ours, strings.Join(from[ours], " "))
	}
	return becomes
}
