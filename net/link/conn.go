package link

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

// Queue lengths. Datagram queues drop their oldest; a full message queue makes
// QUIC's flow control hold the sender back.
const (
	datagramsOut = 4
	datagramsIn  = 256
	messagesIn   = 16
)

// quicConn hides QUIC's blocking calls behind four goroutines, which end with
// the connection.
type quicConn struct {
	conn      *quic.Conn
	outgoing  chan []byte
	datagrams chan Packet
	messages  chan Packet

	mu      sync.Mutex
	unsent  []byte // framed messages
	writing int    // bytes that the stream is still taking
	wake    chan struct{}
}

func newConn(conn *quic.Conn, stream *quic.Stream) *quicConn {
	c := &quicConn{
		conn:      conn,
		outgoing:  make(chan []byte, datagramsOut),
		datagrams: make(chan Packet, datagramsIn),
		messages:  make(chan Packet, messagesIn),
		wake:      make(chan struct{}, 1),
	}
	go c.sendDatagrams()
	go c.receiveDatagrams()
	go c.sendMessages(stream)
	go c.receiveMessages(bufio.NewReader(stream))
	return c
}

// offer queues item, making room by dropping the oldest.
func offer[T any](queue chan T, item T) {
	for {
		select {
		case queue <- item:
			return
		default:
		}
		select {
		case <-queue:
		default:
		}
	}
}

func (c *quicConn) SendDatagram(data []byte) { offer(c.outgoing, bytes.Clone(data)) }

func (c *quicConn) sendDatagrams() {
	for {
		select {
		case data := <-c.outgoing:
			_ = c.conn.SendDatagram(data) // one that fails is one more lost
		case <-c.conn.Context().Done():
			return
		}
	}
}

func (c *quicConn) receiveDatagrams() {
	for {
		data, err := c.conn.ReceiveDatagram(context.Background())
		if err != nil {
			return
		}
		offer(c.datagrams, Packet{Data: data, Arrived: time.Now()})
	}
}

func (c *quicConn) SendMessage(data []byte) {
	c.mu.Lock()
	overflow := len(c.unsent)+len(data) > maxBacklog
	if !overflow {
		c.unsent = append(binary.AppendUvarint(c.unsent, uint64(len(data))), data...)
	}
	c.mu.Unlock()
	if overflow {
		c.Close("messages were left unread for too long")
	}
	offer(c.wake, struct{}{})
}

func (c *quicConn) sendMessages(stream io.Writer) {
	for {
		c.mu.Lock()
		batch := c.unsent
		c.unsent, c.writing = nil, len(batch)
		c.mu.Unlock()
		if len(batch) > 0 {
			if err := spread(stream, batch); err != nil {
				c.Close("the message stream was shut")
				return
			}
			continue
		}
		select {
		case <-c.wake:
		case <-c.conn.Context().Done():
			return
		}
	}
}

// spread writes a large batch, which is part of a download, over most of a server's
// tick. QUIC would send it in one burst, which the host's router would have to queue.
func spread(stream io.Writer, batch []byte) error {
	const pieces, leastPiece, period = 10, 2400, 2 * time.Millisecond
	due := time.Now()
	for piece := range slices.Chunk(batch, max(len(batch)/pieces+1, leastPiece)) {
		time.Sleep(time.Until(due))
		if _, err := stream.Write(piece); err != nil {
			return err
		}
		due = due.Add(period)
	}
	return nil
}

func (c *quicConn) receiveMessages(stream *bufio.Reader) {
	for {
		data, err := readMessage(stream)
		if err != nil {
			c.Close("unreadable message: " + err.Error())
			return
		}
		if len(data) == 0 {
			continue
		}
		select {
		case c.messages <- Packet{Data: data, Reliable: true, Arrived: time.Now()}:
		case <-c.conn.Context().Done():
			return
		}
	}
}

func readMessage(stream *bufio.Reader) ([]byte, error) {
	size, err := binary.ReadUvarint(stream)
	if err != nil {
		return nil, err
	}
	if size > MaxMessage {
		return nil, fmt.Errorf("%d bytes is over the limit of %d", size, MaxMessage)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(stream, data)
	return data, err
}

func (c *quicConn) Receive() (Packet, bool) {
	select {
	case packet := <-c.messages:
		return packet, true
	case packet := <-c.datagrams:
		return packet, true
	default:
		return Packet{}, false
	}
}

func (c *quicConn) Stats() Stats {
	stats := c.conn.ConnectionStats()
	c.mu.Lock()
	defer c.mu.Unlock()
	return Stats{RTT: stats.SmoothedRTT, Deviation: stats.MeanDeviation, Window: int(stats.CongestionWindow), Backlog: len(c.unsent) + c.writing}
}

func (c *quicConn) Peer() netip.AddrPort { return addrPort(c.conn.RemoteAddr()) }

func addrPort(addr net.Addr) netip.AddrPort {
	at := addr.(interface{ AddrPort() netip.AddrPort }).AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

// Close shortens the reason, since one that overfills its packet never arrives.
func (c *quicConn) Close(reason string) {
	const longest = 800
	_ = c.conn.CloseWithError(0, strings.ToValidUTF8(reason[:min(len(reason), longest)], ""))
}

func (c *quicConn) Err() error {
	err := context.Cause(c.conn.Context())
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok {
		return ClosedError{closed.ErrorMessage}
	}
	if _, ok := errors.AsType[*quic.IdleTimeoutError](err); ok {
		return fmt.Errorf("nothing was heard for %v", Timeout)
	}
	return err
}
