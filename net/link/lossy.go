package link

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// lossyConn is a socket that delays and drops packets in both directions. It
// holds the *net.UDPConn as an interface, or quic-go would go round it.
type lossyConn struct {
	net.PacketConn
	incoming chan rawPacket

	mu         sync.Mutex
	conditions Conditions
	random     *rand.Rand
}

// rawPacket is a packet, or the error that a read ends with.
type rawPacket struct {
	data []byte
	from net.Addr
	err  error
}

func newLossyConn(socket net.PacketConn, seed uint64) *lossyConn {
	c := &lossyConn{PacketConn: socket, incoming: make(chan rawPacket, datagramsIn), random: rand.New(rand.NewPCG(seed, 0))}
	go c.read()
	return c
}

func (c *lossyConn) spoil(conditions Conditions) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conditions = conditions
}

// carry calls deliver now, later or never. fromHost is the packet's size if it
// comes from there, or else 0.
func (c *lossyConn) carry(fromHost int, deliver func()) {
	c.mu.Lock()
	delay, lost := c.conditions.journey(c.random)
	if fromHost > 0 {
		wait, passage, dropped := c.conditions.FromHost.pass(fromHost, time.Now())
		delay, lost = delay+wait+passage, lost || dropped
	}
	c.mu.Unlock()
	switch {
	case lost:
	case delay == 0:
		deliver()
	default:
		time.AfterFunc(delay, deliver)
	}
}

func (c *lossyConn) read() {
	buffer := make([]byte, 2048)
	for {
		n, from, err := c.PacketConn.ReadFrom(buffer)
		if endsReading(err) {
			offer(c.incoming, rawPacket{err: err})
			return
		}
		if err == nil {
			packet := rawPacket{data: bytes.Clone(buffer[:n]), from: from}
			c.carry(n, func() { offer(c.incoming, packet) })
		}
	}
}

func (c *lossyConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	packet := <-c.incoming
	return copy(buffer, packet.data), packet.from, packet.err
}

// WriteTo treats a failed write as a lost packet, so that a network that goes
// down for a moment does not end the connection.
func (c *lossyConn) WriteTo(data []byte, to net.Addr) (int, error) {
	data = bytes.Clone(data)
	c.carry(0, func() { _, _ = c.PacketConn.WriteTo(data, to) })
	return len(data), nil
}
