package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/soap"
	"github.com/huin/goupnp/ssdp"
)

const (
	// searchTime gives devices one second to answer in, and their answers a little more.
	searchTime = 1500 * time.Millisecond
	// maxAnswer is the most bytes read of one; routers describe themselves in a few thousand.
	maxAnswer = 1 << 20
	// maxDevices bounds the descriptions that are read, and the connections tried in each.
	maxDevices = 8
	// portsTried is how many outer ports are asked for, where others have them.
	portsTried = 8

	// Error codes of the WANIPConnection service.
	portTaken     = 718
	onlyPermanent = 725
)

// wanConnection is what the services for IP and PPP, in either version, have in common.
type wanConnection interface {
	GetExternalIPAddress() (string, error)
	AddPortMapping(remote string, outer uint16, protocol string, inner uint16, client string, enabled bool, description string, seconds uint32) error
	DeletePortMapping(remote string, outer uint16, protocol string) error
	GetServiceClient() *goupnp.ServiceClient
}

// upnp is a connection of an Internet Gateway Device.
type upnp struct {
	service wanConnection
	local   netip.Addr
}

// findUPnP lists the connections of the gateway. Any machine can answer a search,
// so one that names another address is passed over.
func findUPnP(ctx context.Context, gate, local netip.Addr) (found []router) {
	searcher, err := httpu.NewHTTPUClientAddr(local.String())
	if err != nil {
		return nil
	}
	defer func() { _ = searcher.Close() }() // nothing was waiting to be written
	for _, kind := range [...]string{"urn:schemas-upnp-org:device:InternetGatewayDevice:1", ssdp.UPNPRootDevice} {
		brief, cancel := context.WithTimeout(ctx, searchTime)
		answers, _ := ssdp.RawSearch(brief, searcher, kind, 2) // a failure is no answer
		cancel()
		read := 0
		for _, answer := range answers {
			if place, err := answer.Location(); err == nil && place.Hostname() == gate.String() && ctx.Err() == nil && read < maxDevices {
				read++
				found = append(found, describe(place, gate, local)...)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func describe(place *url.URL, gate, local netip.Addr) (found []router) {
	client := clientOf(gate)
	answer, err := client.Get(place.String())
	if err != nil {
		return nil
	}
	root, decoder := &goupnp.RootDevice{}, xml.NewDecoder(answer.Body)
	decoder.DefaultSpace = goupnp.DeviceXMLNamespace
	if errors.Join(decoder.Decode(root), answer.Body.Close()) != nil {
		return nil
	}
	base, err := place.Parse(root.URLBaseStr)
	if err != nil {
		return nil
	}
	root.SetURLBase(base)
	for _, service := range slices.Concat(services(igd.NewWANIPConnection2ClientsFromRootDevice(root, place)),
		services(igd.NewWANIPConnection1ClientsFromRootDevice(root, place)), services(igd.NewWANPPPConnection1ClientsFromRootDevice(root, place))) {
		service.GetServiceClient().SOAPClient.HTTPClient = *client
		found = append(found, upnp{service, local})
	}
	return found[:min(len(found), maxDevices)]
}

// services takes the result of a search for one kind, whose error means that there is none.
func services[T wanConnection](clients []T, _ error) (all []wanConnection) {
	for _, client := range clients {
		all = append(all, client)
	}
	return all
}

// clientOf returns an HTTP client that no description or redirection can lead away from the gateway.
func clientOf(gate netip.Addr) *http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		if to, _ := netip.ParseAddrPort(address); to.Addr() != gate {
			return nil, fmt.Errorf("%.60q is not the router", address)
		}
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return limitedConn{conn, io.LimitReader(conn, maxAnswer)}, nil
	}
	return &http.Client{Timeout: patience, Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}}
}

type limitedConn struct {
	net.Conn
	limited io.Reader
}

func (c limitedConn) Read(buffer []byte) (int, error) { return c.limited.Read(buffer) }

// outside fails for a connection that is down, since a router may list several and use one.
func (u upnp) outside() (netip.Addr, error) {
	text, err := u.service.GetExternalIPAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(text)
}

func (u upnp) forward(inner, outer uint16) (uint16, time.Duration, error) {
	seconds := uint32(lease / time.Second)
	for tries := 1; ; tries++ {
		err := u.service.AddPortMapping("", outer, "UDP", inner, u.local.String(), true, "Footfall", seconds)
		fault, refused := errors.AsType[*soap.SOAPFaultError](err)
		if !refused {
			return outer, lease, err
		}
		switch why := fault.Detail.UPnPError; {
		case why.Errorcode == onlyPermanent && seconds != 0:
			seconds = 0
		case why.Errorcode == portTaken && tries < portsTried && outer < math.MaxUint16:
			outer++
		default:
			return 0, 0, fmt.Errorf("error %d, %.60q", why.Errorcode, why.ErrorDescription)
		}
	}
}

func (u upnp) remove(_, outer uint16) error { return u.service.DeletePortMapping("", outer, "UDP") }
