package blit

import (
	"bytes"
	"errors"
	"image"
	"os"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"footfall/assets/assettest"
)

func TestPicturesReachOurWindow(t *testing.T) {
	t.Setenv("DISPLAY", assettest.Display(t, 64, 64))
	conn, err := xgb.NewConn()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	screen := xproto.Setup(conn).DefaultScreen(conn)
	window, _ := xproto.NewWindowId(conn)
	pidName, _ := xproto.InternAtom(conn, false, 11, "_NET_WM_PID").Reply()
	pid := make([]byte, 4)
	xgb.Put32(pid, uint32(os.Getpid()))
	xproto.CreateWindow(conn, screen.RootDepth, window, screen.Root, 0, 0, 32, 32, 0, xproto.WindowClassInputOutput, screen.RootVisual, 0, nil)
	xproto.ChangeProperty(conn, xproto.PropModeReplace, window, pidName.Atom, xproto.AtomCardinal, 32, 1, pid)
	xproto.ChangeProperty(conn, xproto.PropModeReplace, window, xproto.AtomWmClass, xproto.AtomString, 8, 4, []byte("Ours"))
	if err := xproto.MapWindowChecked(conn, window).Check(); err != nil {
		t.Fatal(err)
	}

	if _, err := Open("Theirs"); !errors.Is(err, ErrUnavailable) {
		t.Errorf("another class gave %v", err)
	}
	s, err := Open("Ours")
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for size := range uint8(5) {
		picture, err := s.Next(image.Pt(int(size)/3+7, 5))
		if err != nil {
			t.Fatal(err)
		}
		copy(picture.Pix[picture.PixOffset(6, 4):], []byte{30, 20, size, 255})
		if err := s.Show(); err != nil {
			t.Fatal(err)
		}
		shown, err := xproto.GetImage(s.conn, xproto.ImageFormatZPixmap, s.window, 6, 4, 1, 1, 0xffffff).Reply()
		if err != nil || !bytes.HasPrefix(shown.Data, []byte{30, 20, size}) {
			t.Fatalf("frame %d shows %+v: %v", size, shown, err)
		}
	}
}
