package figure

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// soldier is one of the foundry's keepers: a broad hat, a beaked mask, a long coat in its
// variant's colour and a boiler on its back. It has no clips, and borrows them all.
func soldier() character {
	paints := map[shape.Paint]shape.Paint{slate: rubber, slateShade: iron, ivory: bronze, ivoryShade: bronzeDark}
	boots := map[shape.Paint]shape.Paint{ivory: leatherDark, ivoryShade: iron, slateShade: iron, jacket: leather, jacketShade: leather}
	whole := shape.Join(
		recolour(shape.Join(suit(), both(arm)), paints), recolour(both(boot), boots),
		both(coatTail), keepersBelt(), mantle(), boiler(), keepersHead(),
	)
	return character{glb.Model{Name: "soldier", Meshes: whole.Bake(occlusionReach), Joints: courier().skeleton()}, settings{Height: 1.82}}
}

// coatTail is one half of the skirt, open in front.
func coatTail(s side) shape.Part {
	skirt := shape.Profile{
		{Y: 0.3, Side: 0.44, Front: 0.27, Back: 0.37}, {Y: 0.72, Side: 0.285, Front: 0.22, Back: 0.23},
		{Y: 0.9, Side: 0.225, Front: 0.175, Back: 0.17}, {Y: 1.02, Side: 0.165, Front: 0.105, Back: 0.115},
	}
	sheet := skirt.Patch(6,
		shape.Row{From: 36, To: 176, Y: 0.31}, shape.Row{From: 34, To: 177, Y: 0.37},
		shape.Row{From: 22, To: 180, Y: 0.72}, shape.Row{From: 10, To: 180, Y: 0.88}, shape.Row{From: 2, To: 180, Y: 1.01},
	).Sheet(brass, jacket).Smooth(60)
	return lined(sheet, iron).Bind(func(at vec) shape.Skin {
		leg := shape.On(s.joint(thigh)).Mix(shape.On(s.joint(shin)), 0.7*shape.Ease(0.7, 0.35, at.Y()))
		return shape.On(hips).Mix(leg, 0.8*shape.Ease(1.04, 0.8, at.Y()))
	})
}

func keepersBelt() shape.Part {
	band := casting{{0.98, 0.178, 0.122, 0, iron}, {1.05, 0.162, 0.112, 0, 0}, {1.055, 0.13, 0.08, 0, 0}}.round(12)
	return shape.Join(band, hinge(0.045, 0.02).Turn(0, 90, 0).Move(0, 1.015, 0.122)).Fix(hips)
}

// mantle is a short cape with a high collar.
func mantle() shape.Part {
	return casting{
		{1.3, 0.17, 0.1, 0, iron}, {1.27, 0.235, 0.155, 0, brass}, {1.295, 0.235, 0.155, 0, rubber}, {1.42, 0.21, 0.125, 0, 0},
		{1.48, 0.1, 0.09, -0.005, jacket}, {1.58, 0.135, 0.125, -0.02, iron}, {1.5, 0.05, 0, 0, 0},
	}.round(12).Fix(chest)
}

func boiler() shape.Part {
	tank := casting{
		{1.0, 0, 0, 0, bronzeDark}, {1.03, 0.09, 0, 0, brass}, {1.09, 0.125, 0, 0, redHot}, {1.14, 0.125, 0, 0, yellowHot}, {1.2, 0.128, 0, 0, whiteHot},
		{1.26, 0.128, 0, 0, yellowHot}, {1.32, 0.125, 0, 0, brass}, {1.33, 0.135, 0, 0, bronze}, {1.42, 0.11, 0, 0, 0}, {1.47, 0, 0, 0, 0},
	}.round(10)
	cage := shape.Box(0.018, 0.27, 0.018, 0, iron).Move(0, 1.205, 0.13).Around(5)
	return shape.Join(shape.Join(tank, cage).In(shape.Weak), chimney(0.03, 0.3).Turn(-24, 0, -22).Move(0.04, 1.4, -0.03)).Move(0, 0, -0.235).Fix(chest)
}

func keepersHead() shape.Part {
	hood := casting{{1.5, 0.06, 0, 0, iron}, {1.56, 0.095, 0.105, 0, 0}, {1.64, 0.1, 0.11, 0, 0}, {1.7, 0.09, 0.1, 0, 0}}.round(10)
	hat := casting{
		{1.685, 0.09, 0.1, 0, iron}, {1.64, 0.37, 0, 0, brass}, {1.665, 0.36, 0, 0, bronze}, {1.715, 0.125, 0, 0, jacket},
		{1.745, 0.112, 0, 0, bronze}, {1.785, 0.06, 0, 0, brass}, {1.82, 0, 0, 0, 0},
	}.round(14)
	beak := casting{{0, 0.062, 0, 0, ivory}, {0.45, 0.045, 0, -0.008, 0}, {1, 0, 0, 0.012, 0}}.along(vec{0, 1.585, 0.07}, vec{0, 1.52, 0.29}, 6)
	goggle := casting{{0, 0.034, 0, 0, brass}, {0.03, 0.032, 0, 0, 0}, {0.03, 0.023, 0, 0, eyeLight}, {0.036, 0, 0, 0, 0}}.round(7)
	return shape.Join(hood, hat, beak, goggle.Turn(90, 22, 0).Move(0.04, 1.626, 0.088).Pair()).Fix(head)
}
