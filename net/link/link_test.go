package link

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func connect(t *testing.T) (host Conn, guest *Dialled) {
	t.Helper()
	accepted := make(chan Conn, 1)
	listener, err := Listen("127.0.0.1:0", nil, func(c Conn) { accepted <- c })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	guest, err = Dial(t.Context(), fmt.Sprint("localhost:", listener.Addr().Port()), 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { guest.Close("done") })
	return <-accepted, guest
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// QUIC's packets grow if a probe of the path gets through, so one connection may be lucky.
func TestMessagesSurviveLossAndAFloodOfDatagrams(t *testing.T) {
	for round := range 12 {
		t.Run(fmt.Sprint(round), sendThroughAFlood)
	}
}

func sendThroughAFlood(t *testing.T) {
	host, guest := connect(t)
	guest.Spoil(Conditions{RTT: 10 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.2})
	const count = 20
	for i := range count {
		host.SendMessage(bytes.Repeat([]byte{byte(i)}, 900))
	}
	messages, datagrams := 0, 0
	eventually(t, "the messages and a datagram", func() bool {
		host.SendDatagram(make([]byte, MaxDatagram))
		for packet, ok := guest.Receive(); ok; packet, ok = guest.Receive() {
			if !packet.Reliable {
				datagrams++
				continue
			}
			if len(packet.Data) != 900 || int(packet.Data[0]) != messages {
				t.Fatalf("message %d came where %d should", packet.Data[0], messages)
			}
			messages++
		}
		return messages == count && datagrams > 0
	})
}

func TestThePeerLearnsWhyItWasClosed(t *testing.T) {
	for _, hostLeaves := range []bool{true, false} {
		host, guest := connect(t)
		leaver, stayer := host, Conn(guest)
		if !hostLeaves {
			leaver, stayer = stayer, leaver
		}
		leaver.Close("bedtime")
		eventually(t, "the close", func() bool { return stayer.Err() != nil })
		if !errors.Is(stayer.Err(), ClosedError{"bedtime"}) {
			t.Errorf("ended with %v", stayer.Err())
		}
	}
}

func TestAPeerThatReadsNothingIsDropped(t *testing.T) {
	host, _ := connect(t)
	eventually(t, "the drop", func() bool {
		host.SendMessage(make([]byte, MaxMessage))
		return host.Err() != nil
	})
	if !strings.Contains(host.Err().Error(), "unread") {
		t.Errorf("ended with %v", host.Err())
	}
}

func TestAnOversizeMessageEndsTheConnection(t *testing.T) {
	host, guest := connect(t)
	guest.SendMessage(make([]byte, MaxMessage+1))
	eventually(t, "the refusal", func() bool { return host.Err() != nil })
	if !strings.Contains(host.Err().Error(), "over the limit") {
		t.Errorf("ended with %v", host.Err())
	}
}

func TestABusyPortSaysWhatToDo(t *testing.T) {
	_, guest := connect(t)
	_, err := Listen(guest.Peer().String(), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "--listen") || !strings.Contains(err.Error(), guest.Peer().String()) {
		t.Errorf("got %v", err)
	}
}

func TestAddressForms(t *testing.T) {
	for address, want := range map[string]string{
		"den": "den 27480", "den:1": "den 1", ":2": " 2", "3": " 3",
		"::1": "::1 27480", "[::1]": "::1 27480", "[::1]:4": "::1 4", "den:70000": " 0",
	} {
		if host, port, _ := splitAddress(address); fmt.Sprint(host, " ", port) != want {
			t.Errorf("%q is %q port %d, want %q", address, host, port, want)
		}
	}
}

// stream sends 40 datagrams a second for a minute, and returns their journeys, sorted.
func stream(conditions Conditions, size int) (journeys []time.Duration) {
	now := time.Unix(0, 0)
	a, b := NewPipe(func() time.Time { return now }, conditions, 7)
	for range 40 * 60 {
		stamp, _ := now.MarshalBinary()
		a.SendDatagram(append(stamp, make([]byte, size-len(stamp))...))
		now = now.Add(25 * time.Millisecond)
		for packet, ok := b.Receive(); ok; packet, ok = b.Receive() {
			var sent time.Time
			_ = sent.UnmarshalBinary(packet.Data[:len(stamp)])
			journeys = append(journeys, packet.Arrived.Sub(sent))
		}
	}
	slices.Sort(journeys)
	return journeys
}

func TestThePipeModelsTheCongestionWindow(t *testing.T) {
	fair := Conditions{RTT: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.02}
	journeys := stream(fair, 600)
	if n := len(journeys); n < 2320 || n > 2380 || journeys[0] < 50*time.Millisecond || journeys[n*98/100] > 80*time.Millisecond {
		t.Errorf("a fair link delivered %d in %v to %v", n, journeys[0], journeys[n*98/100])
	}
	if !slices.Equal(journeys, stream(fair, 600)) {
		t.Error("the same seed gave other deliveries")
	}
	journeys = stream(Conditions{RTT: 200 * time.Millisecond, Loss: 0.1}, 1100)
	if worst := journeys[len(journeys)*99/100]; worst < time.Second {
		t.Errorf("large datagrams on a poor link were held only %v", worst)
	}
}

func TestALongReasonIsCutToFitAPacket(t *testing.T) {
	host, guest := connect(t)
	host.Close(strings.Repeat("é", 5000))
	eventually(t, "the close", func() bool { return guest.Err() != nil })
	if reason := guest.Err().Error(); reason == "" || strings.Trim(reason, "é") != "" {
		t.Errorf("ended with %q", reason)
	}
}

func TestNeitherSideMayOpenAnotherStream(t *testing.T) {
	host, guest := connect(t)
	for _, end := range []Conn{host, guest.Conn} {
		conn := end.(*quicConn).conn
		_, twoWay := conn.OpenStream()
		if _, oneWay := conn.OpenUniStream(); twoWay == nil || oneWay == nil {
			t.Errorf("opening streams ended with %v and %v", twoWay, oneWay)
		}
	}
}

func TestMessagesSentWhileAPipeIsCutArriveInOrderOnceItMends(t *testing.T) {
	now, good := time.Unix(0, 0), Conditions{RTT: 100 * time.Millisecond}
	a, b := NewPipe(func() time.Time { return now }, Conditions{RTT: good.RTT, Loss: 1}, 1)
	a.SendMessage([]byte("one "))
	now = now.Add(3 * time.Second)
	a.Spoil(good)
	a.SendMessage([]byte("two"))
	now = now.Add(3 * good.RTT)
	got := ""
	for packet, ok := b.Receive(); ok; packet, ok = b.Receive() {
		got += string(packet.Data)
	}
	if got != "one two" {
		t.Errorf("got %q", got)
	}
}

func TestPipesShareABottleneck(t *testing.T) {
	now := time.Unix(0, 0)
	slow := Conditions{RTT: 100 * time.Millisecond, FromHost: NewBottleneck(10000)}
	first, _ := NewPipe(func() time.Time { return now }, slow, 1)
	host, guest := NewPipe(func() time.Time { return now }, slow, 2)
	first.SendDatagram(make([]byte, 1000-Overhead))
	host.SendDatagram(make([]byte, 500-Overhead))
	guest.SendDatagram(make([]byte, 500-Overhead))
	now = now.Add(time.Second)
	down, _ := guest.Receive()
	up, _ := host.Receive()
	if down.Arrived.UnixMilli() != 200 || up.Arrived.UnixMilli() != 50 || host.Stats().RTT <= guest.Stats().RTT {
		t.Errorf("down at %v, up at %v, with a round trip of %v", down.Arrived, up.Arrived, host.Stats().RTT)
	}
}
