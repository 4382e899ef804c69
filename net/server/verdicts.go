package server

import (
	"fmt"
	"time"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// verdict is why a shot did not go as its client told it, in words for people.
type verdict string

const (
	asAimed     verdict = ""
	overCap     verdict = "was moved: its picture was older than sv_maxrewind"
	unexplained verdict = "was moved: its picture was older than the link explains"
	farEye      verdict = "was moved: it left from too far from where the server had the player"
	wideAim     verdict = "was moved: it was aimed too far from the view"
	strayTarget verdict = "was moved: its target was drawn too far from where the server had it"
	warped      verdict = "passed through somebody who has since teleported"
	tooLate     verdict = "did not count: it came later than sv_maxrewind"
	unloaded    verdict = "did not count: the server had the weapon empty"
)

// verdictInterval is the least time between reports of one client's shots.
const verdictInterval = 5 * time.Second

// verdicts counts the shots of a client that were moved or did not count.
type verdicts struct {
	count int
	// quietUntil is when another may be reported.
	quietUntil wire.Tick
}

// report tells the player and the host that a shot or a spell did not go as it was aimed.
func (s *Server) report(c *client, what string, why verdict) {
	if why == asAimed {
		return
	}
	v := &c.verdicts
	v.count++
	if s.tick < v.quietUntil {
		return
	}
	v.quietUntil = s.tick + wire.TickAt(verdictInterval)
	text := fmt.Sprintf("%s %s (%d so far)", what, why, v.count)
	c.send(wire.Message{Notice: &wire.Notice{Kind: shared.NoticeLine, Text: "Your " + text}})
	s.tellHost(c.player.Name + "'s " + text)
}

// showRewound shows what a shot is about to be tested against, to those who asked.
func (s *Server) showRewound(c *client, seen *shared.Moment, attack defs.Attack) {
	if s.config.Rewound != nil {
		s.config.Rewound(c.view.body, seen)
	}
	if c.player.Hitboxes {
		stage := s.level.world.Stage()
		hits := seen.AppendHits(nil, stage, &attack, c.view.body)
		c.send(wire.Message{Rewound: new(wire.NewSketch(stage, seen.States, hits, &s.scratch.pose))})
	}
}
