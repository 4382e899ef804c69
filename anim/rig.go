package anim

// Rig is a model's skeleton, clips and hitboxes. It never changes once built.
type Rig struct{}
