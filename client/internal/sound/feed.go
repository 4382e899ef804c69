package sound

import (
	"io"
	"sync/atomic"
	"time"
)

const (
	// The buffer in front of the card is also how late every sound is, so it is as
	// short as the machine allows, within these.
	shortestBuffer, longestBuffer = 30 * time.Millisecond, 240 * time.Millisecond
	// startTime is how long a card may take all that there is, to fill itself.
	startTime = 500 * time.Millisecond
	// calmTime without an underrun shortens the buffer again.
	calmTime = 20 * time.Second
)

// buffer holds sound that is ready for the card, and refills itself by reading.
type buffer interface {
	BufferedSize() int
	SetBufferSize(bytes int)
}

// feed is what a buffer reads from. It lengthens the buffer whenever that has run dry.
type feed struct {
	source io.Reader
	now    func() time.Time
	buffer buffer
	// started is the time of the first read, and calm that of the last change of length.
	started, calm     time.Time
	underruns, length atomic.Int64
}

func (f *feed) attach(b buffer) {
	f.buffer = b
	f.resize(shortestBuffer)
}

func (f *feed) resize(length time.Duration) {
	length = min(max(length, shortestBuffer), longestBuffer)
	f.calm = f.now()
	f.length.Store(int64(length))
	f.buffer.SetBufferSize(bytesIn(length))
}

func bytesIn(length time.Duration) int { return int(Rate*length.Seconds()+0.5) * frameBytes }

func (f *feed) Read(p []byte) (int, error) {
	switch now, length := f.now(), time.Duration(f.length.Load()); {
	case f.started.IsZero():
		f.started = now
	case f.buffer.BufferedSize() == 0 && now.Sub(f.started) > startTime:
		f.underruns.Add(1)
		f.resize(length * 3 / 2)
	case now.Sub(f.calm) > calmTime:
		f.resize(length * 9 / 10)
	}
	return f.source.Read(p)
}
