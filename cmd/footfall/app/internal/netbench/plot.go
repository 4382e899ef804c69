package netbench

import (
	"bytes"
	"fmt"
	"time"
)

// plot is the speed of one character on the ring, frame by frame.
type plot struct{ game, baseline []sampledSpeed }

// Plot returns an SVG chart of drawn speed over one walknpcs cycle.
func (r Result) Plot() []byte {
	const (
		left, top, width, height = 50, 40, 720, 240
		span, fastest            = 13 * time.Second, 12 // metres a second
	)
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12">`+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", left+width+20, top+height+30)
	for speed := 0; speed <= fastest; speed += 2 {
		y := top + height - speed*height/fastest
		fmt.Fprintf(&svg, `<path d="M%d %dh%d" stroke="#ddd"/><text x="%d" y="%d" text-anchor="end">%d m/s</text>`+"\n", left, y, width, left-6, y+4, speed)
	}
	for at := time.Duration(0); at <= span; at += 2 * time.Second {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="middle">%v</text>`+"\n", left+int(at*width/span), top+height+18, at)
	}
	line := func(legend int, name, style string, samples []sampledSpeed, speed func(sampledSpeed) float32) {
		fmt.Fprintf(&svg, `<path d="M%d 18h24" %s/><text x="%d" y="22">%s</text><polyline fill="none" %s points="`, left+legend, style, left+legend+30, name, style)
		for _, s := range samples {
			if at := s.at - samples[0].at; at <= span {
				fmt.Fprintf(&svg, "%.1f,%.1f ", left+width*at.Seconds()/span.Seconds(), top+height*(1-min(speed(s), fastest)/fastest))
			}
		}
		svg.WriteString("\"/>\n")
	}
	drawn := func(s sampledSpeed) float32 { return s.drawn }
	line(0, "drawn by arrival times", `stroke="#e8a070" stroke-width="0.7"`, r.plot.baseline, drawn)
	line(200, "true", `stroke="#b8c4d0" stroke-width="6"`, r.plot.game, func(s sampledSpeed) float32 { return s.truly })
	line(300, "drawn by Footfall", `stroke="#14508c" stroke-width="1.5"`, r.plot.game, drawn)
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}
