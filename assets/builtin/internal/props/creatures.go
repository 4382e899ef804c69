package props

import (
	"math"

	"footfall/assets/builtin/internal/shape"
)

// scrap is a cog on a broken shaft, from inside an automaton.
func scrap() shape.Part {
	const teeth = 8
	var cog shape.Outline
	for i := range 4 * teeth {
		radius := 0.1 - 0.028*float64(i/2%2)
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / (4 * teeth))
		cog = append(cog, [2]float64{radius * cos, radius * sin})
	}
	shaft := steps{{-0.07, 0, iron}, {-0.07, 0.02, 0}, {0.1, 0.02, ember}, {0.12, 0, 0}}.lathe(5)
	return shape.Join(cog.Slab(0.03, 0, bronze), shaft.Turn(0, 0, 90))
}

// bolt is a white-hot rivet, large enough to be seen coming from the front.
func bolt() shape.Part {
	return steps{{-0.5, 0, ember}, {-0.05, 0.07, warmLight}, {0.08, 0.1, whiteLight}, {0.24, 0, 0}}.forwards(6)
}

// slag is a molten ball in a broken crust.
func slag() shape.Part {
	ball := func(size float64, paint shape.Paint) shape.Part {
		return steps{{-size, 0, paint}, {-0.55 * size, 0.82 * size, 0}, {0.45 * size, 0.88 * size, 0}, {size, 0, 0}}.lathe(5)
	}
	return shape.Join(ball(0.23, ember), ball(0.22, warmLight).Turn(70, 20, 0), ball(0.215, rubber).Turn(25, 50, 105))
}
