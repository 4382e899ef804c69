package portmap

import (
	"errors"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// pmp is a router that speaks NAT-PMP (RFC 6886).
type pmp struct{ client *natpmp.Client }

func newPMP(gate netip.Addr) pmp {
	return pmp{natpmp.NewClientWithTimeout(gate.AsSlice(), patience/2)} // halved, since silence is how many say no
}

func (p pmp) outside() (netip.Addr, error) {
	answer, err := p.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(answer.ExternalIPAddress), nil
}

func (p pmp) forward(inner, wanted uint16) (uint16, time.Duration, error) {
	answer, err := p.client.AddPortMapping("udp", int(inner), int(wanted), int(lease/time.Second))
	if err != nil {
		return 0, 0, err
	}
	if answer.MappedExternalPort == 0 {
		return 0, 0, errors.New("it gave no port")
	}
	return answer.MappedExternalPort, time.Duration(answer.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (p pmp) remove(inner, _ uint16) error {
	_, err := p.client.AddPortMapping("udp", int(inner), 0, 0)
	return err
}
