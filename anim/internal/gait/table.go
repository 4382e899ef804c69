package gait

import "footfall/anim/internal/geom"

// Table holds a gait's strides and steps at evenly spaced speeds. Both mix
// linearly, so a foot that holds the ground in two rows holds it between them.
type Table struct {
	// Spacing is the metres a second from row to row. The first is for Spacing.
	Spacing float32
	Rows    []Row
}

// Row is a gait at one speed.
type Row struct {
	Stride float32
	Steps  [Frames]Step
}

func (t *Table) rows(speed float32) (slower, faster *Row, f float32) {
	at := geom.Clamp(speed/t.Spacing-1, 0, float32(len(t.Rows)-1))
	i := int(at)
	return &t.Rows[i], &t.Rows[min(i+1, len(t.Rows)-1)], at - float32(i)
}

// Stride returns the metres that a cycle covers at a speed.
func (t *Table) Stride(speed float32) float32 {
	slower, faster, f := t.rows(speed)
	return slower.Stride + (faster.Stride-slower.Stride)*f
}

// AddStep adds to sum, times weight, the step at a speed and a phase from 0 up to 1.
func (t *Table) AddStep(sum *Step, speed, phase, weight float32) {
	slower, faster, f := t.rows(speed)
	i := int(phase * Frames)
	g := phase*Frames - float32(i)
	sum.add(&slower.Steps[wrap(i)], weight*(1-f)*(1-g))
	sum.add(&slower.Steps[wrap(i+1)], weight*(1-f)*g)
	sum.add(&faster.Steps[wrap(i)], weight*f*(1-g))
	sum.add(&faster.Steps[wrap(i+1)], weight*f*g)
}

func (s *Step) add(other *Step, weight float32) {
	for side, ankle := range other.Ankles {
		s.Ankles[side] = s.Ankles[side].Add(ankle.Mul(weight))
	}
	s.Rise += other.Rise * weight
}
