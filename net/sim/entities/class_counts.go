package entities

import (
	"maps"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim"
)

// ClassCounts counts a map's entities by the class names that it gives them, and by how well they play.
type ClassCounts struct {
	Working      map[string]int `json:"working_classes"`
	Approximated map[string]int `json:"approximated_classes"`
	Ignored      map[string]int `json:"ignored_classes"`
	Unknown      map[string]int `json:"unknown_classes"`
	// Needed lists the ignored and unknown entities at which a chain of targets breaks.
	Needed []BrokenLink `json:"needed"`
}

// BrokenLink is an entity that would have used or removed others, had it worked.
type BrokenLink struct {
	Class  string `json:"class"`
	Name   string `json:"name"`
	Target string `json:"target"`
}

// CountClasses sorts a map's entities by what some classes make of them.
func CountClasses(m *bsp.Map, classes []sim.Class) ClassCounts {
	known := map[string]bool{"worldspawn": true}
	for _, c := range classes {
		known[c.Name] = true
	}
	counts := ClassCounts{map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}, []BrokenLink{}}
	translator := m.Profile.Translator()
	var idle []bsp.Dict
	mentioned, responsive := map[string]bool{}, map[string]bool{}
	for _, dict := range m.Entities {
		noteMentions(dict, mentioned)
		class, support := translator.Support(dict.Get)
		list := [...]map[string]int{profile.Works: counts.Working, profile.Approximated: counts.Approximated, profile.Ignored: counts.Ignored}[support]
		if !known[class] {
			list = counts.Unknown
		}
		list[dict.Class()]++
		if !known[class] || support == profile.Ignored {
			idle = append(idle, dict)
		} else if !slices.Contains([]string{"info_null", "info_notnull", "path_corner"}, class) {
			responsive[dict.Get("targetname")] = true
		}
	}
	for _, dict := range idle {
		// One with a name is set off by whatever names it, and one without by being touched, shot or the like.
		if name := dict.Get("targetname"); name == "" || mentioned[name] {
			counts.Needed = append(counts.Needed, brokenLinks(dict, responsive)...)
		}
	}
	counts.Needed = slices.Compact(counts.Needed)
	return counts
}

// noteMentions adds all that an entity could mean as another's name. A multi_manager has those for keys.
func noteMentions(dict bsp.Dict, names map[string]bool) {
	for _, pair := range dict {
		if !strings.EqualFold(pair.Key, "targetname") {
			key, _, _ := strings.Cut(pair.Key, "#")
			names[key], names[pair.Value] = true, true
		}
	}
}

func brokenLinks(dict bsp.Dict, responsive map[string]bool) (links []BrokenLink) {
	targets := map[string]bool{dict.Get("target"): true, dict.Get("killtarget"): true, dict.Get("triggertarget"): true}
	for _, target := range slices.Sorted(maps.Keys(targets)) {
		if target != "" && responsive[target] {
			links = append(links, BrokenLink{dict.Class(), dict.Get("targetname"), target})
		}
	}
	return links
}
