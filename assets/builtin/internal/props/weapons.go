package props

import "footfall/assets/builtin/internal/shape"

// boreY is how far above the grip a gun's barrel runs, in metres. Every weapon
// also has something for the left hand 0.25 m ahead of the grip.
const boreY = 0.09

// grip is the pistol grip and trigger guard that all weapons share.
func grip(paint shape.Paint) shape.Part {
	handle := shape.Outline{{-0.044, -0.065}, {0.004, -0.07}, {0.032, 0.05}, {-0.022, 0.05}}.Slab(0.034, 0.007, paint)
	guard := shape.Outline{{0.015, 0}, {0.07, 0}, {0.088, 0.05}, {0.078, 0.05}, {0.063, 0.008}, {0.015, 0.008}}.Slab(0.012, 0, iron)
	return shape.Join(handle, guard)
}

func rifle() shape.Part {
	receiver := shape.Outline{{-0.08, 0.045}, {0.17, 0.04}, {0.17, 0.122}, {-0.04, 0.122}, {-0.08, 0.098}}.Slab(0.05, 0.009, gunmetal)
	shroud := shape.Outline{{0.15, 0.034}, {0.34, 0.042}, {0.42, 0.072}, {0.42, 0.112}, {0.38, 0.127}, {0.11, 0.127}}.Slab(0.062, 0.013, ivory)
	stock := shape.Outline{{-0.225, -0.005}, {-0.19, -0.005}, {-0.15, 0.05}, {-0.075, 0.058}, {-0.075, 0.098}, {-0.225, 0.104}}.Slab(0.04, 0.009, ivory)
	magazine := shape.Outline{{0.118, -0.075}, {0.172, -0.058}, {0.148, 0.045}, {0.092, 0.045}}.Slab(0.032, 0.006, blue)
	barrel := steps{{0.41, 0.012, iron}, {0.51, 0.012, gunmetal}, {0.515, 0.019, 0}, {0.57, 0.017, bore}, {0.56, 0, 0}}.forwards(8)
	hood := shape.Outline{{-0.005, 0.12}, {0.05, 0.12}, {0.042, 0.162}, {0.015, 0.162}}.Slab(0.005, 0, iron).Move(0.016, 0, 0).Pair()
	return shape.Join(
		grip(rubber), receiver, shroud, stock, magazine, barrel.Move(0, boreY, 0), hood,
		shape.Box(0.037, 0.004, 0.027, 0, iron).Move(0, 0.164, 0.0285),
		shape.Box(0.02, 0.008, 0.33, 0, blue).Move(0, 0.128, 0.19),
		shape.Box(0.005, 0.022, 0.014, 0, iron).Move(0, 0.14, 0.345),
		shape.Panel(0.005, 0.006, coldLight).Turn(0, 180, 0).Move(0, 0.148, 0.337),
		shape.Box(0.042, 0.11, 0.014, 0, rubber).Move(0, 0.05, -0.231),
		flanks(0.0256, 0.092, 0.04, 0.11, 0.009, coldLight),
		flanks(0.0256, 0.07, 0.02, 0.07, 0.014, iron),
		flanks(0.0316, 0.09, 0.225, 0.036, 0.016, iron),
		flanks(0.0316, 0.09, 0.275, 0.036, 0.016, iron),
		flanks(0.0316, 0.09, 0.325, 0.036, 0.016, iron),
	)
}

func shotgun() shape.Part {
	receiver := shape.Outline{{-0.06, 0.042}, {0.15, 0.038}, {0.15, 0.122}, {0, 0.122}, {-0.06, 0.092}}.Slab(0.072, 0.013, steel)
	stock := shape.Outline{{-0.23, -0.02}, {-0.19, -0.015}, {-0.11, 0.04}, {-0.05, 0.046}, {-0.05, 0.09}, {-0.23, 0.094}}.Slab(0.044, 0.011, wood)
	pump := shape.Outline{{0.19, 0.026}, {0.35, 0.03}, {0.38, 0.056}, {0.38, 0.086}, {0.175, 0.086}}.Slab(0.084, 0.016, wood)
	barrel := steps{{0.14, 0.019, iron}, {0.52, 0.019, steel}, {0.522, 0.022, 0}, {0.55, 0.022, bore}, {0.53, 0, 0}}.forwards(8)
	spare := steps{{-0.026, 0.009, red}, {0.012, 0.009, brass}, {0.024, 0.010, 0}, {0.024, 0, 0}}.lathe(5)
	return shape.Join(
		grip(wood), receiver, stock, pump, barrel.Move(0.019, boreY+0.008, 0).Pair(),
		spare.Move(0.042, 0.078, 0.04), spare.Move(0.042, 0.078, 0.065), spare.Move(0.042, 0.078, 0.09),
		shape.Box(0.012, 0.012, 0.52, 0, gunmetal).Move(0, 0.12, 0.27),
		shape.Box(0.006, 0.009, 0.008, 0, warmLight).Move(0, 0.13, 0.52),
		shape.Box(0.03, 0.026, 0.33, 0, iron).Move(0, 0.064, 0.31),
		shape.Box(0.046, 0.116, 0.016, 0, rubber).Move(0, 0.037, -0.237),
		flanks(0.0426, 0.057, 0.27, 0.13, 0.008, rubber),
	)
}

