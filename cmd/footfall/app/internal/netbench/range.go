package netbench

import (
	"errors"

	"footfall/anim"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

const (
	// Of the shooters, the last capsuleShooters have their shots tested against capsules.
	rangeShooters, capsuleShooters = 14, 2
	// capsulesAlone is a level of detail that no model has, and so stands for capsules.
	capsulesAlone = 255
)

// firingRange is a second run of the scene, in which shots do their damage. That
// makes its characters flinch and stagger, so their motion is not measured.
type firingRange struct {
	*scene
	camera   *camera
	shooters []*shooter
	marksman marksman
	duel     duel

	game, capsules tally
	// testing is the shot that the server has last rewound in this tick, or nil.
	testing *aimedShot
}

// tally counts shots, and those that did the damage that their picture promised.
type tally struct{ shots, agreed int }

// wound is whom a shot hurt, and where. It is zero for a miss.
type wound struct {
	victim shared.Handle
	part   anim.Part
}

// rangeResult holds the game's figures, and those of a server that tests capsules.
type rangeResult struct {
	game, capsules        tally
	pixels, capsulePixels float64
	rockets               Rockets
}

func (b Bench) runRange() (rangeResult, error) {
	r := &firingRange{scene: b.newScene(), camera: newCamera(b.Model)}
	defer r.camera.renderer.Close()
	defer r.close()
	if err := r.open(); err != nil {
		return rangeResult{}, err
	}
	if err := r.run(); err != nil {
		return rangeResult{}, err
	}
	for _, s := range r.shooters {
		s.score()
	}
	result := rangeResult{game: r.game, capsules: r.capsules, rockets: r.duel.score()}
	result.pixels, result.capsulePixels = r.marksman.score(r)
	return result, nil
}

func (r *firingRange) open() error {
	if err := r.host(r.rewound); err != nil {
		return err
	}
	r.beforeTick = r.tend
	r.server.World().Observe(sim.Observer{Damage: r.hurt})
	// In a deathmatch a shooter who stands in another's line is hurt like anybody else.
	err := r.server.Console().Set("deathmatch", "1")
	for i := range rangeShooters {
		s := &shooter{tally: &r.game, number: i}
		if i >= rangeShooters-capsuleShooters {
			s.tally = &r.capsules
		}
		s.play = func() { s.draw(r) }
		r.shooters = append(r.shooters, s)
		err = errors.Join(err, r.connect(&s.peer, [...]int{60, 60, 144}[i%3], nil))
	}
	r.marksman.play = func() { r.marksman.draw(r) }
	return errors.Join(err, r.connect(&r.marksman.peer, 60, nil), r.duel.open(r))
}

// tend keeps everybody alive and armed.
func (r *firingRange) tend(w *sim.World) {
	r.testing = nil
	for e := range w.All() {
		if e.IsCharacter() {
			e.SetHealth(10000)
		}
	}
	if r.server.Tick().Time() == placeTime {
		for _, s := range r.shooters {
			w.Entity(s.session.Player().Handle).Teleport(s.station(r.Characters))
		}
	}
	r.marksman.move(r, w)
	r.duel.tend(r, w)
}

// rewound is told by the server what it is about to test a shot against.
func (r *firingRange) rewound(body shared.Handle, seen *shared.Moment) {
	r.testing = nil
	if body == r.marksman.session.Player().Handle {
		r.marksman.keep(seen)
		return
	}
	s := r.shooterOf(body)
	if s == nil {
		return
	}
	if s.tally == &r.capsules {
		for i := range seen.States {
			seen.States[i].Level = capsulesAlone
		}
	}
	if n := int(seen.Number); n > 0 && n <= len(s.numbered) {
		r.testing = s.numbered[n-1]
		r.testing.fired++
	}
}

// hurt is told of the damage that the server deals.
func (r *firingRange) hurt(victim *sim.Entity, d sim.Damage) {
	if !d.Attacker.IsPlayer() || d.Part == anim.PartNone {
		return
	}
	switch s := r.shooterOf(d.Attacker.Handle()); {
	case s == nil:
	case r.testing != nil && r.testing.shooter == s && r.testing.dealt == wound{}:
		r.testing.dealt = wound{victim.Handle(), d.Part}
	default:
		s.tally.shots++ // nobody aimed that
	}
}

func (r *firingRange) shooterOf(body shared.Handle) *shooter {
	for _, s := range r.shooters {
		if s.session.Player().Handle == body {
			return s
		}
	}
	return nil
}
