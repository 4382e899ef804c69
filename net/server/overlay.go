package server

import (
	"slices"

	"footfall/net/sim/entities"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// sendOverlays tells each client what the scripts and the monsters near it show, where that has changed.
func (s *Server) sendOverlays() {
	const period = 8 // ticks, so that a script cannot fill a link
	if s.tick%period != 0 {
		return
	}
	for _, c := range s.clients {
		if c.view == nil {
			continue
		}
		widgets := entities.HealthBars(s.bodyOf(c))
		for _, one := range s.scripts.running {
			widgets = one.AppendWidgets(widgets, s.bodyOf(c))
		}
		widgets = widgets[:min(len(widgets), shared.MaxWidgets)]
		if !slices.Equal(widgets, c.view.overlay) {
			c.view.overlay = widgets
			c.send(wire.Message{Overlay: &wire.Overlay{Widgets: widgets}})
		}
	}
}
