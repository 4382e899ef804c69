package menu

import (
	"footfall/assets/saves"
	"footfall/client/internal/shell"
	"footfall/client/internal/ui"
	"footfall/client/session"
	"footfall/client/session/palette"
	"footfall/net/link"
	"footfall/net/link/portmap"
	"footfall/net/wire"
)

// Game is what the menus show and steer.
type Game interface {
	// Run runs commands in order, and stops at the first that fails.
	Run(commands ...[]string)
	// Start is Run for commands that lead into a game. The menu closes, and
	// comes back with the reason if one fails.
	Start(commands ...[]string)
	Situation() Situation
	// Dismiss forgets the Situation's Trouble, once the user has moved on.
	Dismiss()

	Folders() Folders
	// Shelf returns a game folder's maps, or nil while it is being read. Asking starts the work.
	Shelf(folder string) (Shelf, error)
	Characters() []string
	// Preview shows a character in the Portrait without putting it on, until the
	// user leaves the Character page.
	Preview(name string)
	// Portrait returns the user's character as it turns, at a size in pixels,
	// or nothing while it loads.
	Portrait(width, height int) Portrait
	// Games lists the games found on the LAN, and keeps looking for a moment.
	Games() []link.Game
	// Known lists the favourite and recent addresses, and with ask keeps asking each for a moment.
	Known(ask bool) []shell.Known
	Demos() []Demo
	// Saves lists the saved games, newest first. SavePicture returns one's picture, or nil.
	Saves() []saves.Entry
	SavePicture(saves.Entry) *ui.Picture
}

// Situation is the state of the game under the menus.
type Situation struct {
	// Playing says that there is a game to go back to, on Map.
	Playing bool
	Map     string
	// Modes are those that the game on the search path offers.
	Modes []string
	// Scores has its rules and its players, of whom the user has the slot Self.
	wire.Scores
	Self uint16
	// Guest says that it is somebody else's, or is being joined, and Hosting
	// that it is the user's own.
	Guest, Hosting bool
	// Joining says that another game is on its way, to take its place.
	Joining bool
	// Addresses are what to give friends, while the game is open to them.
	Addresses []string
	// Listing is how those friends see it, or nil.
	Listing *link.Game
	// Router is how the request for an open port stands, or nil if none was made.
	Router *portmap.Status
	// Confined says that --listen keeps this copy off the network.
	Confined bool
	// Recording names the demo being made, and Watching is the one being played.
	Recording string
	Watching  *session.Playback
	// Trouble is why the last game or the last command ended, or "".
	Trouble string
	// Trust is the command that accepts a host's changed key, while that is the trouble.
	Trust []string
	// Silent says that there is no sound card.
	Silent bool
	// Crosshair and Palette are the player's choices.
	Crosshair ui.Crosshair
	Palette   palette.Palette
	// Renderer names the back end in use.
	Renderer string
}
