package link

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
)

// movable is a socket that can be bound again underneath QUIC, whose connections
// see no more than a lost packet. A port cannot be bound for every address while
// it is bound for loopback, so a second socket would not do.
type movable struct {
	mu     sync.RWMutex
	socket *net.UDPConn
}

func newMovable(socket *net.UDPConn) *movable {
	m := &movable{}
	m.adopt(socket)
	return m
}

func (m *movable) adopt(socket *net.UDPConn) {
	const buffer = 2 << 20
	_, _ = socket.SetReadBuffer(buffer), socket.SetWriteBuffer(buffer) // the system's limit will do
	m.socket = socket
}

func (m *movable) current() *net.UDPConn {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.socket
}

// move binds the same port on another host address, or else goes back to the old one.
func (m *movable) move(host string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	old := m.socket.LocalAddr().String()
	_, port, _ := net.SplitHostPort(old)
	_ = m.socket.Close()
	socket, err := bind(net.JoinHostPort(host, port))
	if err != nil {
		socket, _ = bind(old)
	}
	if socket != nil {
		m.adopt(socket)
	}
	return err
}

func (m *movable) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		socket := m.current()
		n, from, err := socket.ReadFrom(buffer)
		if err == nil || errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, net.ErrClosed) && socket == m.current() {
			return n, from, err
		}
	}
}

// WriteTo treats a failed write as a lost packet.
func (m *movable) WriteTo(data []byte, to net.Addr) (int, error) {
	_, _ = m.current().WriteTo(data, to)
	return len(data), nil
}

func (m *movable) Close() error                       { return m.current().Close() }
func (m *movable) LocalAddr() net.Addr                { return m.current().LocalAddr() }
func (m *movable) SetDeadline(t time.Time) error      { return m.current().SetDeadline(t) }
func (m *movable) SetReadDeadline(t time.Time) error  { return m.current().SetReadDeadline(t) }
func (m *movable) SetWriteDeadline(t time.Time) error { return m.current().SetWriteDeadline(t) }

// Expose makes a Listener that began on loopback take connections from every
// network, or from loopback alone again. Its port stays the same, and connections
// from this machine carry on.
func (l *Listener) Expose(open bool) error {
	socket, ok := l.socket.(*movable)
	switch {
	case !ok:
		return errors.New("the game was not started on loopback, so its address cannot change")
	case open == l.Addr().Addr().IsUnspecified():
		return nil
	case open:
		return socket.move("")
	}
	return socket.move(Loopback)
}

// Addresses returns what guests can type to reach the Listener, likeliest first.
func (l *Listener) Addresses() []string {
	at := l.Addr()
	var addresses []string
	if at.Addr().IsUnspecified() {
		for _, network := range networks() {
			if addr := network.Addr(); !addr.IsLinkLocalUnicast() || addr.Is4() {
				addresses = append(addresses, spoken(netip.AddrPortFrom(addr, at.Port())))
			}
		}
		at = netip.AddrPortFrom(netip.MustParseAddr(Loopback), at.Port())
	}
	if addresses == nil {
		return []string{spoken(at)}
	}
	return addresses
}

// spoken leaves out the port where it is the usual one.
func spoken(at netip.AddrPort) string {
	if at.Port() == DefaultPort {
		return at.Addr().String()
	}
	return at.String()
}
