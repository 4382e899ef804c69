package netbench

import (
	"cmp"
	"context"
	"time"

	"footfall/client/session"
	"footfall/net/link"
)

// connect gives a peer a session, which draws so many frames a second.
func (s *scene) connect(p *peer, rate int, t *tap) error {
	conn, err := s.dial()
	if err != nil {
		return err
	}
	if t != nil {
		t.Conn, conn = conn, t
	}
	p.session, p.frame = session.New(conn, session.Config{Library: s.Library}), time.Second/time.Duration(rate)
	p.due = time.Duration(s.random.Int64N(int64(p.frame)))
	s.peers = append(s.peers, p)
	return nil
}

// dial returns a guest's end of a new bad link.
func (s *scene) dial() (link.Conn, error) {
	conditions := s.Conditions
	switch {
	case s.Download:
		s.uplink = cmp.Or(s.uplink, link.NewBottleneck(cmp.Or(s.Bandwidth, homeUplink)))
		conditions.FromHost = s.uplink
	case s.Bandwidth > 0:
		conditions.FromHost = link.NewBottleneck(s.Bandwidth)
	}
	if !s.QUIC {
		near, far := link.NewPipe(s.clock, conditions, s.random.Uint64())
		s.joining = append(s.joining, near)
		return far, nil
	}
	dialled, err := link.Dial(context.Background(), s.listener.Addr().String(), s.random.Uint64())
	if err != nil {
		return nil, err
	}
	dialled.Spoil(conditions)
	return dialled, nil
}

// clock returns the time by which the links go.
func (s *scene) clock() time.Time {
	if s.QUIC {
		return time.Now()
	}
	return s.epoch.Add(s.now)
}

// admit hands the server some of the simulated links that wait. Join would block
// if they were all to wait for one tick.
func (s *scene) admit() {
	const most = 16
	for range min(len(s.joining), most) {
		s.join(s.joining[0])
		s.joining = s.joining[1:]
	}
}
