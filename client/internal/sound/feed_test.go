package sound

import (
	"errors"
	"testing"
	"time"
)

// slowCard takes sound in lumps, as one behind Bluetooth does, from a buffer that
// refills as oto's does: by its whole size, whenever it holds less than that.
type slowCard struct {
	held, size int
	now        time.Time
	feed       *feed
	err        error
}

func (c *slowCard) BufferedSize() int          { return c.held }
func (c *slowCard) SetBufferSize(bytes int)    { c.size = bytes }
func (c *slowCard) Read(p []byte) (int, error) { return len(p), nil }
func (c *slowCard) Err() error                 { return c.err }

// play returns how many lumps had a gap in them.
func (c *slowCard) play(lump, length time.Duration) (gaps int) {
	for range length / lump {
		for c.held < c.size {
			n, _ := c.feed.Read(make([]byte, c.size))
			c.held += n
		}
		wanted := int(Rate*lump/time.Second) * frameBytes
		if wanted > c.held {
			gaps++
		}
		c.held, c.now = max(c.held-wanted, 0), c.now.Add(lump)
	}
	return gaps
}

func newSlowCard() (*slowCard, *Card) {
	c, card := &slowCard{now: time.Unix(1, 0)}, &Card{}
	c.feed = &feed{source: c, now: func() time.Time { return c.now }}
	c.feed.attach(c)
	card.device.Store(&device{c, c, c.feed})
	return c, card
}

func TestTheBufferGrowsUntilThereAreNoGapsAndLaterShrinks(t *testing.T) {
	c, card := newSlowCard()
	c.play(10*time.Millisecond, time.Second)
	if count, length := card.Underruns(); count != 0 || length != shortestBuffer {
		t.Errorf("a quick card had %d underruns, and a buffer of %v", count, length)
	}
	first, later := c.play(100*time.Millisecond, time.Second), c.play(100*time.Millisecond, 15*time.Second)
	if count, _ := card.Underruns(); first == 0 || count == 0 || later != 0 {
		t.Errorf("a slow card had %d gaps and then %d, counted as %d", first, later, count)
	}
	c.play(20*time.Millisecond, 6*time.Minute)
	if _, length := card.Underruns(); length != shortestBuffer {
		t.Errorf("the buffer stayed at %v", length)
	}
}

func TestACardThatFailsLaterIsReportedOnce(t *testing.T) {
	c, card := newSlowCard()
	if err := card.Err(); err != nil {
		t.Fatal(err)
	}
	c.err = errors.New("unplugged")
	if err := card.Err(); !errors.Is(err, c.err) || card.Err() != nil || card.Playing() {
		t.Errorf("got %v, and it is playing: %v", err, card.Playing())
	}
}
