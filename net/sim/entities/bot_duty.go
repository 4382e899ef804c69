package entities

import (
	"footfall/net/sim"
	"footfall/net/sim/internal/nav"
)

// duty returns the heading for what the mode asks of the bot, or false to leave it
// to chase enemies and collect items.
func (b *bot) duty(*sim.Entity) (nav.Heading, bool) {
	return nav.Heading{}, false
}
