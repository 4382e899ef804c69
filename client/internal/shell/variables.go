package shell

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/wire"
)

func (s *Shell) variables() []console.Variable {
	var gait uint8
	spoil := func() {
		if s.conn != nil {
			s.conn.Spoil(s.spoil)
		}
	}
	const longestPath = 1000
	return []console.Variable{
		console.Text("name", "What other players see you as.", &s.player.Name, wire.MaxName).Then(s.sendPlayer).Save(),
		colourVariable(&s.player.Colour).Then(s.sendPlayer).Save(),
		console.Text("cl_model", "The character to choose in each game.", &s.character, longestPath).Then(s.wearCharacter).Save(),
		console.Bool("cl_spectator", "Join games to watch, which needs no player's place.", &s.spectator),
		console.Bool("cl_bob", "Sway the view with each step.", &s.view.Bob).Save(),
		console.Bool("cl_kick", "Let a shot lift the view for a moment.", &s.view.Kick).Save(),
		console.Bool("r_flashes", "Show flashes: of shots, explosions, wounds, pick-ups and flickering lights.", &s.view.Flashes).Save(),
		console.Choice("cl_colours", "The colours of teams, flags, keys and hit markers. Distinct ones suit colour-blind players.", &s.view.Palette, "usual", "distinct").Save(),
		console.Choice("cl_gait", "Take others' gaits from the server, or work them out from their positions.", &gait, "server", "local").
			Then(func() { s.view.LocalGait = gait == 1 }),
		console.Bool("r_hitboxes", "Outline poses, and mark where the last shot struck: yours in blue and the server's in red.", &s.player.Hitboxes).Then(s.sendPlayer),
		console.Bool("r_entities", "Draw the boxes and target links of the entities near the host.", &s.player.Outlines).Then(s.sendPlayer),
		console.Duration("net_lag", "Add to the round trip.", &s.spoil.RTT, 5*time.Second).Then(spoil),
		console.Duration("net_jitter", "Delay each packet by up to this much more, each way.", &s.spoil.Jitter, 5*time.Second).Then(spoil),
		console.Float("net_loss", "Lose this share of the packets, each way: 0.02, or 2%.", &s.spoil.Loss, 0, 1).Then(spoil),
	}
}

func colourVariable(colour *[3]uint8) console.Variable {
	return console.Variable{
		Name: "colour", Usage: "auto|#RRGGBB|RED GREEN BLUE", Help: "Your character's colour.",
		Get: func() string {
			if *colour == [3]uint8{} {
				return "auto"
			}
			return "#" + hex.EncodeToString(colour[:])
		},
		Set: func(text string) error {
			parsed, ok := parseColour(text)
			if !ok {
				return fmt.Errorf("%q is none of auto, #RRGGBB, and three numbers up to 255", text)
			}
			*colour = parsed
			return nil
		},
	}
}

// parseColour gives black for "auto", and so the darkest grey for black.
func parseColour(text string) (colour [3]uint8, ok bool) {
	if strings.EqualFold(text, "auto") {
		return colour, true
	}
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil {
		channels = nil
		for word := range strings.FieldsSeq(text) {
			n, err := strconv.ParseUint(word, 10, 8)
			if err != nil {
				return colour, false
			}
			channels = append(channels, uint8(n))
		}
	}
	if len(channels) != len(colour) {
		return colour, false
	}
	colour = [3]uint8(channels)
	if colour == [3]uint8{} {
		colour = [3]uint8{1, 1, 1}
	}
	return colour, true
}
