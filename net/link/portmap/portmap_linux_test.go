package portmap

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/net/link/portmap/portmaptest"
)

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// open returns a Mapping that has had its first outcome.
func open(t *testing.T, listening string) *Mapping {
	m := Open(netip.MustParseAddrPort(listening), nil)
	t.Cleanup(func() { m.Close(); m.Wait() })
	eventually(t, "an outcome", func() bool { return m.Status() != Status{} })
	return m
}

func TestRouters(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	portmaptest.Wire(t)
	const public = "203.0.113.5"
	elsewhere, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		if _, err := elsewhere.Accept(); err == nil {
			t.Error("a description led a request away from the router")
		}
	}()
	defer func() { _ = elsewhere.Close() }()
	for name, c := range map[string]struct {
		router *portmaptest.Router
		status string
		asked  []string
	}{
		"UPnP": {&portmaptest.Router{UPnP: true, Outside: public}, public + ":27480", []string{"map 27480 to 27480 for 600", "remove 27480"}},
		"a taken port, and no leases": {&portmaptest.Router{UPnP: true, Outside: public, Faults: []int{portTaken, onlyPermanent}}, public + ":27481",
			[]string{"map 27480 to 27480 for 600", "map 27481 to 27480 for 600", "map 27481 to 27480 for 0", "remove 27481"}},
		"a refusal":        {&portmaptest.Router{UPnP: true, Outside: public, Faults: []int{606}}, "refused to open the port (error 606", []string{"map 27480 to 27480 for 600"}},
		"a shared address": {&portmaptest.Router{PMP: true, Outside: "100.70.1.2"}, "your provider shares", nil},
		"a second router":  {&portmaptest.Router{PMP: true, Outside: "192.168.1.2"}, "second router", nil},
		"no internet":      {&portmaptest.Router{PMP: true, Outside: "0.0.0.0"}, "not connected", nil},
		"a detour":         {&portmaptest.Router{UPnP: true, Outside: public, Elsewhere: elsewhere.Addr().String()}, "no router answered", nil},
		"silence":          {&portmaptest.Router{}, "no router answered", nil},
	} {
		t.Run(name, func(t *testing.T) {
			c.router.Start(t)
			m := open(t, "[::]:27480")
			status := fmt.Sprint(m.Status().Address, m.Status().Err)
			m.Close()
			m.Wait()
			if !strings.Contains(status, c.status) || !slices.Equal(c.router.Asked(), c.asked) {
				t.Errorf("the status is %s, after %q", status, c.router.Asked())
			}
		})
	}
}

func TestALeaseIsRenewedUntilTheMappingIsClosed(t *testing.T) {
	if !assettest.InsideNamespace(t) {
		return
	}
	if status := open(t, "[::]:27480").Status(); !errors.Is(status.Err, ErrNoRouter) {
		t.Errorf("with no network: %v", status)
	}
	portmaptest.Wire(t)
	router := &portmaptest.Router{PMP: true, Outside: "203.0.113.5"}
	router.Start(t)
	if status := open(t, "127.0.0.1:27480").Status(); status.Err == nil || router.Asked() != nil {
		t.Errorf("for loopback: %v, after %q", status, router.Asked())
	}
	m := open(t, "[::]:7000")
	eventually(t, "a renewal", func() bool { return slices.Contains(router.Asked(), "map 7001 to 7000 for 600") })
	m.Close()
	m.Wait()
	if asked := router.Asked(); m.Status().Address.String() != "203.0.113.5:7001" || asked[len(asked)-1] != "remove 7000" {
		t.Errorf("the status is %v, after %q", m.Status(), asked)
	}
}
