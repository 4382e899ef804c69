package link

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"
)

// hostSocket is a host's UDP port, which no fault of the network can end. It holds
// its *net.UDPConn out of quic-go's sight, which would close every connection at
// the first write that failed.
type hostSocket struct {
	net.PacketConn
	udp     *net.UDPConn
	control []byte // the reader's
}

// route is a peer's address, with the system's note of which of ours it wrote to.
// Sent back with a reply, the note makes that the reply's source: guests and their
// routers ignore one from any other.
type route struct {
	*net.UDPAddr
	arrival []byte
}

func bind(address string) (*hostSocket, error) {
	host, port, err := splitAddress(address)
	if err != nil {
		return nil, err
	}
	address = net.JoinHostPort(host, strconv.Itoa(int(port)))
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error { return raw.Control(prepareSocket) }}
	socket, err := config.ListenPacket(context.Background(), "udp", address)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s (%w): stop the other program there, or choose another port with --listen", address, err)
	}
	const buffer, controlSize = 2 << 20, 128
	udp := socket.(*net.UDPConn)
	_, _ = udp.SetReadBuffer(buffer), udp.SetWriteBuffer(buffer) // the system's limit will do
	return &hostSocket{udp, udp, make([]byte, controlSize)}, nil
}

// endsReading tells the errors that stop a socket's reader, as quic-go does by a
// deadline, from reports about single packets, as when Windows hears that a port is closed.
func endsReading(err error) bool {
	return errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded)
}

func (s *hostSocket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, noted, _, from, err := s.udp.ReadMsgUDP(buffer, s.control)
		if err == nil {
			return n, route{from, bytes.Clone(s.control[:noted])}, nil
		}
		if endsReading(err) {
			return 0, nil, err
		}
	}
}

// WriteTo treats a failed write as a lost packet. Where the address that was
// written to cannot be a source, as a broadcast cannot, the system chooses one.
func (s *hostSocket) WriteTo(data []byte, to net.Addr) (int, error) {
	back := to.(route) // a host only ever answers
	if _, _, err := s.udp.WriteMsgUDP(data, back.arrival, back.UDPAddr); err != nil {
		_, _ = s.udp.WriteToUDP(data, back.UDPAddr)
	}
	return len(data), nil
}
