//go:build linux

package client_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

// BenchmarkMouseToPicture times a movement of the mouse, from the X server's taking it to
// the first picture in that server's memory which shows it. A real display adds its own delay.
func BenchmarkMouseToPicture(b *testing.B) {
	program := buildProgram(b)
	for _, vsync := range []string{"adaptive", "off"} {
		b.Run("vsync="+vsync, func(b *testing.B) {
			p := newDesktop(b, program).start("--renderer", "cpu", "--size", "960x540", "+cl_hint", "0")
			p.press("grave")
			p.enter("maxfps 0; vsync "+vsync+"; echo ready", "ready")
			p.press("Escape")
			p.settle(5)
			w := watchWindow(p)
			var waits []time.Duration
			for counts := int16(200); b.Loop(); counts = -counts {
				time.Sleep(30*time.Millisecond + rand.N(time.Second/60)) // at any point of a frame
				waits = append(waits, w.timeTurn(counts))
			}
			slices.Sort(waits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// watcher moves the mouse and reads a window through a connection of its own, since to start xdotool takes longer than a frame.
type watcher struct {
	*player
	conn     *xgb.Conn
	drawable xproto.Drawable
}

func watchWindow(p *player) watcher {
	id, err := strconv.Atoi(p.window)
	if err != nil {
		p.Fatal(err)
	}
	conn, err := xgb.NewConnDisplay(p.display)
	if err == nil {
		p.Cleanup(conn.Close)
		err = xtest.Init(conn)
	}
	if err != nil {
		p.Fatal(err)
	}
	return watcher{p, conn, xproto.Drawable(id)}
}

// paving returns a few pixels of the ground, where nothing moves by itself.
func (w watcher) paving() []byte {
	reply, err := xproto.GetImage(w.conn, xproto.ImageFormatZPixmap, w.drawable, 300, 400, 32, 1, ^uint32(0)).Reply()
	if err != nil {
		w.Fatal(err)
	}
	return reply.Data
}

func (w watcher) timeTurn(counts int16) time.Duration {
	const relative = 1
	before, start := w.paving(), time.Now()
	xtest.FakeInput(w.conn, xproto.MotionNotify, relative, 0, 0, counts, 0, 0)
	for bytes.Equal(w.paving(), before) {
		time.Sleep(200 * time.Microsecond)
		if time.Since(start) > patience {
			w.Fatal("the view never turned")
		}
	}
	return time.Since(start)
}
