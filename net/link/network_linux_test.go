package link

import (
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"footfall/assets/assettest"
)

// router stands between one guest and a host, as a home router or a VPN does: it
// passes on no packet over its MTU, and no reply from an address that was not asked.
func router(t *testing.T, source, host netip.AddrPort, mtu int) string {
	const headers = 48
	inside, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.MustParseAddrPort("127.0.0.1:0")))
	if err != nil {
		t.Fatal(err)
	}
	outside, err := net.DialUDP("udp", net.UDPAddrFromAddrPort(source), net.UDPAddrFromAddrPort(host))
	if err != nil {
		t.Fatal(err)
	}
	var (
		running sync.WaitGroup
		guest   atomic.Pointer[net.UDPAddr]
	)
	relay := func(from *net.UDPConn, pass func([]byte, *net.UDPAddr)) {
		for buffer := make([]byte, 2048); ; {
			n, sender, err := from.ReadFromUDP(buffer)
			if endsReading(err) {
				return
			}
			if err == nil && n+headers <= mtu {
				pass(buffer[:n], sender)
			}
		}
	}
	running.Go(func() {
		relay(inside, func(data []byte, sender *net.UDPAddr) { guest.Store(sender); _, _ = outside.Write(data) })
	})
	running.Go(func() {
		relay(outside, func(data []byte, _ *net.UDPAddr) { _, _ = inside.WriteToUDP(data, guest.Load()) })
	})
	t.Cleanup(func() { _, _ = inside.Close(), outside.Close(); running.Wait() })
	return inside.LocalAddr().String()
}

func listen(t *testing.T, address string) (port uint16, join func(address string) (host, guest Conn)) {
	accepted := make(chan Conn, 1)
	listener, err := Listen(address, nil, func(c Conn) { accepted <- c })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().Port(), func(address string) (Conn, Conn) {
		t.Helper()
		guest, err := Dial(t.Context(), address, 1)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { guest.Close("done") })
		return <-accepted, guest
	}
}

func TestAPathWithAnMTUOf1280CarriesEverything(t *testing.T) {
	port, join := listen(t, "127.0.0.1:0")
	local := netip.MustParseAddr(Loopback)
	exchange(t)(join(router(t, netip.AddrPortFrom(local, 0), netip.AddrPortFrom(local, port), 1280)))
}

func TestAHostCanBeJoinedOnEachOfItsAddresses(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	assettest.IP(t, "link set lo up\naddr add 10.9.0.1/24 dev lo\naddr add 10.9.0.2/24 dev lo\naddr add fd09::1/64 dev lo\naddr add fd09::2/64 dev lo")
	for _, every := range []string{":0", "0.0.0.0:0"} {
		port, join := listen(t, every)
		for _, path := range [][2]string{{"10.9.0.1", "10.9.0.1"}, {"10.9.0.1", "10.9.0.2"}, {"fd09::1", "fd09::2"}, {"fd09::2", "fd09::1"}} {
			source, host := netip.MustParseAddr(path[0]), netip.MustParseAddr(path[1])
			exchange(t)(join(router(t, netip.AddrPortFrom(source, 0), netip.AddrPortFrom(host, port), 1500)))
		}
	}
}

func TestAnOutageAtTheHostEndsNoConnection(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	assettest.IP(t, "link set lo up\naddr add 10.9.0.1/32 dev lo")
	var pairs [][2]Conn
	for _, address := range []string{"10.9.0.1:0", ":0"} {
		port, join := listen(t, address)
		host, guest := join(fmt.Sprint("10.9.0.1:", port))
		pairs = append(pairs, [2]Conn{host, guest})
	}
	assettest.IP(t, "addr del 10.9.0.1/32 dev lo")
	for range 20 {
		for _, pair := range pairs {
			pair[0].SendMessage([]byte("unheard"))
		}
		time.Sleep(25 * time.Millisecond)
	}
	assettest.IP(t, "addr add 10.9.0.1/32 dev lo")
	for _, pair := range pairs {
		exchange(t)(pair[0], pair[1])
	}
}

func TestALocalConnectionNeedsNoNetwork(t *testing.T) {
	if !assettest.InsideNamespace(t) { // where even loopback is down
		return
	}
	accepted := make(chan Conn, 1)
	local, err := ListenLocal(func(c Conn) { accepted <- c })
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = local.Close() }()
	guest, err := local.Dial(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	host := <-accepted
	exchange(t)(host, guest)
	guest.Close("bedtime")
	eventually(t, "the close", func() bool { return host.Err() != nil })
}

// exchange sends the largest message and the largest datagram each way.
func exchange(t *testing.T) func(host, guest Conn) {
	return func(host, guest Conn) {
		t.Helper()
		for _, way := range [][2]Conn{{host, guest}, {guest, host}} {
			way[0].SendMessage(make([]byte, MaxMessage))
			sizes := map[int]bool{}
			eventually(t, "a message and a datagram", func() bool {
				if err := way[0].Err(); err != nil {
					t.Fatal(err)
				}
				way[0].SendDatagram(make([]byte, MaxDatagram))
				for packet, ok := way[1].Receive(); ok; packet, ok = way[1].Receive() {
					sizes[len(packet.Data)] = true
				}
				return sizes[MaxMessage] && sizes[MaxDatagram]
			})
		}
	}
}
