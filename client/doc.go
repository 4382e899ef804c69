// Package client is the game in a window: input, console, HUD, menus and sound
// round a session.
package client
