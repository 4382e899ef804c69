package blit

import (
	"bytes"
	"errors"
	"image"
	"io"
	"os"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/shm"
	"github.com/jezek/xgb/xproto"
	"golang.org/x/sys/unix"
)

// Screen is a second connection to the X server, for drawing on our own window.
type Screen struct {
	conn    *xgb.Conn
	window  xproto.Drawable
	depth   byte
	context xproto.Gcontext
	// The server copies from one buffer while the other is filled.
	buffers [2]buffer
	// current is the one that Next last gave out.
	current int
}

type buffer struct {
	segment shm.Seg
	picture image.RGBA
	// copying is the request that is reading the picture, if any.
	copying *shm.PutImageCookie
}

// Open finds this process's window of a class. It fails where the display is
// remote, or its pixels are not of the usual layout.
func Open(class string) (*Screen, error) {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a display that needs no password
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	s := &Screen{conn: conn}
	if err := s.open(class); err != nil {
		conn.Close()
		return nil, err
	}
	return s, nil
}

func (s *Screen) open(class string) error {
	setup := xproto.Setup(s.conn)
	screen := setup.DefaultScreen(s.conn)
	const pidName = "_NET_WM_PID"
	pid, err := xproto.InternAtom(s.conn, true, uint16(len(pidName)), pidName).Reply()
	if err := errors.Join(err, shm.Init(s.conn)); err != nil {
		return err
	}
	// Two would mean that a process in another container has our number.
	found := s.find(screen.Root, pid.Atom, class, 4)
	if len(found) != 1 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst {
		return ErrUnavailable
	}
	attributes, err := xproto.GetWindowAttributes(s.conn, found[0]).Reply()
	if err != nil {
		return err
	}
	s.window, s.depth = xproto.Drawable(found[0]), depthOfBGRA(setup, screen, attributes.Visual)
	if s.depth == 0 {
		return ErrUnavailable
	}
	if s.context, err = xproto.NewGcontextId(s.conn); err != nil {
		return err
	}
	return xproto.CreateGCChecked(s.conn, s.context, s.window, 0, nil).Check()
}

// find returns our windows among the descendants of one. A window manager puts
// each inside a frame or two.
func (s *Screen) find(parent xproto.Window, pid xproto.Atom, class string, levels int) (found []xproto.Window) {
	tree, err := xproto.QueryTree(s.conn, parent).Reply()
	if err != nil || levels == 0 {
		return nil
	}
	for _, child := range tree.Children {
		owner := s.property(child, pid)
		if len(owner) != 4 {
			found = append(found, s.find(child, pid, class, levels-1)...)
		} else if int(xgb.Get32(owner)) == os.Getpid() && bytes.Contains(s.property(child, xproto.AtomWmClass), []byte(class)) {
			found = append(found, child)
		}
	}
	return found
}

func (s *Screen) property(window xproto.Window, name xproto.Atom) []byte {
	const longest = 64 // words
	reply, err := xproto.GetProperty(s.conn, false, window, name, xproto.GetPropertyTypeAny, 0, longest).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

// depthOfBGRA returns a visual's depth if its pixels are four bytes, blue first, or else 0.
func depthOfBGRA(setup *xproto.SetupInfo, screen *xproto.ScreenInfo, id xproto.Visualid) byte {
	wide := map[byte]bool{}
	for _, format := range setup.PixmapFormats {
		wide[format.Depth] = format.BitsPerPixel == 32
	}
	for _, depth := range screen.AllowedDepths {
		for _, visual := range depth.Visuals {
			if visual.VisualId == id && wide[depth.Depth] && visual.RedMask == 0xff0000 && visual.BlueMask == 0xff {
				return depth.Depth
			}
		}
	}
	return 0
}

// Next returns shared memory for the next picture, in which blue and red have changed
// places. It is good until the next call, or Close.
func (s *Screen) Next(size image.Point) (*image.RGBA, error) {
	s.current = 1 - s.current
	b := &s.buffers[s.current]
	err := b.wait()
	if err == nil && b.picture.Rect.Max != size {
		err = s.allocate(b, size)
	}
	return &b.picture, err
}

func (b *buffer) wait() error {
	copying := b.copying
	if copying == nil {
		return nil
	}
	b.copying = nil
	return copying.Check()
}

// Show starts the picture that Next gave out on its way to the window.
func (s *Screen) Show() error {
	b := &s.buffers[s.current]
	if err := b.wait(); err != nil {
		return err
	}
	width, height := uint16(b.picture.Rect.Dx()), uint16(b.picture.Rect.Dy())
	b.copying = new(shm.PutImageChecked(s.conn, s.window, s.context, width, height, 0, 0, width, height, 0, 0,
		s.depth, xproto.ImageFormatZPixmap, 0, b.segment, 0))
	// Any reply after it settles the request, so the next Check has nothing to wait for.
	xproto.GetInputFocus(s.conn)
	return nil
}

func (s *Screen) allocate(b *buffer, size image.Point) error {
	s.release(b)
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, 4*size.X*size.Y, unix.IPC_CREAT|0o600)
	if err != nil {
		return err
	}
	pixels, err := unix.SysvShmAttach(id, 0, 0)
	b.picture = image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	// From here the memory goes when its last user does, even if that is killed.
	_, removeErr := unix.SysvShmCtl(id, unix.IPC_RMID, nil)
	if err := errors.Join(err, removeErr); err != nil {
		return err
	}
	if b.segment, err = shm.NewSegId(s.conn); err != nil {
		return err
	}
	return shm.AttachChecked(s.conn, b.segment, uint32(id), true).Check()
}

func (s *Screen) release(b *buffer) {
	if b.picture.Pix != nil {
		shm.Detach(s.conn, b.segment)
		_ = unix.SysvShmDetach(b.picture.Pix) // it fails only for memory that is not attached
	}
	*b = buffer{}
}

// Close frees the shared memory and the connection.
func (s *Screen) Close() {
	for i := range s.buffers {
		s.release(&s.buffers[i])
	}
	s.conn.Close()
}
