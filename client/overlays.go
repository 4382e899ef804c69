package client

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"footfall/anim"
	"footfall/client/internal/hud"
	"footfall/client/internal/sound"
	"footfall/client/internal/ui"
	"footfall/client/internal/window"
	"footfall/client/session"
	"footfall/render"
)

// figureTime is how long a figure stays, so that it can be read.
const figureTime = 500 * time.Millisecond

// overlays are the debug views over the game.
type overlays struct {
	netGraph, proxies, speeds bool
	card                      *sound.Card

	// The figures were worked out at updated, from before and the counts then.
	netFigures, speedFigures []hud.Figure
	updated                  time.Time
	before                   session.NetStats
}

func (o *overlays) draw(c *ui.Canvas, now time.Time, s *session.Session, w *window.Window) {
	hud.DrawOutlines(c, w.Scene.Camera, s.Outlines())
	if o.proxies {
		drawProxies(c, s, w.Scene)
	}
	if !o.netGraph && !o.speeds {
		return
	}
	stats := s.NetStats()
	if since := now.Sub(o.updated); since >= figureTime {
		o.netFigures, o.speedFigures = netFigures(stats, o.before, since), speedFigures(w.Speeds())
		if underruns, buffer := o.card.Underruns(); buffer > 0 {
			o.speedFigures = append(o.speedFigures, hud.Figure{Name: "sound buffer", Value: fmt.Sprintf("%s, %d gaps", hud.Milliseconds(buffer), underruns)})
		}
		o.updated, o.before = now, stats
	}
	stack := hud.Panels(c)
	if o.netGraph {
		drawArrivals(c, hud.DrawFigures(c, &stack, o.netFigures, 64), stats.Recent)
	}
	if o.speeds {
		hud.DrawFigures(c, &stack, o.speedFigures, 0)
	}
}

func netFigures(now, before session.NetStats, since time.Duration) []hud.Figure {
	rate := func(bytes int64) float64 { return float64(max(bytes, 0)) / 1000 / since.Seconds() }
	lost := 0
	for _, arrival := range now.Recent {
		if arrival.Bytes == 0 {
			lost++
		}
	}
	return []hud.Figure{
		{Name: "round trip", Value: hud.Milliseconds(now.RTT)},
		{Name: "buffered", Value: hud.Milliseconds(now.Delay)},
		{Name: "lost", Value: fmt.Sprintf("%.1f%%", 100*float64(lost)/float64(max(len(now.Recent), 1)))},
		{Name: "in, out", Value: fmt.Sprintf("%.1f, %.1f kB/s", rate(now.BytesIn-before.BytesIn), rate(now.BytesOut-before.BytesOut))},
		{Name: "corrections", Value: strconv.FormatInt(now.Corrections, 10)},
	}
}

// drawArrivals gives each snapshot a column, newest on the right. Above the line
// is the time that it had in hand, amber where it came too late; below is its
// size. One that was lost is red.
func drawArrivals(c *ui.Canvas, box ui.Rect, recent []session.Arrival) {
	const fullTime, fullBytes = 200 * time.Millisecond, 1200
	box.CutTop(6)
	c.Fill(ui.Rect{X: box.X, Y: box.Bottom() - 18, W: box.W, H: 1}, ui.Rule)
	for _, arrival := range slices.Backward(recent) {
		if box.W < 2 {
			return
		}
		column := box.CutRight(2)
		size := column.CutBottom(18)
		switch {
		case arrival.Bytes == 0:
			c.Fill(column, ui.Red)
		case arrival.Buffered < 0:
			c.Fill(column, ui.Amber)
		default:
			c.Fill(column.CutBottom(column.H*min(float32(arrival.Buffered)/float32(fullTime), 1)), ui.Sand.Fade(0.8))
		}
		size.CutTop(2)
		c.Fill(size.CutTop(size.H*min(float32(arrival.Bytes)/fullBytes, 1)), ui.Mist.Fade(0.7))
	}
}

func speedFigures(s window.Speeds) []hud.Figure {
	return []hud.Figure{
		{Name: "frame", Value: fmt.Sprintf("%s, %.0f/s", hud.Milliseconds(s.Usual), 1/max(s.Usual.Seconds(), 1e-4))},
		{Name: " game and HUD", Value: hud.Milliseconds(s.Game)},
		{Name: " world", Value: hud.Milliseconds(s.WorldTime)},
		{Name: " occlusion", Value: hud.Milliseconds(s.OcclusionTime)},
		{Name: " shadows", Value: hud.Milliseconds(s.ShadowTime)},
		{Name: " figures", Value: hud.Milliseconds(s.FigureTime)},
		{Name: " effects", Value: hud.Milliseconds(s.EffectTime)},
		{Name: fmt.Sprintf(" %s %dx%d", s.BackEnd, s.Size.X, s.Size.Y), Value: hud.Milliseconds(s.Fill)},
		{Name: " show and wait", Value: hud.Milliseconds(max(s.Usual-s.Game-s.Time()-s.Fill, 0))},
		{Name: "polygons", Value: strconv.Itoa(s.Polygons)},
		{Name: "figures drawn", Value: fmt.Sprintf("%d of %d", s.Figures, s.Figures+s.Culled+s.Hidden)},
		{Name: "their triangles", Value: strconv.Itoa(s.Triangles)},
	}
}

func drawProxies(c *ui.Canvas, s *session.Session, scene *render.Scene) {
	distance := func(p session.Proxy) float32 { return p.State.Origin.Sub(scene.Camera.Origin).Len() }
	proxies := s.Proxies()
	slices.SortFunc(proxies, func(a, b session.Proxy) int { return cmp.Compare(distance(a), distance(b)) })
	labels := make([]hud.Proxy, 0, len(proxies))
	for _, p := range proxies {
		label := hud.Proxy{Head: p.State.Origin, Speed: p.State.Anim.Speed, Weights: p.State.Anim.Weights(), Buffered: p.Buffered}
		label.Head[2] += anim.Height * scene.Map.Profile.UnitsPerMetre
		labels = append(labels, label)
	}
	hud.DrawProxies(c, scene.Camera, labels)
}
