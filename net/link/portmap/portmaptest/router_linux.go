// Package portmaptest is a home router for tests, in a network namespace of their own.
package portmaptest

import (
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"footfall/assets/assettest"
)

// Gateway is the Router's address inside.
const Gateway = "192.168.9.1"

// Router notes what it is asked, and forwards nothing. Set its fields before Start.
type Router struct {
	PMP, UPnP bool
	// Outside is its address on the internet.
	Outside string
	// Faults are the UPnP errors that answer its first requests for a mapping.
	Faults []int
	// Elsewhere, if set, is an address that its description sends requests to.
	Elsewhere string

	mu    sync.Mutex
	asked []string
}

// Wire makes the network that a Router is the gateway of. The test must be inside its namespace.
func Wire(t *testing.T) {
	assettest.IP(t, "link set lo up\nlink add lan type veth peer name wall\naddr add "+Gateway+"/24 dev lan\n"+
		"link set lan up\nlink set wall up\nroute add default via "+Gateway+" dev lan")
}

// Asked lists the requests for mappings so far, as "map OUTER to INNER for SECONDS" or "remove PORT".
func (r *Router) Asked() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return append([]string(nil), r.asked...)
}

func (r *Router) note(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.asked = append(r.asked, fmt.Sprintf(format, args...))
}

// Start answers until the test ends.
func (r *Router) Start(t *testing.T) {
	if r.PMP {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(Gateway), Port: 5351})
		answer(t, socket, err, r.answerPMP)
	}
	if !r.UPnP {
		return
	}
	listener, err := net.Listen("tcp4", Gateway+":0")
	if err != nil {
		t.Fatal(err)
	}
	web := &http.Server{Handler: r}
	go func() { _ = web.Serve(listener) }()
	t.Cleanup(func() { _ = web.Close() })
	lan, _ := net.InterfaceByName("lan")
	socket, err := net.ListenMulticastUDP("udp4", lan, &net.UDPAddr{IP: net.IPv4(239, 255, 255, 250), Port: 1900})
	answer(t, socket, err, func([]byte) []byte {
		return fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\nUSN: uuid:1\r\nLOCATION: http://%s/root.xml\r\n\r\n", listener.Addr())
	})
}

func answer(t *testing.T, socket *net.UDPConn, err error, reply func([]byte) []byte) {
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for buffer := make([]byte, 2048); ; {
			n, from, err := socket.ReadFromUDP(buffer)
			if err != nil {
				return
			}
			_, _ = socket.WriteToUDP(reply(buffer[:n]), from)
		}
	}()
}

// answerPMP grants leases of a second, on the port after the inner one.
func (r *Router) answerPMP(request []byte) []byte {
	reply, number := []byte{0, request[1] | 0x80, 0, 0, 0, 0, 0, 1}, binary.BigEndian
	if request[1] == 0 {
		return append(reply, netip.MustParseAddr(r.Outside).AsSlice()...)
	}
	inner, seconds := number.Uint16(request[4:]), number.Uint32(request[8:])
	if seconds == 0 {
		r.note("remove %d", inner)
	} else {
		r.note("map %d to %d for %d", number.Uint16(request[6:]), inner, seconds)
	}
	return number.AppendUint32(number.AppendUint16(number.AppendUint16(reply, inner), inner+1), min(seconds, 1))
}

// ServeHTTP gives the description, and takes SOAP's requests.
func (r *Router) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.Method == http.MethodGet {
		fmt.Fprintf(w, `<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceList><device><serviceList><service>
<serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType><controlURL>http://%s/control</controlURL>
</service></serviceList></device></deviceList></device></root>`, cmp.Or(r.Elsewhere, request.Host))
		return
	}
	var call struct {
		Body struct {
			Action struct {
				XMLName                                                         xml.Name
				NewExternalPort, NewInternalPort, NewLeaseDuration, NewProtocol string
			} `xml:",any"`
		}
	}
	_ = xml.NewDecoder(request.Body).Decode(&call)
	action := call.Body.Action
	body := fmt.Sprintf("<%sResponse><NewExternalIPAddress>%s</NewExternalIPAddress></%[1]sResponse>", action.XMLName.Local, r.Outside)
	switch earlier := len(r.Asked()); {
	case action.NewProtocol != "UDP":
	case strings.HasPrefix(action.XMLName.Local, "Delete"):
		r.note("remove %s", action.NewExternalPort)
	default:
		r.note("map %s to %s for %s", action.NewExternalPort, action.NewInternalPort, action.NewLeaseDuration)
		if earlier < len(r.Faults) {
			w.WriteHeader(http.StatusInternalServerError)
			body = fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", r.Faults[earlier])
		}
	}
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
}
