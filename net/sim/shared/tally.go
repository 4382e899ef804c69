package shared

import "time"

// MaxObjective is the most characters in a goal, and MaxMessage in an entity's message.
const (
	MaxObjective = 120
	MaxMessage   = 400
)

// Tally is how well some maps were played in co-op.
type Tally struct {
	Maps int           `json:"maps"`
	Time time.Duration `json:"time"`
	// Kills is out of Monsters, and Found out of Secrets.
	Kills    int `json:"kills"`
	Monsters int `json:"monsters"`
	Found    int `json:"found"`
	Secrets  int `json:"secrets"`
	Deaths   int `json:"deaths"`
}

// Add returns the sum of two tallies.
func (t Tally) Add(u Tally) Tally {
	return Tally{t.Maps + u.Maps, t.Time + u.Time, t.Kills + u.Kills, t.Monsters + u.Monsters, t.Found + u.Found, t.Secrets + u.Secrets, t.Deaths + u.Deaths}
}
