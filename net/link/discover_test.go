package link

import (
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"footfall/net/console"
)

func announce(t *testing.T, game Game) netip.AddrPort {
	listener, err := Listen("127.0.0.1:0", nil, func(Conn) {})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	listener.Announce(func() *Game { return &game })
	return listener.Addr()
}

func TestASearchListsEachGameOnce(t *testing.T) {
	ann := Game{ID: "1", Name: "Ann\x1b[2J", Map: "yard", Players: 2, MaxPlayers: 8, Locked: true}
	targets := []netip.AddrPort{announce(t, ann), announce(t, Game{ID: "2", Name: "Bo"}), announce(t, ann)}
	search, err := NewSearch(func() []netip.AddrPort { return targets })
	if err != nil {
		t.Fatal(err)
	}
	defer search.Close()
	eventually(t, "both games", func() bool { return len(search.Games()) >= 2 })
	time.Sleep(50 * time.Millisecond)
	games := search.Games()
	if g := games[0]; len(games) != 2 || g.Name != "Ann[2J" || g.Map != "yard" || g.Players != 2 || !g.Locked || games[1].Address != targets[1].String() {
		t.Errorf("found %+v", games)
	}
}

func TestAnswersAreFewAndNoLargerThanTheirQuestions(t *testing.T) {
	long := strings.Repeat("<", 1000) // each takes six bytes of JSON
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(announce(t, Game{ID: strings.Repeat("x", 26), Name: long, Map: long, Players: 1e6, Locked: true})))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.Close() }()
	question, buffer := append([]byte(questionMark), make([]byte, questionSize-len(questionMark))...), make([]byte, 2000)
	answered := func(question []byte, patience time.Duration) bool {
		_, _ = socket.Write(question)
		_ = socket.SetReadDeadline(time.Now().Add(patience))
		n, _ := socket.Read(buffer)
		if n > len(question) {
			t.Fatalf("%d bytes answered %d", n, len(question))
		}
		return n > 0
	}
	began := time.Now()
	eventually(t, "an answer", func() bool { return answered(question, time.Second) })
	answered(question[:20], 50*time.Millisecond)
	answers := 0
	for range 200 {
		if answered(question, time.Millisecond) {
			answers++
		}
	}
	if most := 20 + int(10*time.Since(began).Seconds()); answers > most {
		t.Errorf("%d of 200 questions were answered, want at most %d", answers, most)
	}
}

func TestEveryGameFitsAnAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := Game{ID: strings.Repeat("x", 26), Name: rapid.String().Draw(t, "name"), Map: rapid.String().Draw(t, "map"), Players: rapid.Int().Draw(t, "players")}
		question := make([]byte, questionSize)
		packet := answer(question, &game)
		if got, ok := readAnswer(packet, question[:nonceSize]); !ok || got != game.cleaned() || len(packet) > questionSize {
			t.Errorf("%d bytes gave %+v", len(packet), got)
		}
	})
}

func FuzzAnswer(f *testing.F) {
	nonce := make([]byte, nonceSize)
	f.Add(answer(make([]byte, questionSize), &Game{Name: "Ann", Map: "yard", Players: 2}))
	f.Fuzz(func(t *testing.T, packet []byte) {
		if game, _ := readAnswer(packet, nonce); game.Name+game.Map != console.Clean(game.Name+game.Map) || game.Players < 0 {
			t.Errorf("got %+v", game)
		}
		if isQuestion(packet) {
			answer(packet, &Game{})
		}
	})
}

func TestCanonicalAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"Den.Local.": "den.local:27480", "den.local:27480": "den.local:27480", "::ffff:10.0.0.1": "10.0.0.1:27480",
		"[FE80::0:1%eth0]:5": "[fe80::1%eth0]:5", "2001:db8::1": "[2001:db8::1]:27480", "5000": "127.0.0.1:5000",
	} {
		if got := Canonical(address); got != want || Canonical(got) != got {
			t.Errorf("%q gave %q, want %q", address, got, want)
		}
	}
}
