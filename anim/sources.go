package anim

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/humanoid"
	"footfall/anim/internal/survey"
	"footfall/anim/internal/words"
	"footfall/anim/skeleton"
)

// ClipFile is clips that were saved apart from a figure, on any skeleton.
type ClipFile struct {
	*skeleton.Figure
	// Preferred clips take roles ahead of the figure's own, and others after them.
	Preferred bool
}

// candidate is a clip that may be given a role.
type candidate struct {
	// clip is nil for one that fits neither the figure nor the standard skeleton.
	clip *skeleton.Clip
	// lender is the skeleton that it was made for, or nil for the figure's own.
	lender *humanoid.Skeleton
	// rank orders candidates that suit a role equally, least first.
	rank  int
	words []string
	// traits is nil for a clip that was not measured.
	traits *survey.Traits
}

// source is a clip as the figure performs it.
type source struct {
	seconds float32
	// at returns the nodes' matrices at a phase from 0 to 1. They last until any source is next asked.
	at func(phase float32) []mgl64.Mat4
}

// gatherClips lists the figure's clips and then those of its files, and maps the
// figure. It takes for the figure's own the clips that were made on its skeleton.
func (b *builder) gatherClips() {
	figure := *b.figure
	figure.Clips, b.figure = slices.Clone(figure.Clips), &figure
	b.humanoid = humanoid.Find(b.figure, b.settings.Facing)
	b.addCandidates(figure.Clips, nil, 0)
	for n, file := range b.settings.Files {
		rank := 1
		if file.Preferred {
			rank = -1 - n
		}
		clips, exact := figure.Adopt(file.Figure)
		if !exact && b.humanoid.Upright {
			if lender := b.findLender(file.Figure, clips != nil); lender.Upright {
				b.addCandidates(file.Clips, lender, rank)
				continue
			}
		}
		if clips != nil {
			figure.Clips = append(figure.Clips, clips...)
			b.addCandidates(clips, nil, rank)
			continue
		}
		for _, c := range file.Clips {
			b.candidates, b.infos = append(b.candidates, candidate{}), append(b.infos, ClipInfo{Name: c.Name, Foreign: true})
		}
	}
	if len(b.settings.Files) > 0 {
		b.humanoid = humanoid.Find(b.figure, b.settings.Facing) // they may stand it elsewhere
	}
}

// findLender maps a file's skeleton. A file without a skin may rest in a frame of its
// clip, and then the figure's own rest pose is a better guide, if they are kin.
func (b *builder) findLender(f *skeleton.Figure, kin bool) *humanoid.Skeleton {
	lender := humanoid.Find(f, nil)
	if kin && lender.Awry() > 0.1 {
		if other := humanoid.Find(f.RestingLike(b.figure), nil); other.Awry() < lender.Awry() {
			return other
		}
	}
	return lender
}

func (b *builder) addCandidates(clips []skeleton.Clip, lender *humanoid.Skeleton, rank int) {
	for i := range clips {
		c := &clips[i]
		b.candidates = append(b.candidates, candidate{clip: c, lender: lender, rank: rank, words: words.Split(c.Name)})
		b.infos = append(b.infos, ClipInfo{Name: c.Name, Duration: time.Duration(min(c.End-c.Start, 1e6) * float64(time.Second))})
	}
}

// measureClips surveys as many as can be afforded, those whose names suggest a role first.
func (b *builder) measureClips() {
	const budget = 1 << 16 // nodes and channels, summed over clips: 256 clips of 64 joints
	spent := 0
	for _, named := range []bool{true, false} {
		for i := range b.candidates {
			c, on := &b.candidates[i], b.humanoid
			if c.lender != nil {
				on = c.lender
			}
			if c.clip == nil || !on.Upright || suggestsRole(c.words) != named || spent > budget {
				continue
			}
			spent += on.Nodes() + len(c.clip.Channels)
			c.traits = new(survey.Measure(on, c.clip))
		}
	}
}

// checkFacing turns round a figure whose shape left front and back in doubt, if
// its plain gaits then all go backwards.
func (b *builder) checkFacing() {
	if b.humanoid.Sure || b.settings.Facing != nil {
		return
	}
	votes := 0
	for _, c := range b.candidates {
		if c.lender != nil || c.traits == nil || !c.traits.Treads || !c.traits.Loops || words.Any(c.words, backWords) {
			continue
		}
		switch wayOf(c.traits.Heading) {
		case ahead:
			votes++
		case behind:
			votes--
		default:
		}
	}
	if votes < 0 {
		b.humanoid = humanoid.Find(b.figure, new(b.humanoid.NeutralFacing()+180))
		b.measureClips()
	}
}

// findSources gives each role its clip or, failing that, the lender's.
func (b *builder) findSources() {
	for role, i := range b.cast {
		if i >= 0 {
			b.sources[role] = b.perform(&b.candidates[i], Role(role))
		}
	}
	fire := b.cast[RoleFire]
	b.shoots = fire >= 0 && words.Any(b.candidates[fire].words, shootWords)
	if b.sources[RoleAim] == nil && b.shoots {
		b.sources[RoleAim] = b.sources[RoleFire]
	}
	b.splitBlow()
	if b.settings.Lender != nil && b.humanoid.Upright && slices.ContainsFunc(lent(), func(r Role) bool { return b.sources[r] == nil }) {
		b.borrow(b.settings.Lender)
	}
}

// lent returns the roles that a humanoid may borrow.
func lent() (roles []Role) {
	for role := range Roles {
		if role <= RoleDeath || role.isDeath() || role == RoleWindUpBlow || role == RoleBlow {
			roles = append(roles, role)
		}
	}
	return roles
}

func (b *builder) borrow(from *skeleton.Figure) {
	lender := humanoid.Find(from, nil)
	ownAim, roles := b.sources[RoleAim] != nil, lent()
	for i := range from.Clips {
		for _, role := range roles {
			// A shot must start from the aim that it is laid over.
			if !lender.Upright || from.Clips[i].Name != role.String() || b.sources[role] != nil || role == RoleFire && ownAim {
				continue
			}
			b.borrowed[role] = true
			b.sources[role] = b.perform(&candidate{clip: &from.Clips[i], lender: lender}, role)
		}
	}
	b.shoots = b.shoots || b.borrowed[RoleFire]
}

// perform returns a clip as the figure does it in a role.
func (b *builder) perform(c *candidate, role Role) *source {
	clip, lender := c.clip, c.lender
	s := &source{seconds: float32(min(clip.End-clip.Start, 1e6))}
	if lender == nil {
		s.at = func(phase float32) []mgl64.Mat4 { return b.sampler.Worlds(b.figure, clip, float64(phase)) }
		return s
	}
	manner := humanoid.Manner{Grip: 0.3}
	switch role {
	case RoleAim, RoleFire:
		manner = humanoid.Manner{Holds: role == RoleAim || b.borrowed[role] || words.Any(c.words, shootWords), Grip: 0.9}
	case RoleWindUpBlow, RoleBlow:
		manner.Grip = 0.9
	case RoleRun, RoleSprint:
		manner = humanoid.Manner{Grip: 0.7, Balances: b.borrowed[role]}
	default:
	}
	s.at = func(phase float32) []mgl64.Mat4 { return b.humanoid.Apply(lender.Read(clip, float64(phase)), manner) }
	return s
}
