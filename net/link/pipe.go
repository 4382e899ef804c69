package link

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"
)

// The parts of quic-go's Reno congestion control that the model follows.
const (
	packetSize    = 1280
	initialWindow = 32 * packetSize
	leastWindow   = 2 * packetSize
	backOff       = 0.7
	// burstRoom is how near full the window must be before it grows.
	burstRoom = 3 * packetSize
	// ackDelay is how long a receiver may sit on an acknowledgement.
	ackDelay = 25 * time.Millisecond
	// datagramsHeld is quic-go's queue and ours together.
	datagramsHeld = 32 + datagramsOut
)

// Pipe is one end of a simulated connection. The same seed and the same calls
// at the same times give the same deliveries, which real QUIC does not. Both
// ends belong to one goroutine.
type Pipe struct {
	now        func() time.Time
	other      *Pipe
	conditions Conditions
	random     *rand.Rand
	err        error
	isHost     bool
	seed       uint64

	held   [][]byte // datagrams that wait for room in the window
	flying []flight // in order of settling
	inbox  []Packet // in order of arrival, which may be yet to come
	// unordered are the messages from the first that has yet to get through.
	unordered   []*message
	lastMessage time.Time

	window, threshold, inFlight, acknowledged int
	lastBackOff                               time.Time
	rtt, deviation                            time.Duration
}

// flight is a packet whose fate its sender has yet to learn.
type flight struct {
	size          int
	sent, settled time.Time
	lost          bool
	// rtt is the round trip that its acknowledgement shows.
	rtt time.Duration
	// again is the message, if any, to send again once that is known.
	again *message
}

// message is a reliable one on its way.
type message struct {
	Packet
	through bool
}

// NewPipe returns the host's end and the guest's of a connection that keeps time by now.
func NewPipe(now func() time.Time, conditions Conditions, seed uint64) (*Pipe, *Pipe) {
	end := func(stream uint64) *Pipe {
		rtt := conditions.RTT + conditions.Jitter
		return &Pipe{now: now, conditions: conditions, seed: seed, random: rand.New(rand.NewPCG(seed, stream)),
			window: initialWindow, threshold: maxBacklog, rtt: rtt, deviation: rtt / 2}
	}
	a, b := end(1), end(2)
	a.other, b.other, a.isHost = b, a, true
	return a, b
}

// Spoil changes the conditions in both directions from now on.
func (p *Pipe) Spoil(conditions Conditions) {
	p.catchUp()
	p.other.catchUp()
	p.conditions, p.other.conditions = conditions, conditions
}

// SendDatagram implements Conn.
func (p *Pipe) SendDatagram(data []byte) {
	p.catchUp()
	if len(p.held) == datagramsHeld {
		p.held = slices.Delete(p.held, datagramsHeld-datagramsOut, datagramsHeld-datagramsOut+1)
	}
	p.held = append(p.held, bytes.Clone(data))
	p.release(p.now())
}

// SendMessage implements Conn. A message takes room in the window without
// waiting for it, and is sent again each time that it is found lost.
func (p *Pipe) SendMessage(data []byte) {
	p.catchUp()
	m := &message{Packet: Packet{Data: bytes.Clone(data), Reliable: true}}
	p.unordered = append(p.unordered, m)
	p.attempt(m, p.now())
}

// attempt sends a message once, and delivers those that no lost one holds up.
func (p *Pipe) attempt(m *message, at time.Time) {
	f, arrival := p.launch(len(m.Data), at)
	m.Arrived, m.through = arrival, !f.lost
	if f.lost {
		f.again = m
	}
	for ; len(p.unordered) > 0 && p.unordered[0].through; p.unordered = p.unordered[1:] {
		next := p.unordered[0].Packet
		if next.Arrived.After(p.lastMessage) {
			p.lastMessage = next.Arrived
		}
		next.Arrived = p.lastMessage
		p.other.deliver(next)
	}
}

func (p *Pipe) release(at time.Time) {
	for len(p.held) > 0 && p.inFlight < p.window {
		if f, arrival := p.launch(len(p.held[0]), at); !f.lost {
			p.other.deliver(Packet{Data: p.held[0], Arrived: arrival})
		}
		p.held = slices.Delete(p.held, 0, 1)
	}
}

