package mason

// Tiled repeats a texture every so many units each way. A large scale suits what is seen from afar, and makes fewer faces.
func Tiled(texture string, size float64) Finish {
	return func(s Side) Paint {
		across, down := axes(s.Normal)
		return Paint{Texture: texture, Across: across.Mul(size), Down: down.Mul(size)}
	}
}

// Hung runs a texture straight down from one height to another, on sides that may lean, and repeats it sideways at the same scale.
func Hung(texture string, top, bottom float64) Finish {
	return func(s Side) Paint {
		across, _ := axes(s.Normal)
		return Paint{texture, Vec{0, 0, top}, across.Mul(top - bottom), Vec{0, 0, bottom - top}}
	}
}
