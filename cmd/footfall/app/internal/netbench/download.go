package netbench

import (
	"errors"

	"footfall/net/link"
	"footfall/net/wire"
)

// homeUplink is 10 Mbit/s, in bytes a second.
const homeUplink = 1250000

// downloader is a guest who, once the measuring begins, fetches the host's
// character again and again without a pause.
type downloader struct {
	conn link.Conn
	hash string
	// bytes counts what has come of the files, and turns the calls of play.
	bytes, turns int
}

func (s *scene) addDownloader() error {
	conn, err := s.dial()
	if err == nil {
		s.downloader = &downloader{conn: conn}
		conn.SendMessage(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema()}}.Encode())
	}
	return err
}

// play takes what has come, and asks for the files once it is time.
func (d *downloader) play(measuring bool) error {
	for packet, ok := d.conn.Receive(); ok; packet, ok = d.conn.Receive() {
		switch m, err := wire.DecodeMessage(packet.Data); {
		case err != nil:
			return err
		case len(m.Models) > 0:
			d.hash = m.Models[0].Hash
		case m.Manifest != nil && m.Manifest.Refusal != "":
			return errors.New("the download was refused: " + m.Manifest.Refusal)
		case m.Chunk != nil:
			d.bytes += len(m.Chunk.Data)
		}
	}
	d.turns++
	switch {
	case d.hash == "":
	case !measuring && d.turns%4 == 0:
		// A real link is spoilt after it is made, and the host must hear of its true round trip.
		d.conn.SendMessage(wire.Message{Fetch: &wire.Fetch{Hash: d.hash}}.Encode())
	case measuring:
		const copies = 4000 // as many as a guest's message has room for
		d.conn.SendMessage(wire.Message{Fetch: &wire.Fetch{Hash: d.hash, Files: make([]int, copies)}}.Encode())
		d.hash = ""
	}
	return d.conn.Err()
}
