package link

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
)

// network is one of this machine's addresses, and the adapter that has it.
type network struct {
	netip.Prefix
	adapter net.Interface
}

// networks lists this machine's addresses but for loopback, likeliest first.
func networks() []network {
	var found []network
	adapters, _ := net.Interfaces() // a machine that will not say has none
	for _, adapter := range adapters {
		if adapter.Flags&net.FlagRunning == 0 || adapter.Flags&net.FlagLoopback != 0 {
			continue
		}
		addrs, _ := adapter.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				found = append(found, network{prefix, adapter})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b network) int { return cmp.Compare(rank(a.Addr()), rank(b.Addr())) })
	return found
}

// rank is lower for an address that is likelier to work, and easier to type.
// Containers and virtual machines favour 172.16.0.0/12.
func rank(addr netip.Addr) int {
	for i, block := range [...]string{"127.0.0.0/8", "192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0", "fc00::/7", "2000::/3"} {
		if netip.MustParsePrefix(block).Contains(addr) && !addr.IsLinkLocalUnicast() {
			return i
		}
	}
	return 100
}

// everybody returns the address that reaches all machines on the network, if it has one.
func (n network) everybody() (netip.Addr, bool) {
	if n.Addr().Is6() {
		return netip.IPv6LinkLocalAllNodes().WithZone(n.adapter.Name), n.adapter.Flags&net.FlagMulticast != 0
	}
	bytes := n.Addr().As4()
	for bit := n.Bits(); bit < 32; bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	return netip.AddrFrom4(bytes), n.adapter.Flags&net.FlagBroadcast != 0
}

// Nearby returns where to search for games on this machine and its networks.
func Nearby() []netip.AddrPort {
	hosts := []netip.Addr{netip.MustParseAddr(Loopback)}
	for _, n := range networks() {
		if addr, ok := n.everybody(); ok && !slices.Contains(hosts, addr) {
			hosts = append(hosts, addr)
		}
	}
	var targets []netip.AddrPort
	for _, host := range hosts {
		for i := range uint16(SearchedPorts) {
			targets = append(targets, netip.AddrPortFrom(host, DefaultPort+i))
		}
	}
	return targets
}

// Addresses returns what guests can type to reach the Listener, likeliest first.
func (l *Listener) Addresses() []string {
	at := l.Addr()
	var addresses []string
	if at.Addr().IsUnspecified() {
		for _, network := range networks() {
			if addr := network.Addr(); !addr.IsLinkLocalUnicast() || addr.Is4() {
				addresses = append(addresses, Spoken(netip.AddrPortFrom(addr, at.Port())))
			}
		}
		at = netip.AddrPortFrom(netip.MustParseAddr(Loopback), at.Port())
	}
	if addresses == nil {
		return []string{Spoken(at)}
	}
	return addresses
}

// Spoken writes an address as it is given out: without its port where that is the usual one.
func Spoken(at netip.AddrPort) string {
	if at.Port() == DefaultPort {
		return at.Addr().String()
	}
	return at.String()
}

// IsAt reports whether what is sent to an address comes to this Listener.
func (l *Listener) IsAt(at netip.AddrPort) bool {
	own := l.Addr()
	if !own.Addr().IsUnspecified() || own.Port() != at.Port() {
		return own == at
	}
	return at.Addr().IsLoopback() || slices.ContainsFunc(networks(), func(n network) bool { return n.Addr() == at.Addr().WithZone("") })
}
