package render

import (
	"math"
	"slices"

	"footfall/anim"
	"footfall/assets/model"
	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

// keepModels is about how many frames a model stays prepared without being in a scene.
const keepModels = 4096

// preparedModel is what the renderer has prepared of a model.
type preparedModel struct {
	*model.Model
	levels []detail
	// body is what a character sees of itself. It is made when first needed.
	body *detail
	// textures and texels go with the model's meshes. The second says how many
	// texels there are to a metre.
	textures []*frame.Texture
	texels   []float32
	// used is the frame in which the model was last in the scene.
	used uint64
}

// detail is a level of detail.
type detail struct {
	meshes []*skin.Mesh
	// solid lists those that a card may keep, and blended says that there are others.
	solid   []frame.Part
	blended bool
	// outlines go with the meshes, at the levels that shadows are cast from.
	outlines []*skin.Outline
	// strays is how far, in metres, its surface is from the model's.
	strays    float32
	triangles int
	// level is its place among the model's Levels.
	level uint8
}

// modelCache holds what is prepared of the models in recent scenes.
type modelCache struct {
	byModel map[*model.Model]*preparedModel
	now     uint64
	// made is told of each model once it is prepared.
	made func(*preparedModel)
	// sketching lets a sketch stand in for a large model, and preparing holds those
	// for which one does, while other goroutines work on them.
	sketching bool
	preparing []preparation
}

type preparation struct {
	model *model.Model
	done  chan *preparedModel
}

// tick starts a frame.
func (c *modelCache) tick(sketching bool) {
	c.sketching = sketching
	c.preparing = slices.DeleteFunc(c.preparing, func(p preparation) bool {
		if sketching && len(p.done) == 0 {
			return false
		}
		c.put(p.model, <-p.done)
		return true
	})
	c.now++
	if c.now%keepModels != 0 {
		return
	}
	for m, o := range c.byModel {
		if c.now-o.used > keepModels {
			delete(c.byModel, m)
		}
	}
}

// get returns what is prepared of a model, or nil for no model.
func (c *modelCache) get(m *model.Model) *preparedModel {
	if m == nil {
		return nil
	}
	o := c.byModel[m]
	switch {
	case o != nil:
	case c.sketching && !quick(m):
		done := make(chan *preparedModel, 1)
		go func() { done <- prepareModel(m) }()
		c.preparing = append(c.preparing, preparation{m, done})
		o = c.put(m, newSketch(m))
	default:
		o = c.put(m, prepareModel(m))
	}
	o.used = c.now
	return o
}

func (c *modelCache) put(m *model.Model, o *preparedModel) *preparedModel {
	c.byModel[m], o.used = o, c.now
	c.made(o)
	return o
}

func prepareModel(m *model.Model) *preparedModel {
	o := &preparedModel{Model: m, textures: make([]*frame.Texture, len(m.Meshes)), texels: make([]float32, len(m.Meshes))}
	full := o.skinMeshes(m.Meshes)
	made, bones := map[textureKey]*frame.Texture{}, o.restingBones()
	for i := range m.Meshes {
		key := textureKeyOf(&m.Meshes[i].Material)
		if made[key] == nil {
			made[key] = key.texture()
		}
		t := made[key]
		if t == nil {
			continue
		}
		o.textures[i] = t
		o.texels[i] = full[i].Stretch(bones) * float32(math.Sqrt(float64(t.Width[0]*t.Height[0])))
	}
	o.levels = append(o.levels, o.newDetail(m.Meshes, full, 0))
	for i, level := range m.Levels {
		if i > 0 && len(level.Meshes) == len(m.Meshes) {
			o.levels = append(o.levels, o.newDetail(level.Meshes, o.skinMeshes(level.Meshes), level.Error))
			o.levels[len(o.levels)-1].level = uint8(i)
		}
	}
	for i := len(o.levels) - 1; ; i-- {
		level := &o.levels[i]
		for _, mesh := range level.meshes {
			level.outlines = append(level.outlines, skin.NewOutline(mesh))
		}
		if level == o.coarsest(finestTexel) {
			return o
		}
	}
}

// bones returns how many matrices pose the model.
func (o *preparedModel) bones() int {
	if o.Rig == nil {
		return 1
	}
	return o.Rig.Bones()
}

func (o *preparedModel) skinMeshes(from []model.Mesh) (meshes []*skin.Mesh) {
	for i := range from {
		meshes = append(meshes, skin.NewMesh(&from[i], o.bones()))
	}
	return meshes
}

// newDetail needs the model's textures.
func (o *preparedModel) newDetail(from []model.Mesh, meshes []*skin.Mesh, strays float32) detail {
	d := detail{meshes: meshes, strays: strays}
	for i := range from {
		d.triangles += len(from[i].Indices) / 3
		if from[i].Material.Blended {
			d.blended = true
		} else {
			d.solid = append(d.solid, frame.Part{Mesh: &from[i], Texture: o.textures[i], Texels: o.texels[i]})
		}
	}
	return d
}

// restingBones returns bones that take the model to metres.
func (o *preparedModel) restingBones() []skin.Bone {
	still := anim.Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}
	if o.Rig == nil {
		return []skin.Bone{bone(&still, &still)}
	}
	var pose anim.Pose
	o.Rig.Pose(anim.State{}, &pose)
	return appendBones(nil, &still, pose.Skin())
}

// mipLevel returns the level of a mesh's texture for some pixels to the metre.
func (o *preparedModel) mipLevel(mesh int, pixels float32) int32 {
	level := int32(0)
	for size := o.texels[mesh] / pixels; size > math.Sqrt2 && level < frame.Levels-1; size /= 2 {
		level++
	}
	return level
}

// appendBones appends the bone for each skin matrix followed by a placement.
func appendBones(bones []skin.Bone, placement *anim.Matrix, matrices []anim.Matrix) []skin.Bone {
	for i := range matrices {
		bones = append(bones, bone(placement, &matrices[i]))
	}
	return bones
}

// bone returns the bone that applies inner and then outer.
func bone(outer, inner *anim.Matrix) (b skin.Bone) {
	for row := range 3 {
		x, y, z := outer[4*row], outer[4*row+1], outer[4*row+2]
		b[row] = x*inner[0] + y*inner[4] + z*inner[8]
		b[4+row] = x*inner[1] + y*inner[5] + z*inner[9]
		b[8+row] = x*inner[2] + y*inner[6] + z*inner[10]
		b[12+row] = x*inner[3] + y*inner[7] + z*inner[11] + outer[4*row+3]
	}
	return b
}
