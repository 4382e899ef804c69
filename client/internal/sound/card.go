package sound

import (
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

// latency is held twice, by the card and in front of it.
const latency = 30 * time.Millisecond

// Card is the machine's sound card. A process may open it once. Until then it is silent.
type Card struct {
	// player is nil until the card is ready, and for ever if there is none.
	player atomic.Pointer[oto.Player]
}

// Open starts playing a mix, without waiting for the card. With no card, or
// with one that fails, nothing is played and nothing is printed.
func (c *Card) Open(mix *Mixer) {
	go func() {
		muteDriver()
		context, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency, ApplicationName: "Footfall",
		})
		if err != nil {
			return
		}
		if <-ready; context.Err() != nil {
			return
		}
		player := context.NewPlayer(mix)
		player.SetBufferSize(int(Rate*latency/time.Second) * frameBytes)
		player.Play()
		c.player.Store(player)
	}()
}

// Playing reports whether there is a card to hear.
func (c *Card) Playing() bool { return c.player.Load() != nil }
