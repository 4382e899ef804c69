package figure

import "footfall/assets/builtin/internal/shape"

func skull() shape.Profile {
	return shape.Profile{
		{Y: 1.515, Z: 0.01, Paint: rubber},
		{Y: 1.52, Z: 0.01, Side: 0.078, Front: 0.108, Back: 0.088, Paint: ivory},
		{Y: 1.565, Z: 0.01, Side: 0.100, Front: 0.126, Back: 0.116, Paint: jacket},
		{Y: 1.625, Z: 0.005, Side: 0.110, Front: 0.126, Back: 0.128},
		{Y: 1.68, Side: 0.103, Front: 0.120, Back: 0.119},
		{Y: 1.718, Side: 0.078, Front: 0.092, Back: 0.092},
		{Y: 1.739, Side: 0.042, Front: 0.050, Back: 0.050},
		{Y: 1.745},
	}
}

func helmet() shape.Part {
	// The lower rings tilt, to drop the chin and clear the nape.
	jaw := func(at vec) vec { return at.Sub(vec{0, 0.24 * at.Z() * shape.Ease(1.63, 1.5, at.Y()), 0}) }
	shell := skull().Tube(14).Warp(jaw).Smooth(55)
	return shape.Join(shell, visor(), peak(), crest(), earpiece().Pair()).Fix(head)
}

func visor() shape.Part {
	pane := skull().Patch(8,
		shape.Row{From: -62, To: 62, Y: 1.552, Rise: 0.024, Lift: 0.008, Ridge: 0.003},
		shape.Row{From: -74, To: 74, Y: 1.60, Rise: 0.005, Lift: 0.008, Ridge: 0.005},
		shape.Row{From: -76, To: 76, Y: 1.642, Lift: 0.008, Ridge: 0.005},
		shape.Row{From: -74, To: 74, Y: 1.668, Lift: 0.006, Ridge: 0.002},
	).Plate(0.012, rubber, glass, glass, glassSheen)
	eye := skull().Patch(2,
		shape.Row{From: 12, To: 33, Y: 1.598, Rise: 0.003, Lift: 0.015},
		shape.Row{From: 10, To: 38, Y: 1.617, Lift: 0.015},
		shape.Row{From: 14, To: 38, Y: 1.632, Rise: -0.002, Lift: 0.015},
	).Sheet(lamp).Smooth(60)
	return shape.Join(pane, eye.Pair())
}

// peak juts over the visor, so that even the outline shows where the head looks.
func peak() shape.Part {
	grid := skull().Patch(8,
		shape.Row{From: -84, To: 84, Y: 1.668, Rise: -0.008, Lift: 0.004},
		shape.Row{From: -82, To: 82, Y: 1.662, Rise: -0.002, Lift: 0.012, Ridge: 0.036},
		shape.Row{From: -84, To: 84, Y: 1.702, Rise: -0.024, Lift: 0.002},
	)
	return grid.Sheet(ivoryShade, ivory).Smooth(50)
}

// crest is a raised stripe from brow to nape.
func crest() shape.Part {
	var grid shape.Grid
	for _, p := range [][2]float64{
		{0.112, 1.700}, {0.094, 1.724}, {0.051, 1.744}, {0, 1.75}, {-0.051, 1.744}, {-0.095, 1.723}, {-0.124, 1.682}, {-0.129, 1.625},
	} {
		grid = append(grid, []vec{{-0.019, p[1], p[0]}, {0.019, p[1], p[0]}})
	}
	return grid.Plate(0.012, ivoryShade, ivory)
}

func earpiece() shape.Part {
	return shape.Profile{
		{Y: -0.015, Side: 0.047, Paint: ivory},
		{Y: 0.014, Side: 0.038},
		{Y: 0.016, Side: 0.024, Paint: slateShade},
		{Y: 0.018},
	}.Tube(8).Smooth(50).Turn(0, 0, -96).Move(0.106, 1.605, -0.012)
}
