package server_test

import (
	"testing"

	"footfall/net/sim"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// arrive is enter for any greeting. The guest has no body if it was refused.
func (r *rig) arrive(hello wire.Hello) *rawGuest {
	g := r.call()
	hello.Version, hello.Schema = wire.Version, wire.LocalSchema()
	g.say(wire.Message{Hello: &hello})
	g.say(wire.Message{Ready: &wire.Ready{}})
	r.run(1)
	if players := r.World().Players(); g.Err() == nil {
		g.body = players[len(players)-1]
	}
	return g
}

func named(name, ticket string) wire.Hello {
	return wire.Hello{Player: wire.Player{Name: name}, Ticket: ticket}
}

// board returns the scoreboard as the guest has been told it.
func (g *rawGuest) board() (s wire.Scores) {
	for _, m := range g.heard {
		if m.Scores != nil {
			s = *m.Scores
		} else if m.Rescore != nil {
			s = s.With(*m.Rescore)
		}
	}
	return s
}

// asked returns a test of whether a vote is open on the guest's screen.
func (g *rawGuest) asked(question string) func() bool {
	return func() bool { return g.board().Vote.Question == question }
}

func TestGameNight(t *testing.T) {
	v := newVenue(t)
	t.Run("goes from warm-up to the vote", v.playsAMatch)
	t.Run("offers the arenas by their titles", v.offersArenas)
	t.Run("keeps team chat to the team", v.keepsTeamChat)
	t.Run("gives a place back to its owner alone", v.keepsPlaces)
	t.Run("gives a place back in a script's mode", v.keepsPlacesInGunGame)
	t.Run("has bots and spectators give way", v.givesWay)
	t.Run("takes a majority to remove somebody", v.votesOut)
}

func (v venue) playsAMatch(t *testing.T) {
	r := v.open(t, "gamemode tdm; fraglimit 1; maprotation courtyard")
	ann, bo := r.enter("Ann"), r.enter("Bo")
	ann.command("ready")
	r.run(second)
	if b := bo.board(); b.Phase != shared.WarmUp || !b.Line(ann.body.Handle().Slot).Ready {
		t.Fatalf("with one ready, the board is %+v", b)
	}
	bo.command("ready")
	r.run(6 * second)
	bo.body.Hurt(sim.Damage{Attacker: ann.body, Amount: 120})
	r.until("the vote", bo.asked("What next?"))
	b := bo.board()
	if b.Result == "" || b.TeamScores != [2]int{1, 0} || b.Vote.Choices[2].Text != "The Courtyard, capture the flag" {
		t.Fatalf("the match ends with %+v", b.Match)
	}
	ann.command("vote", "3")
	ann.command("vote", "3")
	bo.command("vote", "4")
	r.run(2)
	if votes := bo.board().Vote.Choices[2].Votes; votes != 1 {
		t.Errorf("it has %d votes", votes)
	}
	for old := r.Game(); r.Game() == old; {
		r.run(1)
	}
	if rules := r.Game().Rules(); rules.Mode() != shared.CaptureTheFlag || r.Game().Match().Phase != shared.WarmUp {
		t.Errorf("the next game is %+v", rules)
	}
}

func (v venue) offersArenas(t *testing.T) {
	r := v.open(t, "gamemode ctf")
	ann := r.enter("Ann")
	r.Game().EndMatch("It is over.")
	r.until("the vote", ann.asked("What next?"))
	for i, want := range []string{"The Courtyard, capture the flag", "The Kilns, capture the flag", "The Ramparts, capture the flag", "The Courtyard, deathmatch"} {
		if got := ann.board().Vote.Choices[i].Text; got != want {
			t.Errorf("choice %d is %q, not %q", i+1, got, want)
		}
	}
}

func (v venue) keepsTeamChat(t *testing.T) {
	r := v.open(t, "gamemode ctf")
	ann, bo, cy, di := r.enter("Ann"), r.enter("Bo"), r.enter("Cy"), r.arrive(wire.Hello{Spectator: true})
	ann.command("say_team", "左へ")
	di.command("say_team", "they go left")
	r.run(2)
	if len(cy.notices("左へ")) != 1 || len(bo.notices("左へ"))+len(di.notices("左へ"))+len(bo.notices("left")) != 0 || len(di.notices("left")) != 1 {
		t.Errorf("Cy heard %q, Bo %q and the spectator %q", cy.notices(":"), bo.notices(":"), di.notices(":"))
	}
}

func (v venue) keepsPlaces(t *testing.T) {
	r := v.open(t, "gamemode tdm; sv_match off; teambalance 0; maxplayers 3")
	r.enter("Ann")
	bo := r.arrive(named("Bo", "his"))
	r.Game().SetScore(bo.body, 7, 2)
	bo.Close("the cable came out")
	r.run(2)
	want := func(g *rawGuest, name string, frags int) {
		t.Helper()
		if g.body == nil {
			t.Fatal(g.Err())
		}
		if got, _ := r.Game().Score(g.body); got != frags || g.body.PlayerName() != name || frags > 0 && g.body.Team() != shared.Blue {
			t.Errorf("%v has %d frags for team %d, want %s with %d", g.body, got, g.body.Team(), name, frags)
		}
	}
	want(r.arrive(named("Bo", "another")), "Bo", 0)
	want(r.arrive(named("Bob", "his")), "Bob", 7)
	r.run(3 * second) // The server is full, and has not noticed that his link is dead.
	bo = r.arrive(named("Bob", "his"))
	want(bo, "Bob", 7)
	bo.Close("gone to dinner")
	r.run(301 * second)
	want(r.arrive(named("Bob", "his")), "Bob", 0)
}

func (v venue) keepsPlacesInGunGame(t *testing.T) {
	r := v.open(t, "example gungame")
	ann, bo := r.enter("Ann"), r.arrive(named("Bo", "his"))
	kill := func() {
		ann.body.Hurt(sim.Damage{Attacker: bo.body, Amount: 120})
		r.Game().Respawn(ann.body)
	}
	kill()
	kill()
	bo.Close("the cable came out")
	r.run(2)
	bo = r.arrive(named("Bo", "his"))
	kill()
	if frags, _ := r.Game().Score(bo.body); frags != 3 || r.World().Catalogue().Weapons.Name(bo.body.Arms().Weapon) != "shotgun" {
		t.Errorf("he has %d kills and %+v", frags, bo.body.Arms())
	}
}

func (v venue) givesWay(t *testing.T) {
	r := v.open(t, "gamemode ctf; botfill 4; maxplayers 1; maxspectators 1")
	want := func(bots int) {
		t.Helper()
		r.run(second)
		var teams [3]int
		for _, s := range r.Game().Scores() {
			teams[s.Team]++
		}
		if got := (wire.Scores{Players: r.Game().Scores()}).Bots(); got != bots || teams[shared.Red] != 2 || teams[shared.Blue] != 2 {
			t.Errorf("there are %d bots, want %d, and the teams are %v", got, bots, teams)
		}
	}
	want(4)
	ann := r.enter("Ann")
	watcher := r.arrive(wire.Hello{Spectator: true})
	watcher.command("spectate")
	ann.command("team")
	want(3)
	if !watcher.body.Bodiless() || !r.arrive(wire.Hello{Spectator: true}).droppedFor("no room to watch") || !r.arrive(wire.Hello{}).droppedFor("full") {
		t.Error("somebody took a place that was not there")
	}
	ann.Close("bye")
	want(4)
}

func (v venue) votesOut(t *testing.T) {
	r := v.open(t, "")
	ann, bo, cy := r.enter("Ann"), r.enter("Bo"), r.enter("Cy")
	watcher := r.arrive(wire.Hello{Spectator: true})
	bo.command("callvote", "map", "../courtyard")
	r.until("the refusal", func() bool { return bo.told("is not one of this game's maps") })
	ann.command("callvote", "kick", "cy")
	r.run(1)
	watcher.command("vote", "yes")
	r.run(31 * second)
	ann.command("callvote", "kick", "cy")
	r.run(1)
	if cy.Err() != nil || len(cy.notices("vote failed")) != 1 || len(cy.notices("calls a vote")) != 1 {
		t.Fatalf("Cy has %v, after %q", cy.Err(), cy.notices("vote"))
	}
	bo.command("callvote", "kick", "cy")
	r.run(1)
	ann.command("vote", "yes")
	r.run(2)
	if !cy.droppedFor("voted you out") || !r.arrive(named("Cy", "new")).droppedFor("voted you out") {
		t.Errorf("Cy has %v", cy.Err())
	}
}
