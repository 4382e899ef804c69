// Package link carries datagrams and reliable messages between a server and a
// client: over QUIC, or over a seeded model of it in simulated time.
package link

import (
	"math/rand/v2"
	"net/netip"
	"time"
)

const (
	// DefaultPort is the UDP port of an address that names none.
	DefaultPort = 27480
	// Loopback is the address that only this machine can reach.
	Loopback = "127.0.0.1"
	// MaxDatagram is the size in bytes that always fits a QUIC packet, with room to
	// spare for messages. Datagrams go first, and quic-go adds no part of a stream
	// to less than 128 bytes, so a queue of larger ones would shut messages out.
	MaxDatagram = 1050
	// Overhead is about what QUIC adds to a datagram, in bytes.
	Overhead = 30
	// MaxMessage is the size in bytes of the largest reliable message.
	MaxMessage = 256 << 10
	// maxBacklog is how many bytes of messages a peer may leave unread before
	// its connection is closed.
	maxBacklog = 4 << 20
	// Timeout is how long a peer may be silent.
	Timeout = 15 * time.Second
)

// Conn is one end of a connection. No method blocks, so a slow or silent peer
// cannot hold up a tick or a frame. The Send methods keep no hold on their data.
type Conn interface {
	// SendDatagram may lose or reorder data. Where the link falls behind, the
	// oldest datagrams that are waiting are dropped.
	SendDatagram(data []byte)
	// SendMessage delivers data once and in order.
	SendMessage(data []byte)
	// Receive returns the next thing to have come, if there is one.
	Receive() (Packet, bool)
	Stats() Stats
	Peer() netip.AddrPort
	// Close ends the connection, and tells the peer why.
	Close(reason string)
	// Err is nil until the connection has ended, and then says why.
	Err() error
}

// Packet is a datagram or a message. Its Data belongs to the receiver.
type Packet struct {
	Data     []byte
	Reliable bool
	Arrived  time.Time
}

// Stats is what the transport knows of the path.
type Stats struct {
	// RTT is the smoothed round trip, and Deviation how far single ones lie from it on average.
	RTT, Deviation time.Duration
	// Window is how many bytes congestion control lets be in flight. Datagrams
	// beyond it are held back, and so arrive late.
	Window int
	// Backlog counts the bytes of messages that wait to be sent.
	Backlog int
}

// ClosedError is the error of a connection that one side ended on purpose. A peer's
// Reason is text from a stranger.
type ClosedError struct{ Reason string }

func (c ClosedError) Error() string { return c.Reason }

// Conditions describe a bad link. Jitter and Loss apply in each direction.
type Conditions struct {
	RTT time.Duration
	// Jitter is the most that is added to a packet's journey, evenly spread.
	Jitter time.Duration
	// Loss is the share of packets that never arrive, from 0 to 1.
	Loss float32
	// Burst, if not 0, has those losses come in runs that long.
	Burst time.Duration
	// FromHost, if not nil, is what the host's packets must first get through.
	FromHost *Bottleneck
}

// journey draws one packet's fate, but for bursts.
func (c Conditions) journey(random *rand.Rand) (delay time.Duration, lost bool) {
	return c.RTT/2 + time.Duration(random.Float64()*float64(c.Jitter)), random.Float32() < c.Loss && c.Burst <= 0
}
