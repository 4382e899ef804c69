// Package portmap asks a home router to forward a UDP port to this machine, by
// NAT-PMP or UPnP. It talks to the default gateway alone.
package portmap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/jackpal/gateway"
)

const (
	// lease is short, since it is also how long a crash leaves the port open.
	lease = 10 * time.Minute
	// retryPeriod is the wait after a failure, as while a router starts again.
	retryPeriod = 30 * time.Second
	// patience is how long a router has for each answer.
	patience = 3 * time.Second
)

// Why friends cannot be given an address.
var (
	ErrNoRouter = errors.New("no router answered: turn on UPnP or NAT-PMP in its settings, or forward the port there yourself")
	ErrShared   = errors.New("the router has no address of its own on the internet, so your provider shares one or there is a second router: " +
		"let a friend host, or use IPv6 or a VPN")
)

// router is one way of talking to a gateway.
type router interface {
	outside() (netip.Addr, error)
	// forward makes or renews a mapping, to the wanted outer port if that is free.
	forward(inner, wanted uint16) (outer uint16, granted time.Duration, err error)
	remove(inner, outer uint16) error
}

// Status is how a Mapping stands. While it is zero, the router is being asked.
type Status struct {
	// Address is the one to give out.
	Address netip.AddrPort
	Err     error
}

// Mapping keeps a port forwarded until it is closed. No method but Wait blocks.
type Mapping struct {
	status atomic.Pointer[Status]
	cancel context.CancelFunc
	done   chan struct{}

	// The rest is the goroutine's. A mapping exists on router while outer is not 0.
	listening netip.AddrPort
	router    router
	outer     uint16
}

// Open starts to have a port forwarded to an address that is listened on. An earlier
// Mapping, if there is one, must have been closed, and is let finish first.
func Open(listening netip.AddrPort, earlier *Mapping) *Mapping {
	ctx, cancel := context.WithCancel(context.Background())
	m := &Mapping{listening: listening, cancel: cancel, done: make(chan struct{})}
	m.status.Store(&Status{})
	go func() {
		defer close(m.done)
		defer m.remove()
		earlier.Wait()
		for ctx.Err() == nil {
			address, lasts, err := m.renew(ctx)
			if err != nil {
				lasts = 2 * retryPeriod
			}
			m.status.Store(&Status{address, err})
			select {
			case <-ctx.Done():
			case <-time.After(min(max(lasts, time.Second), lease) / 2):
			}
		}
	}()
	return m
}

// Status returns the outcome of the last attempt.
func (m *Mapping) Status() Status { return *m.status.Load() }

// Close starts to take the mapping off the router.
func (m *Mapping) Close() { m.cancel() }

// Wait returns once a Mapping that was closed has finished with the router. It may be nil.
func (m *Mapping) Wait() {
	if m != nil {
		<-m.done
	}
}

func (m *Mapping) remove() {
	if m.outer != 0 {
		_ = m.router.remove(m.listening.Port(), m.outer) // or else the lease runs out
	}
}

func (m *Mapping) renew(ctx context.Context) (address netip.AddrPort, lasts time.Duration, err error) {
	outside, err := m.reachRouter(ctx)
	switch {
	case err != nil || ctx.Err() != nil:
		return address, 0, err
	case !outside.IsValid() || outside.IsUnspecified():
		return address, 0, errors.New("the router is not connected to the internet")
	case isShared(outside):
		return address, 0, ErrShared
	}
	outer, lasts, err := m.router.forward(m.listening.Port(), cmp.Or(m.outer, m.listening.Port()))
	if err != nil {
		return address, 0, fmt.Errorf("the router refused to open the port (%w): allow that in its settings, or forward the port there yourself", err)
	}
	m.outer = outer
	return netip.AddrPortFrom(outside, outer), lasts, nil
}

// reachRouter returns the router's outside address. It looks for the router afresh
// if that has stopped answering, since one that starts again may move.
func (m *Mapping) reachRouter(ctx context.Context) (netip.Addr, error) {
	if m.router != nil {
		if outside, err := m.router.outside(); err == nil {
			return outside, nil
		}
	}
	gate, local, err := findGateway()
	if err != nil {
		return netip.Addr{}, ErrNoRouter
	}
	if at := m.listening.Addr(); !at.IsUnspecified() && at != local {
		return netip.Addr{}, fmt.Errorf("the game listens on %s, and the router reaches this machine at %s: change --listen", at, local)
	}
	for found := range routers(ctx, gate, local) {
		if outside, err := found.outside(); err == nil {
			m.router = found
			return outside, nil
		}
	}
	return netip.Addr{}, ErrNoRouter
}

// routers yields each way that a gateway might be talked to, the quickest to try first.
func routers(ctx context.Context, gate, local netip.Addr) iter.Seq[router] {
	return func(yield func(router) bool) {
		if !yield(newPMP(gate)) {
			return
		}
		for _, found := range findUPnP(ctx, gate, local) {
			if !yield(found) {
				return
			}
		}
	}
}

// findGateway returns the default gateway, and this machine's address towards it.
func findGateway() (gate, local netip.Addr, err error) {
	ip, err := gateway.DiscoverGateway()
	if err != nil {
		return gate, local, err
	}
	route, err := net.DialUDP("udp4", nil, &net.UDPAddr{IP: ip, Port: 1}) // which sends nothing
	if err != nil {
		return gate, local, err
	}
	return route.RemoteAddr().(*net.UDPAddr).AddrPort().Addr().Unmap(), route.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap(), route.Close()
}

// isShared reports whether an address lies behind further translation: it is
// private, or in the blocks for carriers (RFC 6598) or for DS-Lite (RFC 6333).
func isShared(addr netip.Addr) bool {
	return !addr.IsGlobalUnicast() || addr.IsPrivate() ||
		netip.MustParsePrefix("100.64.0.0/10").Contains(addr) || netip.MustParsePrefix("192.0.0.0/29").Contains(addr)
}
