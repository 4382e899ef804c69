// Footfall is a desktop multiplayer first-person game. See "footfall --help".
package main

import (
	"os"

	"footfall/cmd/footfall/app"
)

// commit is set by the linker, in make dist. Go records none in a linked work
// tree, or with -buildvcs=false.
var commit string //nolint:gochecknoglobals // the linker cannot set a constant

func main() { os.Exit(app.Main(os.Args[1:], app.Options{LogCrashes: true, Commit: commit})) }
