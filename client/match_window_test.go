//go:build linux

package client_test

import (
	"net"
	"slices"
)

// freeAddress returns one on loopback that nothing listens at.
func (d *desktop) freeAddress() string {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil || socket.Close() != nil {
		d.Fatal(err)
	}
	return socket.LocalAddr().String()
}

// playAPackedGameToTheVote has two windows and four bots capture the flag, in a game that the guest lacks.
func playAPackedGameToTheVote(d *desktop) {
	d.run(d.program, "new", "bells")
	d.write("bells/game.toml", "map = 'start'\nmodes = ['ctf', 'king_of_the_hill']")
	// An even match might last for minutes.
	d.write("bells/scripts/handicap.lua", `on("hurt", function(victim) return game.team(victim) == "blue" and 999 end)`)
	d.run(d.program, "pack", "bells", "--fast")

	address, frugal := d.freeAddress(), []string{"+r_scale", "0.25", "+bind", "f7", "maxfps 10"}
	host := d.start(slices.Concat([]string{"--game", "bells.pk3", "--listen", address, "+capturelimit", "1", "+botfill", "6"}, frugal)...)
	host.press("F7")
	guest := newDesktop(d.TB, d.program).start(slices.Concat([]string{"+name", "Bo", "+connect", address}, frugal)...)
	guest.press("F7", "grave")
	guest.enter("status json", `"players":6`)
	guest.press("Up")
	guest.answer("Return", `"bots":4`)
	guest.press("grave", "r")
	host.answer("r", "Go!")
	for _, p := range []*player{host, guest} {
		p.await("The capture limit is reached: Red wins with 1.")
	}
	guest.press("F2")
	host.answer("F2", "Next: The Yard, king of the hill")
	guest.await("Welcome, Bo")
}

func startWithARememberedGameThatIsBroken(d *desktop) {
	d.run(d.program, "new", "bells")
	d.write("bells/maps/start.map", "oops")
	d.write("games.txt", "version 1\nplaying bells")
	p := d.start()
	p.press("grave")
	p.enter("game none; newgame; status", "map courtyard")
}
