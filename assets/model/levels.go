package model

import "footfall/anim"

func makeLevels(meshes []Mesh, _ []anim.Matrix) []Level {
	full := Level{Meshes: meshes}
	for _, m := range meshes {
		full.Triangles += len(m.Indices) / 3
	}
	return []Level{full}
}