// launch decides when a packet arrives, and when its sender learns its fate. The
// flight is good until the next launch.
func (p *Pipe) launch(size int, at time.Time) (*flight, time.Time) {
	out, lost := p.conditions.journey(p.random)
	back, ackLost := p.conditions.journey(p.random)
	lost = lost || p.conditions.inBurst(p.seed, at, p.isHost)
	ackLost = ackLost || p.conditions.inBurst(p.seed, at.Add(out), !p.isHost)
	f := flight{size: size + Overhead, sent: at, lost: lost, rtt: out + back}
	if p.isHost {
		wait, passage, dropped := p.conditions.FromHost.pass(f.size, at)
		// A long message is many packets, each of which is timed alone.
		f.rtt += wait + passage*packetSize/time.Duration(max(f.size, packetSize))
		out, f.lost = out+wait+passage, lost || dropped
	}
	f.settled = at.Add(out + back + ackDelay/2)
	if f.lost || ackLost {
		f.settled = f.settled.Add(ackDelay) // the next acknowledgement tells
	}
	p.inFlight += f.size
	i, _ := slices.BinarySearchFunc(p.flying, f.settled, func(f flight, t time.Time) int { return f.settled.Compare(t) })
	p.flying = slices.Insert(p.flying, i, f)
	return &p.flying[i], at.Add(out)
}

func (p *Pipe) deliver(packet Packet) {
	i := len(p.inbox)
	for i > 0 && p.inbox[i-1].Arrived.After(packet.Arrived) {
		i--
	}
	p.inbox = slices.Insert(p.inbox, i, packet)
}

// catchUp applies everything that the sender has learnt by now.
func (p *Pipe) catchUp() {
	for now := p.now(); len(p.flying) > 0 && !p.flying[0].settled.After(now); {
		f := p.flying[0]
		p.flying = slices.Delete(p.flying, 0, 1)
		p.adjustWindow(f)
		p.measure(f)
		p.inFlight -= f.size
		if f.again != nil {
			p.attempt(f.again, f.settled)
		}
		p.release(f.settled)
	}
}

// measure smooths the round trip as RFC 9002, section 5.3, does.
func (p *Pipe) measure(f flight) {
	if !f.lost {
		p.deviation += ((f.rtt - p.rtt).Abs() - p.deviation) / 4
		p.rtt += (f.rtt - p.rtt) / 8
	}
}

func (p *Pipe) adjustWindow(f flight) {
	switch {
	case !f.sent.After(p.lastBackOff): // a window backs off once for all its losses
	case f.lost:
		p.window = max(int(float64(p.window)*backOff), leastWindow)
		p.threshold, p.acknowledged, p.lastBackOff = p.window, 0, f.settled
	case p.window-p.inFlight > burstRoom:
	case p.window < p.threshold:
		p.window += packetSize
	default:
		p.acknowledged++
		if p.acknowledged >= p.window/packetSize {
			p.window, p.acknowledged = p.window+packetSize, 0
		}
	}
}

// Receive implements Conn.
func (p *Pipe) Receive() (Packet, bool) {
	p.other.catchUp()
	if len(p.inbox) == 0 || p.inbox[0].Arrived.After(p.now()) {
		return Packet{}, false
	}
	packet := p.inbox[0]
	p.inbox = slices.Delete(p.inbox, 0, 1)
	return packet, true
}

// Stats implements Conn.
func (p *Pipe) Stats() Stats {
	p.catchUp()
	return Stats{RTT: p.rtt, Deviation: p.deviation, Window: p.window}
}

// Peer implements Conn, with a loopback address.
func (p *Pipe) Peer() netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), DefaultPort)
}

// Close implements Conn. Both ends learn of it at once.
func (p *Pipe) Close(reason string) {
	if p.err == nil {
		p.err, p.other.err = ClosedError{reason}, ClosedError{reason}
	}
}

// Err implements Conn.
func (p *Pipe) Err() error { return p.err }
