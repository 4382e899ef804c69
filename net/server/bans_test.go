package server

import (
	"errors"
	"net/netip"
	"os"
	"testing"
)

func TestBansOfVersion1AreReadAndChangesLast(t *testing.T) {
	folder := t.TempDir()
	var first, second bans
	if err := errors.Join(os.CopyFS(folder, os.DirFS("testdata")), first.load(folder)); err != nil || len(first.list) != 2 {
		t.Fatalf("%v: %v", first.list, err)
	}
	added := ban{alone(netip.MustParseAddr("fe80::1%eth0")), "Eve"}
	first.set(added.network, added)
	if _, err := first.set(first.list[0].network).Wait(); errors.Join(err, second.load(folder)) != nil {
		t.Fatal("cannot save and load: ", err)
	}
	for address, want := range map[string]bool{"192.0.2.7": false, "2001:db8:1::5": true, "fe80::1%wlan0": true, "fe80::2": false} {
		if second.covers(netip.MustParseAddr(address)) != want {
			t.Errorf("%s: want banned to be %v, among %v", address, want, second.list)
		}
	}
}
