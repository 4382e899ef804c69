package render

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/render/internal/frame"
)

// Retained is one frame for render/gl, which keeps the map and the models on the card.
// Its contents are that back end's business, and may change from release to release.
type Retained = frame.Retained

// BuildRetained is Build for render/gl. It stops after posing: solid faces and
// figures are only named, and the card skins, clips and hides them.
func (r *Renderer) BuildRetained(s *Scene, width, height int) *Retained {
	f := &r.retained
	*f = Retained{
		List: &r.list, Placements: f.Placements[:0], Faces: f.Faces[:0], Passes: f.Passes[:0],
		Groups: f.Groups[:0], Instances: f.Instances[:0],
	}
	clear(r.retainedStages.first)
	r.retainedStages.paints, r.retaining = r.retainedStages.paints[:0], true
	r.Build(s, width, height)
	r.retaining = false
	r.workers.Rest()
	if r.level != nil {
		f.Map, f.Lightmaps = r.level.Map, r.level.lightmaps.faces
	}
	f.Axes, f.LightExponent = r.view.axes, float32(r.curve.exponent)
	return f
}

// retainPlacement notes where a model of the map is, for the faces that follow.
func (r *Renderer) retainPlacement(m *mover) {
	p := frame.Placement{ToView: r.view.placement(m.Origin, &m.turned, 1), Nearness: 1}
	if m.Model != 0 {
		p.Nearness = behindWorld
	}
	r.retained.Placements = append(r.retained.Placements, p)
}

// retainFace names a solid face of the model that was last placed.
func (r *Renderer) retainFace(index int32, how *finish) {
	f := &r.retained
	f.Faces = append(f.Faces, frame.Face{
		Index: index, Placement: int32(len(f.Placements) - 1), Paint: how.Paint, TwoSided: how.twoSided,
		Shift: scrolled(r.level.Materials[r.level.Faces[index].Material].Scroll, r.scene.Time),
	})
	r.stats.Faces++
}

// scrolled returns how far a texture has moved at some repeats a second.
func scrolled(speed mgl32.Vec2, now time.Duration) mgl32.Vec2 {
	if speed == (mgl32.Vec2{}) {
		return speed
	}
	return mgl32.Vec2{cycle(float64(speed[0]) * now.Seconds()), cycle(float64(speed[1]) * now.Seconds())}
}

// groupKey is what the instances of one draw have in common.
type groupKey struct {
	*detail
	inHand bool
}

// group gives each of the actors' parts a record, beside the others of its detail.
func (c *crowd) group() {
	f := &c.r.retained
	clear(c.groups)
	for i := range c.actors {
		a := &c.actors[i]
		for j := range a.parts {
			if p := &a.parts[j]; p.preparedModel != nil {
				c.enlist(p, a.View == InHand)
			}
		}
	}
	var size int32
	for i := range f.Groups {
		g := &f.Groups[i]
		g.First, size = size, size+g.Count*g.RecordSize()
	}
	f.Instances = frame.Resize(f.Instances, (int(size)+frame.InstanceRow-1)/frame.InstanceRow*frame.InstanceRow)
}

func (c *crowd) enlist(p *part, inHand bool) {
	f, key := &c.r.retained, groupKey{p.detail, inHand}
	number, found := c.groups[key]
	if !found {
		number = int32(len(f.Groups))
		c.groups[key] = number
		f.Groups = append(f.Groups, frame.Group{Parts: p.detail.solid, Bones: int32(p.bones()), InHand: inHand, Smooth: c.r.smooth})
	}
	p.group, p.instance = number, f.Groups[number].Count
	f.Groups[number].Count++
	c.r.stats.Triangles += p.detail.triangles
}

// record fills in the record of one of an actor's parts.
func (p *poser) record(a *actor, part *part, placement *anim.Matrix, bones []anim.Matrix) {
	f := &p.r.retained
	g := &f.Groups[part.group]
	out := f.Instances[g.First+part.instance*g.RecordSize():][:g.RecordSize()]
	putRows(out[frame.RecordPlacement:], placement)
	out[frame.RecordAmbient], out[frame.RecordTint] = p.glow.ambient.Vec4(a.pixels), tintOf(a.Tint).Vec4(0)
	if a.Dyed {
		out[frame.RecordTint][3] = 1
	}
	red, green, blue, hidden := frame.Unpack(p.veil)
	out[frame.RecordVeil] = mgl32.Vec4{red, green, blue, hidden}.Mul(1.0 / 255)
	for i, light := range p.glow.lights {
		out[frame.RecordLights+2*i], out[frame.RecordLights+2*i+1] = light.Towards.Vec4(0), light.Colour.Vec4(0)
	}
	out[frame.RecordLights][3] = a.embers()
	for i := range bones {
		putRows(out[frame.RecordBones+3*i:], &bones[i])
	}
}

func putRows(out [][4]float32, m *anim.Matrix) {
	out[2], out[1], out[0] = [4]float32(m[8:]), [4]float32(m[4:]), [4]float32(m[:])
}
