package link

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"footfall/net/internal/throttle"
)

const (
	// protocol never changes: versions are compared in the first message, where
	// a mismatch can be explained.
	protocol = "footfall"
	// handshakeTime is how long a peer has to finish connecting.
	handshakeTime = 5 * time.Second
	// maxPacket is what IPv6's least MTU of 1,280, which many VPNs have, leaves
	// after the headers of IPv6 and UDP. No packet is ever larger.
	maxPacket = 1280 - 40 - 8
)

func config(streams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams:       true,
		InitialPacketSize:     maxPacket,
		HandshakeIdleTimeout:  handshakeTime,
		MaxIdleTimeout:        Timeout,
		KeepAlivePeriod:       time.Second,
		MaxIncomingStreams:    streams,
		MaxIncomingUniStreams: -1,
	}
}

// newTransport runs QUIC on a socket, without quic-go's warning about small
// buffers, which looks like an error to players and matters only for bulk data.
func newTransport(socket net.PacketConn) *quic.Transport {
	const quiet = "QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING"
	if os.Getenv(quiet) == "" {
		_ = os.Setenv(quiet, "true")
	}
	return &quic.Transport{Conn: socket}
}

// splitAddress takes "host", "host:port", ":port", "port", "::1" or "[::1]:port".
func splitAddress(address string) (host string, port uint16, err error) {
	host, digits, err := net.SplitHostPort(address)
	if err != nil {
		host, digits = strings.Trim(address, "[]"), strconv.Itoa(DefaultPort)
		if _, notPort := strconv.Atoi(address); notPort == nil {
			host, digits = "", address
		}
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return "", 0, fmt.Errorf("%q: the port must be a number up to 65535", address)
	}
	return host, uint16(number), nil
}

// Canonical returns an address in the one spelling by which it is remembered.
func Canonical(address string) string {
	host, port, err := splitAddress(address)
	if err != nil {
		return address
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return netip.AddrPortFrom(addr.Unmap(), port).String()
	}
	return net.JoinHostPort(cmp.Or(strings.ToLower(strings.TrimSuffix(host, ".")), Loopback), strconv.Itoa(int(port)))
}

// Listener takes connections on one UDP port.
type Listener struct {
	socket    net.PacketConn
	transport *quic.Transport
	listener  *quic.Listener
	running   sync.WaitGroup
	// silence stops Announce.
	silence func()
}

// Listen opens an address and hands each new connection to accept, on a
// goroutine of its own. The key is the host's identity; nil makes a new one.
func Listen(address string, key ed25519.PrivateKey, accept func(Conn)) (*Listener, error) {
	socket, err := bind(address)
	if err != nil {
		return nil, err
	}
	return listenOn(socket, key, accept)
}

// listenOn takes a socket over, and closes it on failure.
func listenOn(socket net.PacketConn, key ed25519.PrivateKey, accept func(Conn)) (*Listener, error) {
	certificate, err := selfSigned(key)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	l := &Listener{socket: socket, transport: newTransport(socket), silence: func() {}}
	limitHandshakes(l.transport)
	l.listener, err = l.transport.Listen(&tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{protocol}}, config(1))
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	l.running.Go(func() {
		for {
			conn, err := l.listener.Accept(context.Background())
			if err != nil {
				return
			}
			l.running.Go(func() { admit(conn, accept) })
		}
	})
	return l, nil
}

// limitHandshakes bounds the cryptography that strangers can make a host do.
// Under a flood each must first prove its address, so that a forged one cannot
// use up somebody else's turns.
func limitHandshakes(transport *quic.Transport) {
	const perSecond, burst = 20, 300
	unproven, turns := rate.NewLimiter(perSecond, burst/3), throttle.New(time.Second/perSecond, burst)
	transport.VerifySourceAddress = func(net.Addr) bool { return !unproven.Allow() }
	transport.ConnContext = func(ctx context.Context, from *quic.ClientInfo) (context.Context, error) {
		if from.AddrVerified && !turns.Take(addrPort(from.RemoteAddr).Addr(), time.Now()) {
			return nil, errors.New("too many handshakes")
		}
		return ctx, nil
	}
}

func admit(conn *quic.Conn, accept func(Conn)) {
	ctx, cancel := context.WithTimeout(conn.Context(), handshakeTime)
	defer cancel()
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		_ = conn.CloseWithError(0, "no greeting came")
		return
	}
	accept(newConn(conn, stream))
}

func selfSigned(key ed25519.PrivateKey) (tls.Certificate, error) {
	if key == nil {
		_, key, _ = ed25519.GenerateKey(nil) // the system's source does not fail
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}

// Addr returns the address that is listened on.
func (l *Listener) Addr() netip.AddrPort { return addrPort(l.socket.LocalAddr()) }

// Close frees the port. Connections that are still open end without a reason,
// so close those first.
func (l *Listener) Close() error {
	l.silence()
	err := errors.Join(l.transport.Close(), l.socket.Close())
	l.running.Wait()
	return err
}
