// Command generate remakes the embedded files. Run it from the repository's
// root, with the names of some groups or with none for all of them.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"footfall/assets/builtin/internal/recipe"
)

const root = "assets/builtin"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	if _, err := os.Stat(root); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	var known []string
	for _, group := range recipe.Groups() {
		known = append(known, group.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no group is called %q; there are %s", name, strings.Join(known, ", "))
		}
	}
	for _, group := range recipe.Groups() {
		if len(names) > 0 && !slices.Contains(names, group.Name) {
			continue
		}
		fmt.Println("generating", group.Name)
		if err := group.Write(root); err != nil {
			return err
		}
	}
	return nil
}
