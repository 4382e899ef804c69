package gait

// Table holds a gait's strides and steps at rising speeds. Both mix linearly,
// so a foot that holds the ground in two rows holds it between them.
type Table struct {
	// Speeds has the metres a second of each Row.
	Speeds []float32
	Rows   []Row
}

// Row is a gait at one speed.
type Row struct {
	Stride float32
	Steps  [Frames]Step
}

func (t *Table) rows(speed float32) (slower, faster *Row, f float32) {
	i := 0
	for i < len(t.Speeds) && t.Speeds[i] <= speed {
		i++
	}
	if i == 0 || i == len(t.Speeds) {
		end := &t.Rows[max(i-1, 0)]
		return end, end, 0
	}
	return &t.Rows[i-1], &t.Rows[i], (speed - t.Speeds[i-1]) / (t.Speeds[i] - t.Speeds[i-1])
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
		s.Toes[side] = s.Toes[side].Add(other.Toes[side].Mul(weight))
		s.Heels[side] = s.Heels[side].Add(other.Heels[side].Mul(weight))
		s.Yaws[side] += other.Yaws[side] * weight
		s.Spots[side] += other.Spots[side] * weight
		s.Swings[side] += other.Swings[side] * weight
		s.Heights[side] += other.Heights[side] * weight
	}
	s.Rise += other.Rise * weight
}
