package light

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/source"
)

const (
	firstSwitchable = 32
	// lastStyle is the highest that Quake's and Quake II's games let a map use.
	lastStyle = 62
	maxLamps  = 1 << 16
	// panelSize and copySpacing are the units between the lamps that stand for a
	// glowing face, and between the copies of a light with a _surface key.
	panelSize   = 64
	copySpacing = 128
)

// readLamps finds every source of direct light, and gives the switchable ones their styles.
func (b *baker) readLamps() {
	world := b.scene.World()
	if brightness := world.Number(0, "_sunlight", "_sun_light"); brightness != 0 {
		axis := geom.Vec{Z: -1}
		if angles := world.Numbers("_sunlight_mangle", "_sun_mangle", "_sun_angle"); len(angles) >= 2 {
			axis = heading(angles[0], angles[1])
		}
		b.addSun(lamp{colour: b.tinted(world, brightness, "_sunlight_color", "_sun_color"), slant: b.slant, axis: axis}, world)
	}
	var lights []*source.Entity
	targets := map[string]*source.Entity{}
	for _, e := range slices.Backward(b.scene.Entities) {
		targets[e.Get("targetname")] = e
	}
	delete(targets, "")
	for _, e := range b.scene.Entities {
		if strings.HasPrefix(e.Kind(), "light") {
			lights = append(lights, e)
		}
	}
	b.assignStyles(lights)
	for _, e := range lights {
		b.readLight(e, targets[e.Get("target")])
	}
	for _, f := range b.faces {
		if f.Material.Flags&(scene.Emits|scene.Sky) == scene.Emits && f.Material.Value > 0 {
			b.addPanels(f)
		}
	}
	if len(b.lamps) == maxLamps {
		b.job.Warnf(0, "lights past the limit of %d are left out", maxLamps)
	}
}

// assignStyles gives all lights with one targetname a style of their own,
// unless the source already has.
func (b *baker) assignStyles(lights []*source.Entity) {
	styles, taken := map[string]int{}, map[int]bool{}
	for _, e := range lights {
		if style := int(e.Number(0, "style")); style >= firstSwitchable {
			styles[e.Get("targetname")], taken[style] = style, true
		}
	}
	next := firstSwitchable
	for _, e := range lights {
		name := e.Get("targetname")
		if name == "" || e.Number(0, "style") >= firstSwitchable {
			continue
		}
		if styles[name] == 0 {
			for taken[next] {
				next++
			}
			if next > lastStyle {
				b.job.Warnf(e.Line, "light %.40q stays on: at most %d names can be switched", name, lastStyle-firstSwitchable+1)
				continue
			}
			styles[name], taken[next] = next, true
		}
		e.Set("style", strconv.Itoa(styles[name]))
	}
}

func (b *baker) readLight(e, target *source.Entity) {
	l := lamp{
		slant:  clamp(e.Number(b.slant, "_anglescale", "_anglesense"), 0, 1),
		radius: clamp(e.Number(4, "_deviance"), 0, 256),
		style:  uint8(clamp(e.Number(0, "style", "_style"), 0, 254)),
	}
	l.origin, _ = e.Vector("origin")
	b.readStrength(&l, e)
	l.aim(e, target)
	switch surface := e.Get("_surface"); {
	case e.Kind() == "light_environment" || e.Number(0, "_sun") > 0:
		if l.axis == (geom.Vec{}) {
			l.axis = geom.Vec{Z: -1}
		}
		b.addSun(l, e)
		if e.Kind() == "light_environment" && b.sky == (rgb{}) {
			b.sky = l.colour.Scale(0.5)
		}
	case surface != "":
		b.addCopies(l, e, strings.ReplaceAll(strings.ToLower(surface), "*", "#"))
	case !b.addLamp(l):
		b.job.Warnf(e.Line, "the light is inside a wall, and lights nothing")
	}
}

// readStrength reads a light's colour and falloff, as Quake or GoldSrc spell them.
func (b *baker) readStrength(l *lamp, e *source.Entity) {
	brightness, tint, kind := e.Number(300, "light", "_light"), colour(e, "_color", "color"), linear
	fade := e.Number(1, "wait", "_wait", "_fade")
	if fade <= 0 {
		fade = 1
	}
	if n := e.Numbers("_light"); len(n) >= 3 {
		brightness, tint, kind, fade = 2*append(n, 255)[3], colour(e, "_light"), softInverseSquare, fade/2
	}
	if delay := e.Number(-1, "delay"); delay >= 0 && delay <= float64(softInverseSquare) {
		kind = falloff(delay)
	}
	l.colour, l.falloff, l.reach = tint.Scale(brightness*b.scale), kind, fullDistance/fade
	switch kind {
	case linear:
		l.reach = max(e.Number(math.Abs(brightness)/fade, "_falloff"), 1e-3)
	case unshaded:
		l.slant = 0
	}
}

