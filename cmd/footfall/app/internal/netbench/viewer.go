package netbench

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// shotInterval is a little longer than the rifle takes to reload.
const shotInterval = 175 * time.Millisecond

// peer is a real session, and when its next frame is due.
type peer struct {
	session    *session.Session
	frame, due time.Duration
	// play runs a frame.
	play func()
}

// turnTo returns controls that bring the view to a yaw and a pitch.
func (p *peer) turnTo(yaw, pitch float32) session.Controls {
	_, nowYaw, nowPitch := p.session.View()
	return session.Controls{Yaw: yaw - nowYaw, Pitch: pitch - nowPitch}
}

// viewer watches the characters, and shoots at them.
type viewer struct {
	peer
	watcher   watcher
	baselines []*baseline
	nextShot  time.Duration
	// shots holds those that the server has yet to test.
	shots []shot
}

// shot is what a viewer saw as it fired.
type shot struct {
	eye        mgl32.Vec3
	yaw, pitch float32
	target     shared.State
}

// draw runs one frame, with a shot first if one is due.
func (v *viewer) draw(s *scene, now time.Duration) {
	var (
		controls session.Controls
		aimed    shot
	)
	proxies := slices.DeleteFunc(v.session.Proxies(), func(p session.Proxy) bool {
		_, measured := s.lanes[p.State.Handle]
		return !measured
	})
	if s.firing() && now >= v.nextShot && len(proxies) > 0 {
		v.nextShot = now + shotInterval
		aimed.target = *proxies[s.random.IntN(len(proxies))].State
		aimed.eye, _, _ = v.session.View()
		controls = v.turnTo(shared.Bearing(s.aimAt(&aimed.target, aimed.eye)))
		controls.Buttons = move.Fire
	}
	v.session.Update(s.epoch.Add(now), controls)
	fired := controls.Buttons != 0
	if fired {
		_, aimed.yaw, aimed.pitch = v.session.View()
		v.shots = append(v.shots, aimed)
	}
	if s.measuring(now) {
		v.watcher.watch(s, now, v.session.Proxies())
	}
	for _, b := range v.baselines {
		b.draw(s, now, aimed, fired)
	}
}
