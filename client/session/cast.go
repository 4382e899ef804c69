package session

import (
	"fmt"
	"slices"

	"footfall/anim"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/wire"
)

// cast holds the server's characters, which load off the frame loop.
type cast struct {
	library *library.Library
	fetcher *library.Fetcher
	members []member
}

type member struct {
	// asset is empty once the character has left play.
	asset wire.Asset
	job   *library.Job[*model.Model]
	// overtaken is set where asset has changed since job began, if only to change back.
	overtaken bool
	// model is nil until it has loaded, and for good if it fails to.
	model    *model.Model
	reported bool
}

// offer takes the server's list, which never shrinks. What a place held is shown
// until its next has loaded: the picture is a little behind the server, and a
// character that was saved again keeps its place.
func (c *cast) offer(assets []wire.Asset) {
	const mostMembers = 256
	for i, asset := range atMost(assets, mostMembers) {
		if i == len(c.members) {
			c.members = append(c.members, member{})
		}
		if m := &c.members[i]; m.asset != asset {
			m.asset, m.reported, m.overtaken = asset, false, true
			c.seek(m)
		}
	}
}

// seek starts to load a member, unless an older version is still on its way.
func (c *cast) seek(m *member) {
	if m.job == nil && m.asset != (wire.Asset{}) {
		m.job, m.overtaken = c.fetcher.Model(m.asset.Name, m.asset.Hash), false
	}
}

func (c *cast) retry() {
	for i := range c.members {
		if m := &c.members[i]; m.model == nil {
			c.seek(m)
		}
	}
}

func (c *cast) loading() bool {
	return slices.ContainsFunc(c.members, func(m member) bool { return m.job != nil })
}

func (c *cast) poll(fail func(error)) {
	for i := range c.members {
		m := &c.members[i]
		if !m.job.Done() {
			continue
		}
		loaded, err := m.job.Wait()
		m.job = nil
		if m.overtaken {
			c.seek(m)
			continue
		}
		m.model = loaded
		if err != nil && !m.reported {
			m.reported = true
			fail(cleanError{fmt.Errorf("showing a stand-in: %w", err)})
		}
	}
}

// model returns a character, or the stand-in and false.
func (c *cast) model(index uint16) (*model.Model, bool) {
	if int(index) < len(c.members) && c.members[index].model != nil {
		return c.members[index].model, true
	}
	return c.library.StandIn(), false
}

func (c *cast) rig(index uint16) *anim.Rig {
	m, _ := c.model(index)
	return m.Rig
}

// Models lists the server's characters by index. An empty Asset is one that has left play.
func (s *Session) Models() []wire.Asset {
	var assets []wire.Asset
	for _, m := range s.cast.members {
		assets = append(assets, m.asset)
	}
	return assets
}
