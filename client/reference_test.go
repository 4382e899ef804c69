package client

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"footfall/net/console"
	"footfall/net/server"
)

//go:generate go test -run TestTheConsoleReferenceIsUpToDate -args write

const referenceIntroduction = `# Console reference

<!-- Generated from the commands themselves by "go generate ./client". Do not edit. -->

Type a command with or without its ` + "`/`" + `, put it on the command line after a ` + "`+`" + `, or list several in a file. A
variable's name shows its value, and a value after the name sets it. [playing.md](playing.md) and
[hosting.md](hosting.md) explain how they fit together.
`

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

// describe writes a console's tables. A server's say what guests may run, and the game's what is saved.
func describe(out *strings.Builder, c *console.Console, server bool) {
	commandColumn, variableColumn := "", " Saved |"
	if server {
		commandColumn, variableColumn = " Guests |", ""
	}
	row := func(column string, marked bool, cells ...string) {
		if column != "" {
			cells = append(cells, map[bool]string{true: "yes"}[marked])
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
	heading := func(columns string) {
		fmt.Fprintf(out, "\n%s\n%s|\n", columns, strings.Repeat("|---", strings.Count(columns, "|")-1))
	}
	heading("| Command | What it does |" + commandColumn)
	for _, command := range c.Commands() {
		if _, isVariable := c.Variable(command.Name); !isVariable {
			row(commandColumn, command.Public, "`"+cell(command.Synopsis())+"`", cell(command.Help))
		}
	}
	heading("| Variable | Takes | Default | What it does |" + variableColumn)
	for _, v := range c.Variables() {
		row(variableColumn, v.Saved, "`"+v.Name+"`", "`"+cell(v.Usage)+"`", "`"+cell(console.Quote(v.Default))+"`", cell(v.Help))
	}
}

func TestTheConsoleReferenceIsUpToDate(t *testing.T) {
	const page = "../docs/console.md"
	g, _ := unopened(t)
	host := server.New(server.Config{Library: g.shell.Library()})
	defer host.Close()

	var want strings.Builder
	want.WriteString(referenceIntroduction + "\n## The game\n")
	describe(&want, g.shell.Console, false)
	want.WriteString("\n## The server\n\nThese are in the console of `footfall serve`, and in the game's while it is connected. Guests may use only those\nthat are marked, or any through `rcon`.\n")
	describe(&want, host.Console(), true)

	if slices.Contains(flag.Args(), "write") {
		if err := os.WriteFile(page, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(page); strings.ReplaceAll(string(got), "\r\n", "\n") != want.String() {
		t.Error("docs/console.md is stale: run go generate ./client")
	}
}
