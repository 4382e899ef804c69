package window

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

// ErrBackEnd marks an error from inside Ebitengine once the GPU back end has been
// used. A driver sees that one's shaders only when they first draw, and may refuse them.
var ErrBackEnd = errors.New("the graphics driver failed")

// runGame turns into an error the panic that Ebitengine can run into after a driver
// has refused a shader. A panic in a frame is ours, and stays one.
func (w *Window) runGame() (err error) {
	defer func() {
		if w.view.gpu == nil || w.updating {
			return
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return ebiten.RunGameWithOptions(game{w}, runOptions(w.Settings.BackEnd))
}

func noDisplay(cause error) error {
	advice := "update the graphics driver"
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		advice = "run this in a desktop session, with DISPLAY set and OpenGL installed"
	}
	return fmt.Errorf("cannot open a window (%w): %s, or use \"footfall serve\" or \"footfall shot\", which need none", cause, advice)
}
