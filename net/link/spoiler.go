package link

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"time"
)

// spoiler is a socket that delays and drops packets in both directions. It
// holds the *net.UDPConn as an interface, or quic-go would go round it.
type spoiler struct {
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

func newSpoiler(socket net.PacketConn, seed uint64) *spoiler {
	s := &spoiler{PacketConn: socket, incoming: make(chan rawPacket, datagramsIn), random: rand.New(rand.NewPCG(seed, 0))}
	go s.read()
	return s
}

func (s *spoiler) spoil(conditions Conditions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conditions = conditions
}

// carry calls deliver now, later or never. fromHost is the packet's size if it
// comes from there, or else 0.
func (s *spoiler) carry(fromHost int, deliver func()) {
	s.mu.Lock()
	delay, lost := s.conditions.journey(s.random)
	if fromHost > 0 {
		wait, passage, dropped := s.conditions.FromHost.pass(fromHost, time.Now())
		delay, lost = delay+wait+passage, lost || dropped
	}
	s.mu.Unlock()
	switch {
	case lost:
	case delay == 0:
		deliver()
	default:
		time.AfterFunc(delay, deliver)
	}
}

func (s *spoiler) read() {
	buffer := make([]byte, 2048)
	for {
		n, from, err := s.PacketConn.ReadFrom(buffer)
		// quic-go stops reading by setting a deadline. Other errors are reports
		// about single packets, as when Windows hears that a port is closed.
		if errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded) {
			offer(s.incoming, rawPacket{err: err})
			return
		}
		if err == nil {
			packet := rawPacket{data: bytes.Clone(buffer[:n]), from: from}
			s.carry(n, func() { offer(s.incoming, packet) })
		}
	}
}

func (s *spoiler) ReadFrom(buffer []byte) (int, net.Addr, error) {
	packet := <-s.incoming
	return copy(buffer, packet.data), packet.from, packet.err
}

// WriteTo treats a failed write as a lost packet, so that a network that goes
// down for a moment does not end the connection.
func (s *spoiler) WriteTo(data []byte, to net.Addr) (int, error) {
	data = bytes.Clone(data)
	s.carry(0, func() { _, _ = s.PacketConn.WriteTo(data, to) })
	return len(data), nil
}
