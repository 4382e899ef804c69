package citadel

import (
	"footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

func (s *site) courtyard() {
	s.Room(mason.Around(0, 0, 448, 0, 160), mason.Lining{Floor: paint.Paving, Walls: paint.Ashlar})
	s.Room(mason.Around(0, 0, 448, 160, 512), mason.Lining{Walls: paint.Sky, Ceiling: paint.Sky})
	s.Point("info_player_start", 0, -384, 24).Number("angle", 90)
	for i := range 8 {
		s.Point("info_player_deathmatch", float64(i%4*256-384), float64(i/4*768-384), 24).Number("angle", float64(90+i/4*180))
	}
}
