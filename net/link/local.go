package link

import (
	"bytes"
	"context"
	"net"
	"net/netip"
	"os"
	"time"
)

// Local is a Listener for one connection from inside this program: the same QUIC,
// carried in memory. It needs no socket, so no firewall or broken network can stop it.
type Local struct {
	listener *Listener
	guestEnd *memoryConn
}

// ListenLocal hands the connection that Dial makes to accept, on a goroutine of its own.
func ListenLocal(accept func(Conn)) (*Local, error) {
	hostEnd, guestEnd := newMemoryConn(), newMemoryConn()
	hostEnd.peer, guestEnd.peer = guestEnd, hostEnd
	listener, err := listenOn(hostEnd, nil, accept)
	return &Local{listener, guestEnd}, err
}

// Dial connects, and may be called once. The seed drives Spoil.
func (l *Local) Dial(ctx context.Context, seed uint64) (*Dialled, error) {
	return dialOn(ctx, l.guestEnd, l.listener.Addr(), seed)
}

// Close is the Listener's.
func (l *Local) Close() error { return l.listener.Close() }

// memoryConn is one end of a pair of net.PacketConn. Like a socket, it loses
// packets rather than keep its writer waiting.
type memoryConn struct {
	peer     *memoryConn
	incoming chan rawPacket
}

func newMemoryConn() *memoryConn {
	const queued = 1024 // about what a socket's buffer holds
	return &memoryConn{incoming: make(chan rawPacket, queued)}
}

func (c *memoryConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	packet := <-c.incoming
	return copy(buffer, packet.data), c.LocalAddr(), packet.err
}

func (c *memoryConn) WriteTo(data []byte, _ net.Addr) (int, error) {
	offer(c.peer.incoming, rawPacket{data: bytes.Clone(data)})
	return len(data), nil
}

func (c *memoryConn) Close() error {
	offer(c.incoming, rawPacket{err: net.ErrClosed})
	return nil
}

// LocalAddr is the same at both ends: this machine, and no port.
func (c *memoryConn) LocalAddr() net.Addr {
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(Loopback), 0))
}

// SetReadDeadline takes any deadline for one that has passed, since quic-go sets
// one only to stop its reader.
func (c *memoryConn) SetReadDeadline(deadline time.Time) error {
	if !deadline.IsZero() {
		offer(c.incoming, rawPacket{err: os.ErrDeadlineExceeded})
	}
	return nil
}

func (c *memoryConn) SetDeadline(deadline time.Time) error { return c.SetReadDeadline(deadline) }
func (c *memoryConn) SetWriteDeadline(time.Time) error     { return nil }
