package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// ownBody returns the model without what the camera is inside.
func (o *preparedModel) ownBody() *detail {
	if o.Rig == nil {
		return &o.levels[0]
	}
	if o.body == nil {
		meshes, rim := make([]model.Mesh, len(o.Meshes)), []model.Vertex(nil)
		for i := range meshes {
			meshes[i], rim = cutAway(&o.Meshes[i], o.Rig, rim)
		}
		if len(rim) > 0 {
			addLid(&meshes[max(slices.IndexFunc(meshes, func(m model.Mesh) bool { return !m.Material.Unlit && !m.Material.Blended && !m.Material.Masked }), 0)], rim)
		}
		body := o.newDetail(meshes, o.skinMeshes(meshes), 0)
		o.body = &body
	}
	return o.body
}

// cutAway returns a mesh without the vertices that mostly follow the upper body.
// It appends both ends of each edge along the cut to rim.
func cutAway(from *model.Mesh, rig *anim.Rig, rim []model.Vertex) (model.Mesh, []model.Vertex) {
	out := model.Mesh{Vertices: slices.Clone(from.Vertices), Material: from.Material}
	// Whatever the lid misses shows the body's inside rather than the floor.
	out.Material.TwoSided = true
	gone := func(i uint32) bool {
		return int(i) >= len(from.Vertices) || int(from.Vertices[i].Bones[0]) >= rig.Bones() || rig.UpperBody(int(from.Vertices[i].Bones[0]))
	}
	for t := range slices.Chunk(from.Indices[:len(from.Indices)/3*3], 3) {
		switch first := slices.IndexFunc(t, gone); {
		case first < 0:
			out.Indices = append(out.Indices, t...)
		case !gone(t[(first+1)%3]) && !gone(t[(first+2)%3]):
			rim = append(rim, from.Vertices[t[(first+1)%3]], from.Vertices[t[(first+2)%3]])
		}
	}
	return out, rim
}

// addLid closes the cut with a dark fan, so that the body does not look hollow.
func addLid(m *model.Mesh, rim []model.Vertex) {
	var centre, up mgl32.Vec3
	for i := range rim {
		centre = centre.Add(rim[i].Position.Mul(1 / float32(len(rim))))
	}
	for edge := range slices.Chunk(rim, 2) {
		up = up.Add(edge[0].Position.Sub(centre).Cross(edge[1].Position.Sub(centre)))
	}
	up = unit(up)
	hub, ahead := rim[0], rim[0].Position.Sub(centre)
	bearing := func(v model.Vertex) float64 {
		out := v.Position.Sub(centre)
		return math.Atan2(float64(ahead.Cross(out).Dot(up)), float64(ahead.Dot(out)))
	}
	slices.SortFunc(rim, func(a, b model.Vertex) int { return cmp.Compare(bearing(a), bearing(b)) })
	hub.Position = centre
	first, count := uint32(len(m.Vertices)), uint32(len(rim))
	for _, v := range append(rim, hub) {
		v.Normal, v.UV, v.Colour = up, hub.UV, color.RGBA{58, 60, 68, 255}
		m.Vertices = append(m.Vertices, v)
	}
	for i := range count {
		m.Indices = append(m.Indices, first+i, first+(i+1)%count, first+count)
	}
}
