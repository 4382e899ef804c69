package editor

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"footfall/net/sim"
	"footfall/net/sim/game"
)

// definitions returns an FGD of the classes. A later class replaces an earlier
// one of its name, as in a world.
func definitions(classes []sim.Class) []byte {
	byName := map[string]sim.Description{}
	for _, class := range classes {
		byName[class.Name] = class.Describe()
	}
	var out bytes.Buffer
	out.WriteString("// Generated from the game's classes by: footfall editor install\n\n@BaseClass = Common\n")
	// The editor keeps the origin itself.
	writeKeys(&out, slices.DeleteFunc(game.CommonKeys(), func(k sim.Key) bool { return k.Name == "origin" }))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		writeClass(&out, byName[name])
	}
	return out.Bytes()
}

func writeClass(out *bytes.Buffer, d sim.Description) {
	switch low, high := d.Box.Min, d.Box.Max; {
	case d.Name == "worldspawn":
		out.WriteString("\n@SolidClass")
		d.Keys = append([]sim.Key{{Name: "message", Help: "The map's title."}}, d.Keys...)
	case d.Brush:
		fmt.Fprintf(out, "\n@SolidClass base(Common) color(%s)", colour(d.Name))
	default:
		fmt.Fprintf(out, "\n@PointClass base(Common) color(%s) size(%g %g %g, %g %g %g)",
			colour(d.Name), low[0], low[1], low[2], high[0], high[1], high[2])
	}
	fmt.Fprintf(out, " = %s : %s\n", d.Name, quote(d.Help+signals(" Takes: ", d.Takes)+signals(" Sends: ", d.Sends)))
	writeKeys(out, d.Keys)
}

func signals(label string, all []sim.Signal) string {
	if len(all) == 0 {
		return ""
	}
	var names []string
	for _, signal := range all {
		names = append(names, signal.Name)
	}
	return label + strings.Join(names, ", ") + "."
}

// colour tells the families of classes apart.
func colour(class string) string {
	switch family, _, _ := strings.Cut(class, "_"); family {
	case "info":
		return "80 200 120"
	case "light":
		return "255 220 90"
	case "item", "weapon":
		return "80 160 255"
	case "monster":
		return "235 70 70"
	case "trigger", "target":
		return "255 150 40"
	case "func":
		return "70 200 200"
	}
	return "190 130 230"
}

func writeKeys(out *bytes.Buffer, keys []sim.Key) {
	var flags strings.Builder
	out.WriteString("[\n")
	for _, k := range keys {
		if k.Type == sim.KeyFlag {
			fmt.Fprintf(&flags, "\t\t%d : %s : 0 : %s\n", k.Bit, quote(k.Name), quote(k.Help))
			continue
		}
		fallback := quote(k.Default)
		if k.Type == sim.KeyInteger {
			fallback = k.Default
		}
		fmt.Fprintf(out, "\t%s(%s) : %s : %s : %s", k.Name, keyType(k.Type), quote(k.Name), fallback, quote(k.Help))
		if k.Type == sim.KeyChoice {
			out.WriteString(" =\n\t[\n")
			for _, choice := range k.Choices {
				fmt.Fprintf(out, "\t\t%s : %[1]s\n", quote(choice))
			}
			out.WriteString("\t]")
		}
		out.WriteString("\n")
	}
	if flags.Len() > 0 {
		fmt.Fprintf(out, "\tspawnflags(flags) =\n\t[\n%s\t]\n", &flags)
	}
	out.WriteString("]\n")
}

func keyType(t sim.KeyType) string {
	switch t {
	case sim.KeyInteger:
		return "integer"
	case sim.KeyNumber, sim.KeySeconds:
		return "float"
	case sim.KeyColour:
		return "color255"
	case sim.KeyChoice:
		return "choices"
	case sim.KeyName:
		return "target_source"
	case sim.KeyTarget:
		return "target_destination"
	}
	return "string"
}

// quote makes a string for a format that has no sure way to escape anything.
func quote(text string) string {
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, `"`, "'")), " ")
	return `"` + strings.TrimRight(text, `\`) + `"`
}
