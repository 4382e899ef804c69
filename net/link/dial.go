package link

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/quic-go/quic-go"
)

// Dialled is a client's end of a connection over QUIC.
type Dialled struct {
	Conn
	// HostKey is the SHA-256 of the key that the host proved it holds.
	HostKey string
	socket  *lossyConn
}

// Spoil makes the link worse from now on, underneath QUIC, so that its round
// trip and its congestion control see what a bad link would show them.
func (d *Dialled) Spoil(conditions Conditions) { d.socket.spoil(conditions) }

// Dial connects to a host's name or address. Where a name has several
// addresses, the first to answer wins. The seed drives Spoil.
func Dial(ctx context.Context, address string, seed uint64) (*Dialled, error) {
	targets, err := resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type attempt struct {
		dialled *Dialled
		err     error
	}
	attempts := make(chan attempt)
	for _, target := range targets {
		go func() {
			dialled, err := dial(ctx, target, seed)
			attempts <- attempt{dialled, err}
		}()
	}
	var winner *Dialled
	for range targets {
		switch a := <-attempts; {
		case a.err != nil:
			err = a.err
		case winner != nil:
			a.dialled.Close("connected by another address")
		default:
			winner = a.dialled
			cancel()
		}
	}
	if winner != nil {
		return winner, nil
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return nil, fmt.Errorf("no answer from %s: check the address, and that the game there is open to guests", address)
	}
	if refused, ok := errors.AsType[*quic.TransportError](err); ok && refused.ErrorCode == quic.ConnectionRefused {
		return nil, fmt.Errorf("%s is too busy to answer: try again in a moment", address)
	}
	return nil, fmt.Errorf("cannot connect to %s: %w", address, err)
}

func resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	host, port, err := splitAddress(address)
	if err != nil {
		return nil, err
	}
	if host == "" {
		host = Loopback
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.AddrPort{netip.AddrPortFrom(addr.Unmap(), port)}, nil
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return nil, fmt.Errorf("cannot find a machine named %q: check the spelling, or give its IP address", host)
	}
	var targets []netip.AddrPort
	for _, addr := range addrs {
		targets = append(targets, netip.AddrPortFrom(addr.Unmap(), port))
	}
	return targets, nil
}

func dial(ctx context.Context, target netip.AddrPort, seed uint64) (*Dialled, error) {
	var local net.UDPAddr
	if target.Addr().IsLoopback() {
		// A game on one machine should not wake a firewall.
		local.IP = target.Addr().AsSlice()
	}
	udp, err := net.ListenUDP("udp", &local)
	if err != nil {
		return nil, err
	}
	return dialOn(ctx, udp, target, seed)
}

// dialOn takes a socket over, and closes it when the connection ends or fails.
func dialOn(ctx context.Context, raw net.PacketConn, target netip.AddrPort, seed uint64) (*Dialled, error) {
	socket := newLossyConn(raw, seed)
	transport := newTransport(socket)
	release := func() { _, _ = transport.Close(), socket.Close() }

	// No authority vouches for a host. The caller checks HostKey instead.
	trusting := &tls.Config{InsecureSkipVerify: true, NextProtos: []string{protocol}}
	conn, err := transport.Dial(ctx, net.UDPAddrFromAddrPort(target), trusting, config(-1))
	var stream *quic.Stream
	if err == nil {
		stream, err = conn.OpenStream()
	}
	if err != nil {
		release()
		return nil, err
	}
	context.AfterFunc(conn.Context(), release)

	key := sha256.Sum256(conn.ConnectionState().TLS.PeerCertificates[0].RawSubjectPublicKeyInfo)
	dialled := &Dialled{Conn: newConn(conn, stream), HostKey: hex.EncodeToString(key[:]), socket: socket}
	dialled.SendMessage(nil) // a stream is unknown to its peer until it carries something
	return dialled, nil
}