// aim makes a lamp a spot if its entity points anywhere.
func (l *lamp) aim(e, target *source.Entity) {
	outer := e.Number(e.Number(40, "angle")/2, "_cone2", "_cone")
	inner := e.Number(1.5*outer, "_softangle") / 2
	if angles := e.Numbers("mangle", "_mangle"); len(angles) >= 2 {
		l.axis = heading(angles[0], angles[1])
	}
	if e.Kind() == "light_spot" || e.Kind() == "light_environment" {
		angles, _ := e.Vector("angles")
		l.axis = heading(e.Number(angles.Y, "angle"), e.Number(angles.X, "pitch"))
		outer, inner = e.Number(45, "_cone2"), e.Number(30, "_cone")
	}
	if target != nil {
		if at, ok := target.Vector("origin"); ok {
			l.axis = at.Sub(l.origin).Unit()
		}
	}
	if outer <= 0 {
		outer, inner = 20, 15
	}
	l.outer, l.inner = math.Cos(radians(min(outer, 180))), math.Cos(radians(min(inner, outer, 180)))
}

func (b *baker) addSun(l lamp, e *source.Entity) {
	l.falloff, l.cluster = sun, -1
	l.radius = math.Sin(radians(clamp(e.Number(1, "_sunlight_penumbra", "_deviance"), 0, 45)))
	if len(b.lamps) < maxLamps {
		b.lamps = append(b.lamps, l)
	}
}

// addLamp reports false for a lamp within a wall. One on a wall is moved off it.
func (b *baker) addLamp(l lamp) bool {
	for _, nudge := range []geom.Vec{{}, {Z: 1}, {Z: -1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		p := l.origin.Along(nudge, 2)
		if b.tracer.buried(p.Add(geom.Splat(0.1))) || b.tracer.buried(p.Sub(geom.Splat(0.1))) {
			continue
		}
		l.origin, l.cluster = p, b.world.Root.At(p).Cluster
		if len(b.lamps) < maxLamps {
			b.lamps = append(b.lamps, l)
		}
		return true
	}
	return false
}

// addCopies puts a lamp in front of every face with the named texture.
func (b *baker) addCopies(l lamp, e *source.Entity, texture string) {
	offset, spot := e.Number(2, "_surface_offset"), e.Number(0, "_surface_spotlight") > 0
	for _, f := range b.faces {
		if f.Material.Texture.Name != texture || f.Material.Flags&scene.Warp != 0 && f.plane.Normal.Z < 0 {
			continue
		}
		if spot {
			l.axis = f.plane.Normal
		}
		for _, tile := range b.tiles(f, copySpacing) {
			l.origin = tile.Centre().Along(f.plane.Normal, offset)
			b.addLamp(l)
		}
	}
}

// addPanels makes a face glow in its texture's colour, as brightly as its value says.
func (b *baker) addPanels(f *face) {
	for _, tile := range b.tiles(f, panelSize) {
		b.addLamp(lamp{
			origin: tile.Centre().Add(f.plane.Normal), axis: f.plane.Normal, colour: b.emission(f).Scale(math.Pi),
			falloff: panel, reach: 1, radius: math.Sqrt(tile.Area() / math.Pi), slant: 1,
		})
	}
}

// emission returns the light that a face's own flag and value ask for.
func (b *baker) emission(f *face) rgb {
	m := f.Material
	if m.Flags&scene.Emits == 0 {
		return rgb{}
	}
	tint := m.Texture.Colour.Add(geom.Splat(1e-3))
	return tint.Scale(float64(m.Value) * b.scale / tint.Max())
}

// tiles cuts a face into pieces of about a size, or none once there are lamps enough.
func (b *baker) tiles(f *face, size float64) (tiles []geom.Polygon) {
	if len(b.lamps) == maxLamps {
		return nil
	}
	grid := geom.WorldGrid(f.plane.Normal, max(size, f.polygon.Bounds().Size().Max()/64)/4)
	for _, strip := range f.polygon.Dice(grid[0], 5) {
		tiles = append(tiles, strip.Dice(grid[1], 5)...)
	}
	return tiles
}
