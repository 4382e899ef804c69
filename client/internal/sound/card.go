package sound

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

const programName = "Footfall"

// Card is the machine's sound card. A process may open it once. Until then it is silent.
type Card struct {
	// device is nil until the card is ready, and for ever if there is none or it fails.
	device atomic.Pointer[device]
}

type device struct {
	context interface{ Err() error }
	player  interface{ Err() error }
	feed    *feed
}

// Open starts playing a mix, without waiting for the card. With no card, nothing
// is played and nothing is printed.
func (c *Card) Open(mix *Mixer) {
	go func() {
		feed := &feed{source: mix, now: time.Now}
		if server := openServer(feed); server != nil {
			c.device.Store(server)
			return
		}
		muteDriver()
		context, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: driverBuffer, ApplicationName: programName,
		})
		if err != nil {
			return
		}
		<-ready
		if context.Err() != nil {
			return
		}
		player := context.NewPlayer(feed)
		feed.attach(player)
		player.Play()
		c.device.Store(&device{context, player, feed})
	}()
}

// Playing reports whether there is a card to hear.
func (c *Card) Playing() bool { return c.device.Load() != nil }

// Err returns, once, why a card that was playing has stopped.
func (c *Card) Err() error {
	d := c.device.Load()
	if d == nil {
		return nil
	}
	if err := cmp.Or(d.context.Err(), d.player.Err()); err != nil {
		c.device.Store(nil)
		return fmt.Errorf("the sound has stopped (%w): start the game again to get it back", err)
	}
	return nil
}

// Underruns returns how often the card has run dry, and how much sound is now kept ready for it.
func (c *Card) Underruns() (count int, buffer time.Duration) {
	if d := c.device.Load(); d != nil {
		return int(d.feed.underruns.Load()), time.Duration(d.feed.length.Load())
	}
	return 0, 0
}
