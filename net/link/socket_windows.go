package link

import "golang.org/x/sys/windows"

// prepareSocket asks for a note of each packet's destination, in both families. It
// also keeps the port to ourselves: otherwise Windows lets a second program bind
// one address of it, and take the packets that come there.
func prepareSocket(socket uintptr) {
	const exclusiveAddressUse = ^windows.SO_REUSEADDR // as winsock2.h defines it
	for _, option := range [...][2]int{
		{windows.SOL_SOCKET, exclusiveAddressUse},
		{windows.IPPROTO_IP, windows.IP_PKTINFO},
		{windows.IPPROTO_IPV6, windows.IPV6_PKTINFO},
	} {
		_ = windows.SetsockoptInt(windows.Handle(socket), option[0], option[1], 1) // a socket for IPv4 refuses the last
	}
}
