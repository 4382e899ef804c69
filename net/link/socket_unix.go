//go:build linux || darwin

package link

import "golang.org/x/sys/unix"

// prepareSocket asks for a note of each packet's destination. A socket for IPv6
// gives that of IPv4's too, and one for IPv4 refuses to be asked.
func prepareSocket(socket uintptr) {
	if unix.SetsockoptInt(int(socket), unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO, 1) != nil {
		_ = unix.SetsockoptInt(int(socket), unix.IPPROTO_IP, unix.IP_PKTINFO, 1) // without it the system chooses
	}
}
