package session

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAShortLeakFarAwayCanBeSeen(t *testing.T) {
	const away = 5000
	l := &level{leak: []mgl32.Vec3{{away, 0, 0}, {away, 0, 64}}}
	l.showLeak()
	var across float32
	for _, line := range l.scene.Lines {
		if across = max(across, 2*line.From[1]); line.Width < away/200 || !line.OnTop {
			t.Errorf("%+v is too thin, or behind walls", line)
		}
	}
	if across < away/10 {
		t.Errorf("its mark is %v units across", across)
	}
}
