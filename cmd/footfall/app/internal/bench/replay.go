package bench

import (
	"bytes"
	"hash/crc32"

	"footfall/net/link"
)

// tape is all that one client sent, and a checksum of all that it was sent.
type tape struct {
	sent  []sending
	heard uint32
}

type sending struct {
	// turn counts the client's turns before this one.
	turn     int
	data     []byte
	reliable bool
}

// recorder is a client's end of a connection, which fills a tape.
type recorder struct {
	link.Conn
	tape
	turn int
}

func (r *recorder) SendDatagram(data []byte) {
	r.sent = append(r.sent, sending{r.turn, bytes.Clone(data), false})
	r.Conn.SendDatagram(data)
}

func (r *recorder) SendMessage(data []byte) {
	r.sent = append(r.sent, sending{r.turn, bytes.Clone(data), true})
	r.Conn.SendMessage(data)
}

func (r *recorder) Receive() (link.Packet, bool) {
	packet, ok := r.Conn.Receive()
	r.heard = crc32.Update(r.heard, crc32.IEEETable, packet.Data)
	return packet, ok
}

// replayer stands in for a client by sending what is on its tape.
type replayer struct {
	conn link.Conn
	// left is what is still to be sent.
	left  []sending
	turn  int
	heard uint32
}

func (r *replayer) play() error {
	for packet, ok := r.conn.Receive(); ok; packet, ok = r.conn.Receive() {
		r.heard = crc32.Update(r.heard, crc32.IEEETable, packet.Data)
	}
	for ; len(r.left) > 0 && r.left[0].turn == r.turn; r.left = r.left[1:] {
		if next := r.left[0]; next.reliable {
			r.conn.SendMessage(next.data)
		} else {
			r.conn.SendDatagram(next.data)
		}
	}
	r.turn++
	return r.conn.Err()
}
