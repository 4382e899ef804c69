package netbench

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/client/session"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// The marksman is put somewhere new each sitting, and fires no sooner than settling later.
	sitting, settling = 2 * time.Second, 700 * time.Millisecond
	// nearest and furthest are its ranges, in metres.
	nearest, furthest = 3, 25
)

// marksman fires at one character at a time, from near and far. Each of its shots
// gives a picture, and the moment that the server rewound for it.
type marksman struct {
	peer
	// target is whom it was put near at the time since, or zero once it has fired.
	target shared.Handle
	since  time.Duration
	// distance is the range that it waits for, in metres.
	distance  float32
	portraits []*portrait
}

// move puts the marksman beside where some character is heading, when it is time to.
func (m *marksman) move(r *firingRange, w *sim.World) {
	if !r.firing() || r.now < m.since+sitting {
		return
	}
	target, body := r.truths[r.random.IntN(len(r.truths))].entity, w.Entity(m.session.Player().Handle)
	// The golden ratio spreads any number of ranges evenly.
	share := math.Mod(float64(len(m.portraits))*math.Phi, 1)
	m.target, m.since, m.distance = target.Handle(), r.now, float32(nearest*math.Pow(furthest/nearest, share))
	yaw := 360 * r.random.Float32()
	at := target.Origin().Add(target.Velocity().Vec2().Mul(float32(settling.Seconds())).Vec3(1))
	body.SetMoveType(sim.MoveNoclip)
	body.Teleport(at.Sub(move.Direction(yaw, 0).Mul(m.distance*metre)), yaw)
}

func (m *marksman) draw(r *firingRange) {
	var controls session.Controls
	p := m.aim(r)
	if p != nil {
		controls = m.turnTo(p.angles[0], p.angles[1])
		controls.Buttons = move.Fire
	}
	m.session.Update(r.epoch.Add(r.now), controls)
	if p != nil {
		_, p.angles[0], p.angles[1] = m.session.View()
		m.target, m.portraits = shared.Handle{}, append(m.portraits, p)
	}
}

// aim returns the picture of a shot at the target's middle, if that is in range and in sight.
func (m *marksman) aim(r *firingRange) *portrait {
	proxies := m.session.Proxies()
	i := slices.IndexFunc(proxies, func(p session.Proxy) bool { return p.State.Handle == m.target })
	if i < 0 || r.now < m.since+settling || !r.firing() {
		return nil
	}
	eye, _, _ := m.session.View()
	way := proxies[i].State.Origin.Add(mgl32.Vec3{0, 0, anim.Height / 2 * metre}).Sub(eye)
	var empty shared.Moment
	if way.Len() < nearest*metre || way.Len() > furthest*metre || empty.Trace(&r.stage, shared.Handle{}, eye, way.Normalize(), way.Len()).Struck {
		return nil
	}
	p := &portrait{target: m.target}
	p.angles[0], p.angles[1] = shared.Bearing(way)
	p.scene, _ = r.camera.compose(m.session, p.angles[0], p.angles[1], func(s *shared.State) bool { return s.Handle == m.target })
	p.scene.Figures[0].Model = r.camera.painted
	// The session learns the level of detail from this, as it does in the game.
	r.camera.renderer.Build(&p.scene, pictureWidth, pictureHeight)
	p.scene.Figures[0].Level = nil
	return p
}

// keep takes what the server has rewound for one of its shots, without the bystanders.
func (m *marksman) keep(seen *shared.Moment) {
	for _, p := range m.portraits {
		if p.angles == (mgl32.Vec2{seen.Yaw, seen.Pitch}) {
			p.rewound = new(*seen)
			p.rewound.States = slices.DeleteFunc(slices.Clone(seen.States), func(s shared.State) bool {
				return s.Kind == shared.KindCharacter && s.Handle != p.target
			})
		}
	}
}

// score returns the mean agreement of its pictures with the game's server, and with
// one that tests capsules. Far pictures count as much as near ones.
func (m *marksman) score(r *firingRange) (game, capsules float64) {
	var games, capsuled stats.Series
	for _, p := range m.portraits {
		drawn := p.draw(r.camera)
		games.Add(p.agreement(r.server.World().Stage(), drawn))
		if p.rewound != nil {
			for i := range p.rewound.States {
				p.rewound.States[i].Level = capsulesAlone
			}
		}
		capsuled.Add(p.agreement(r.server.World().Stage(), drawn))
	}
	return games.Mean(), capsuled.Mean()
}
