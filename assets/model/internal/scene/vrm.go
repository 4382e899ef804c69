package scene

import (
	"maps"
	"slices"
)

// readHumanoid reads VRM's table of humanoid bones: a list in 0.x, and an object
// in 1.0 and its animation files. The table's left and right also say which way
// the model faces, which the two versions have opposite.
func (r *reader) readHumanoid() error {
	type entry struct {
		Bone string
		Node *int
	}
	var old struct{ Humanoid struct{ HumanBones []entry } }
	if err := extension(r.doc.Extensions, "VRM", &old); err != nil {
		return err
	}
	table := old.Humanoid.HumanBones
	for _, name := range []string{"VRMC_vrm", "VRMC_vrm_animation"} {
		var vrm struct {
			Humanoid struct{ HumanBones map[string]entry }
		}
		if err := extension(r.doc.Extensions, name, &vrm); err != nil {
			return err
		}
		for _, bone := range slices.Sorted(maps.Keys(vrm.Humanoid.HumanBones)) {
			table = append(table, entry{bone, vrm.Humanoid.HumanBones[bone].Node})
		}
	}
	for _, e := range table {
		// Exporters write -1 for a bone that the model lacks.
		if e.Node != nil && *e.Node >= 0 && *e.Node < len(r.nodes) {
			r.Figure.Nodes[r.nodes[*e.Node]].Standard = shorten(e.Bone)
		}
	}
	return nil
}
