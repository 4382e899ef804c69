package render

import "fmt"

// Quality is how much work goes into the picture. The front end chooses shadows by it,
// and a window chooses anti-aliasing and anisotropic filtering.
type Quality uint8

// The qualities.
const (
	// AutoQuality is MediumQuality, but that only a graphics card smooths edges.
	AutoQuality Quality = iota
	// LowQuality has round shadows, and square texels unless Options.Smooth is set.
	LowQuality
	MediumQuality
	HighQuality
)

// Qualities lists the qualities' names, in order.
func Qualities() []string { return []string{"auto", "low", "medium", "high"} }

// UnmarshalText sets a quality from its name.
func (q *Quality) UnmarshalText(name []byte) error {
	for i, known := range Qualities() {
		if string(name) == known {
			*q = Quality(i)
			return nil
		}
	}
	return fmt.Errorf("there is no quality %q: choose auto, low, medium or high", name)
}
