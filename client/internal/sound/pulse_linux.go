package sound

import (
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse"
	"github.com/jfreymuth/pulse/proto"
)

// pulseStream is the buffer inside a PulseAudio or PipeWire server. That is the one which runs dry
// while every core draws, and oto can neither tell of that nor lengthen it.
type pulseStream struct {
	feed   *feed
	stream *pulse.PlaybackStream
	// sizes holds the bytes that the server is yet to be asked for. Its answer could not be read
	// while Read waited for it.
	sizes chan int
	// held is the bytes that the server keeps ready, and filled when it was last topped up.
	held   atomic.Int64
	filled time.Time
}

// openServer plays through the desktop's sound server, or returns nil if there is none.
func openServer(f *feed) *device {
	client, err := pulse.NewClient(pulse.ClientApplicationName(programName))
	if err != nil {
		return nil
	}
	p := &pulseStream{feed: f, sizes: make(chan int, 1)}
	p.stream, err = client.NewPlayback(pulse.NewReader(p, proto.FormatFloat32LE), pulse.PlaybackStereo, pulse.PlaybackSampleRate(Rate),
		pulse.PlaybackMediaName(programName), pulse.PlaybackLatency((shortestBuffer + driverBuffer).Seconds()))
	if err != nil {
		client.Close()
		return nil
	}
	p.held.Store(int64(p.stream.BufferSizeBytes()))
	f.attach(p)
	<-p.sizes // It has that size already.
	p.stream.Start()
	go p.resize(client)
	return &device{p, p, f}
}

func (p *pulseStream) Err() error { return p.stream.Error() }

func (p *pulseStream) Read(into []byte) (int, error) {
	n, err := p.feed.Read(into)
	p.filled = p.feed.now()
	return n, err
}

func (p *pulseStream) BufferedSize() int {
	return max(int(p.held.Load())-bytesIn(p.feed.now().Sub(p.filled)), 0)
}

// SetBufferSize replaces any size that has yet to be asked for.
func (p *pulseStream) SetBufferSize(bytes int) {
	select {
	case <-p.sizes:
	default:
	}
	p.sizes <- bytes
}

// resize runs for as long as the program, or until the server goes.
func (p *pulseStream) resize(client *pulse.Client) {
	for bytes := range p.sizes {
		var reply proto.SetPlaybackStreamBufferAttrReply
		latency := uint32(bytes + bytesIn(driverBuffer))
		err := client.RawRequest(&proto.SetPlaybackStreamBufferAttr{StreamIndex: p.stream.StreamIndex(), BufferMaxLength: proto.Undefined,
			BufferTargetLength: latency, BufferPrebufferLength: proto.Undefined, BufferMinimumRequest: proto.Undefined, AdjustLatency: true}, &reply)
		if err == nil {
			p.held.Store(int64(reply.BufferTargetLength))
		} else if p.stream.Closed() {
			return
		}
	}
}
