// Footfall is a desktop multiplayer first-person game. See "footfall --help".
package main

import (
	"os"

	"footfall/cmd/footfall/app"
)

func main() { os.Exit(app.Main(os.Args[1:], app.Options{LogCrashes: true})) }
