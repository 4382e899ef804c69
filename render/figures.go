package render

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

// poser turns actors into meshes, on one goroutine.
type poser struct {
	r       *Renderer
	skinner skin.Skinner
	pose    anim.Pose
	bones   []skin.Bone
	stage   skin.Stage
	glow    glow
	// veil is the fog before the present actor.
	veil uint32
	// skinning is this frame's share of Stats.SkinTime.
	skinning time.Duration
}

// reserve makes room for a model now, rather than in whichever later frame first
// gives it to this poser.
func (p *poser) reserve(o *preparedModel) {
	p.bones = slices.Grow(p.bones[:0], 1)
	if o.Rig != nil {
		o.Rig.Pose(anim.State{}, &p.pose)
		p.pose.Bounds()
		p.bones = slices.Grow(p.bones, o.Rig.Bones())
	}
}

// draw fills the actor's meshes, unless its pose turns out to be hidden.
func (p *poser) draw(a *actor) {
	r, units, turned := p.r, p.r.unitsPerMetre(), turn(a.Angles)
	placement := r.view.placement(a.Origin, &turned, units)
	// hand is the one bone of a prop, whether it is held or not.
	centre, hand := a.Origin, [1]anim.Matrix{a.propBone()}
	bones := hand[:]
	if rig := a.Model.Rig; rig == nil {
		centre[2] += units / 8 // a prop's origin may lie in the floor
	} else {
		rig.Pose(a.State, &p.pose)
		hand[0], bones = p.pose.Hand(), p.pose.Skin()
		a.hidden = !r.retaining && a.View == InWorld && p.outOfSight(a, &turned, &hand[0])
		if a.hidden {
			return
		}
		centre[2] += units * anim.Height / 2
	}
	p.stage = skin.Stage{Focal: r.view.focal, Width: r.view.width, Height: r.view.height, Near: nearPlane, Nearness: 1}
	p.veil = r.veilOver(a.Origin, centre)
	if a.View == InHand {
		p.veil = 0
		// The eye is never in a wall, though what is held may be.
		p.stage.Near, p.stage.Nearness, centre = handPlane, handNearness, r.view.eye
	}
	p.glow = r.glowAt(centre)
	p.drawPart(a, &a.parts[0], &placement, bones)
	if a.parts[1].preparedModel != nil {
		p.drawPart(a, &a.parts[1], &placement, hand[:])
	}
}

// outOfSight reports whether the present pose is off the screen or behind walls.
func (p *poser) outOfSight(a *actor, turned *axes, hand *anim.Matrix) bool {
	// Most figures show their middle, which is far quicker to test than their bounds.
	units := p.r.unitsPerMetre()
	if middle := a.Origin.Add(turned.compose(mgl32.Vec3{0, 0, units * anim.Height / 2})); p.r.mayShow(around(middle, units/8)) {
		return false
	}
	low, high := p.pose.Bounds()
	if held := a.parts[1].preparedModel; held != nil {
		reach := around(hand.Point(mgl32.Vec3{}), held.Radius)
		for i := range low {
			low[i], high[i] = min(low[i], reach.Min[i]), max(high[i], reach.Max[i])
		}
	}
	return !p.r.mayShow(placeBox(bsp.Box{Min: low.Mul(units), Max: high.Mul(units)}, a.Origin, turned))
}

// drawPart skins one of the actor's models, as far as that is not left to the card.
func (p *poser) drawPart(a *actor, part *part, placement *anim.Matrix, bones []anim.Matrix) {
	if p.r.retaining {
		p.record(a, part, placement, bones)
	}
	if len(part.meshes) == 0 {
		return
	}
	p.bones = appendBones(p.bones[:0], placement, bones)
	for i, mesh := range part.detail.meshes {
		if mesh.Empty() || p.r.retaining && !part.Meshes[i].Material.Blended {
			continue
		}
		out, material := &part.meshes[i], &part.Meshes[i].Material
		out.Character, out.Texture, out.Twins = part.Rig != nil, part.textures[i], mesh.Twins
		scale, light := mgl32.Vec3{1, 1, 1}, p.glow
		p.setFog(out.Texture == nil)
		if material.Tinted || a.Dyed {
			scale = tintOf(a.Tint)
		}
		if out.Texture != nil {
			scale = scale.Mul(frame.NeutralLight / 255.0)
			out.Masked, out.Smooth, out.Level = material.Masked, p.r.smooth && !material.Pixelated, part.mipLevel(i, a.pixels)
			if a.clipped() {
				out.UVs = append(out.UVs, mesh.UVs...)
			} else {
				out.UVs = mesh.UVs
			}
		}
		if material.Unlit {
			light = glow{ambient: mgl32.Vec3{1, 1, 1}.Mul(a.embers())}
		}
		light.shine(&p.stage, scale)
		start := time.Now()
		points, whole := p.skinner.Project(out.Points, mesh, p.bones, &p.stage)
		out.Points, p.skinning = points, p.skinning+time.Since(start)
		room := out.Triangles
		p.skinner.Cull(out, mesh, &p.stage)
		if a.clipped() && !whole {
			out.Triangles = append(room, out.Triangles...)
			skin.Clip(out, mesh, p.bones, &p.stage)
		}
		veilMesh(out, p.veil)
	}
}

// embers returns the brightness of an actor's unlit materials. Where only some are unlit they
// are its lamps and fires, which go out as it dies.
func (a *actor) embers() float32 {
	lit := func(m model.Mesh) bool { return !m.Material.Unlit }
	// The viewer plays any clip as RoleDeath, but names no Death.
	if a.State.Action != anim.RoleDeath || a.State.Death == anim.RoleNone || !slices.ContainsFunc(a.Model.Meshes, lit) {
		return 1
	}
	return 1 - 0.8*clamp(a.State.ActionPhase, 0, 1)
}

// setFog has the stage fog the vertices, or leave that to the back end.
func (p *poser) setFog(atVertices bool) {
	red, green, blue, _ := frame.Unpack(p.r.list.Fog.Colour)
	p.stage.FogDensity, p.stage.FogColour = 0, (mgl32.Vec3{red, green, blue})
	if atVertices {
		p.stage.FogDensity = p.r.list.Fog.Density / frame.FogSteps
	}
}

// placement returns the matrix that takes a figure's metres to the view.
func (v *view) placement(origin mgl32.Vec3, turned *axes, units float32) (m anim.Matrix) {
	at := v.place(origin)
	for row := range v.axes {
		along := turned.measure(v.axes[row]).Mul(units)
		m[4*row], m[4*row+1], m[4*row+2], m[4*row+3] = along[0], along[1], along[2], at[row]
	}
	return m
}
