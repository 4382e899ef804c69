// Command generate remakes the embedded files. Run it from the repository's
// root, with the names of some groups or with none for all of them. With -draft
// it writes rough maps into another game folder instead.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"footfall/assets/builtin/internal/recipe"
)

const root = "assets/builtin"

func main() {
	draft := flag.String("draft", "", "a game `folder` to write rough maps into")
	flag.Parse()
	if err := run(flag.Args(), *draft); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(names []string, draft string) error {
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
		if err := write(group, draft); err != nil {
			return err
		}
	}
	return nil
}

func write(group recipe.Group, draft string) error {
	switch {
	case draft == "":
		fmt.Println("generating", group.Name)
		return group.Write(root)
	case group.Draft != nil:
		fmt.Println("drafting", group.Name)
		return group.Draft(draft, os.DirFS(root+"/game"))
	}
	return nil
}