func grenadeLauncher() shape.Part {
	frame := shape.Outline{{-0.07, 0.042}, {0.085, 0.03}, {0.085, 0.148}, {0.02, 0.148}, {-0.07, 0.10}}.Slab(0.056, 0.011, olive)
	stock := shape.Outline{{-0.22, 0}, {-0.195, 0}, {-0.17, 0.06}, {-0.065, 0.06}, {-0.065, 0.096}, {-0.22, 0.096}}.Slab(0.036, 0.008, iron)
	// The drum is six chambers, whose rounds show from behind.
	chamber := steps{{0.08, 0, brass}, {0.085, 0.026, gunmetal}, {0.195, 0.026, 0}, {0.195, 0, 0}}.lathe(6).Move(0, 0, 0.046)
	barrel := steps{
		{0.19, 0.036, olive}, {0.37, 0.036, yellow}, {0.39, 0.036, iron}, {0.395, 0.044, 0},
		{0.45, 0.044, steel}, {0.45, 0.032, bore}, {0.40, 0, 0},
	}.forwards(8)
	foreEnd := shape.Outline{{0.21, 0.025}, {0.31, 0.035}, {0.35, 0.10}, {0.195, 0.10}}.Slab(0.05, 0.01, rubber)
	return shape.Join(
		grip(rubber), frame, stock, foreEnd,
		chamber.Around(6).Turn(90, 0, 0).Move(0, 0.074, 0), barrel.Move(0, 0.118, 0),
		shape.Box(0.024, 0.012, 0.26, 0, iron).Move(0, 0.153, 0.16),
		shape.Box(0.005, 0.034, 0.01, 0, iron).Move(0.0095, 0.174, 0.06).Pair(),
		shape.Box(0.005, 0.018, 0.008, 0, greenLight).Move(0, 0.167, 0.28),
		flanks(0.0286, 0.09, 0.02, 0.06, 0.01, greenLight),
	)
}

// rocketLauncher is so wide that its tube sits higher than a barrel.
func rocketLauncher() shape.Part {
	tube := steps{
		{-0.22, 0, bore}, {-0.30, 0.05, steel}, {-0.30, 0.062, iron}, {-0.22, 0.048, ivory}, {-0.02, 0.052, yellow},
		{0.03, 0.052, ivory}, {0.30, 0.052, iron}, {0.31, 0.066, yellow}, {0.45, 0.07, iron}, {0.50, 0.078, steel},
		{0.50, 0.058, bore}, {0.43, 0.04, red}, {0.49, 0, 0},
	}.forwards(12)
	keel := shape.Outline{{-0.04, 0.044}, {0.18, 0.044}, {0.20, 0.02}, {0.31, 0.02}, {0.35, 0.11}, {-0.09, 0.11}}.Slab(0.046, 0.009, gunmetal)
	const tubeY = 0.145
	return shape.Join(
		grip(rubber), keel, tube.Move(0, tubeY, 0),
		shape.Box(0.044, 0.044, 0.10, 0.007, iron).Move(0.058, tubeY+0.044, 0.17),
		shape.Panel(0.026, 0.024, warmLight).Turn(0, 180, 0).Move(0.058, tubeY+0.044, 0.119),
		shape.Panel(0.026, 0.024, coldLight).Move(0.058, tubeY+0.044, 0.221),
		shape.Box(0.018, 0.014, 0.26, 0, gunmetal).Move(0, tubeY+0.054, 0.175),
	)
}

func grenade() shape.Part {
	return steps{
		{-0.08, 0, brass}, {-0.08, 0.04, 0}, {-0.05, 0.05, olive}, {-0.01, 0.056, ember}, {0.012, 0.056, olive}, {0.06, 0.04, 0}, {0.085, 0, 0},
	}.forwards(8)
}

// missile is a rocket standing on its tail, 0.5 m tall, with the given exhaust.
func missile(exhaust shape.Paint) shape.Part {
	fin := shape.Outline{{0.03, 0.04}, {0.10, 0}, {0.10, 0.08}, {0.04, 0.17}}.Slab(0.008, 0, yellow)
	return shape.Join(fin.Around(4).Turn(0, 45, 0), steps{
		{0.01, 0, exhaust}, {0.02, 0.036, iron}, {0.07, 0.046, ivory}, {0.32, 0.046, red}, {0.34, 0.056, 0}, {0.42, 0.044, 0}, {0.5, 0, 0},
	}.lathe(8))
}

func rocket() shape.Part { return missile(warmLight).Move(0, -0.25, 0).Turn(90, 0, 0) }

func spike() shape.Part {
	return steps{{-0.13, 0, warmLight}, {-0.06, 0.022, steel}, {0.13, 0, 0}}.forwards(4)
}

// gib is a torn lump of suit and armour.
func gib() shape.Part {
	lump := shape.Profile{
		{Y: -0.09, Paint: 0x7c1f1f},
		{Y: -0.05, X: 0.01, Side: 0.07, Front: 0.04, Back: 0.06, Paint: 0xa63430},
		{Y: 0.02, X: -0.015, Side: 0.08, Front: 0.07, Back: 0.04, Paint: iron},
		{Y: 0.07, X: 0.01, Z: 0.015, Side: 0.04},
		{Y: 0.08},
	}.Tube(5)
	shard := shape.Outline{{-0.07, -0.03}, {0.02, -0.06}, {0.01, -0.01}, {0.08, 0.02}, {-0.03, 0.07}}.Slab(0.016, 0, ivory)
	return shape.Join(lump, shard.Turn(20, 15, 28).Move(0.055, 0.025, 0))
}
