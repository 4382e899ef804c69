// Package scene gives a parsed source its meaning: which brushes make which
// model, what fills them, and how their sides look.
package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/texture"
	"footfall/assets/mapc/internal/work"
	"footfall/assets/profile"
)

// Scene is a source ready to be compiled.
type Scene struct {
	// Profile names the game whose conventions the source follows.
	Profile string
	// Entities are those that the compiled map keeps; the first is worldspawn.
	Entities []*source.Entity
	// Models[0] is the world.
	Models    []*Model
	Planes    geom.PlaneSet
	Occupants []Occupant
}

// Model is the world, or the brushes of one entity.
type Model struct {
	Entity  *source.Entity
	Brushes []*Brush
	Bounds  geom.Box
	// Origin is where the model's own coordinates have their zero in the world.
	Origin geom.Vec
}

// Occupant is an entity that must be inside the map.
type Occupant struct {
	Entity *source.Entity
	Origin geom.Vec
}

// World returns the worldspawn entity.
func (s *Scene) World() *source.Entity { return s.Entities[0] }

type builder struct {
	*Scene
	job       *work.Job
	textures  *texture.Library
	tools     map[string]*texture.Texture
	materials map[Material]*Material
	gates     int
}

// Build interprets a source, whose entities it takes over. It also returns the
// textures that the source shows.
func Build(job *work.Job, file *source.File, search texture.Search) (*Scene, *texture.Library, error) {
	first := slices.IndexFunc(file.Entities, func(e *source.Entity) bool { return e.Kind() == "worldspawn" })
	if first < 0 {
		return nil, nil, job.Errorf(0, "no worldspawn entity; is this a .map file?")
	}
	world := file.Entities[first]
	b := &builder{
		Scene: &Scene{Entities: []*source.Entity{world}, Models: []*Model{{Entity: world, Bounds: geom.NoBox()}}},
		job:   job, tools: map[string]*texture.Texture{}, materials: map[Material]*Material{},
		textures: texture.Open(job, search, cmp.Or(world.Get("wad"), world.Get("_wad")), world.Line),
	}
	b.textures.AddSkyBox(world.Get("sky"))
	b.chooseProfile(file)
	omitted, externals := omittedLayers(file), importer{job: job, search: search, read: map[string][]source.Brush{}}
	for _, e := range file.Entities {
		if omitted(e) {
			continue
		}
		if e.Kind() == externalClass {
			if err := externals.expand(e); err != nil {
				job.Warnf(e.Line, "external map left out: %v", err)
				continue
			}
		}
		b.add(e)
	}
	if err := job.Err(); err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(b.Models[0].Brushes, func(b *Brush) bool { return b.Contents&Visible != 0 }) {
		return nil, nil, job.Errorf(world.Line, "the world has no usable brush")
	}
	return b.Scene, b.textures, nil
}

func (b *builder) chooseProfile(file *source.File) {
	world := b.World()
	b.Profile = strings.ToLower(strings.TrimSpace(world.Get(profile.Key)))
	if _, known := profile.Named(b.Profile); !known {
		implied := impliedProfile(file, world)
		if b.Profile != "" {
			b.job.Warnf(world.Line, "%s %.40q is unknown; using %s", profile.Key, b.Profile, implied)
		}
		b.Profile = implied
	}
	world.Set(profile.Key, b.Profile)
}

// omittedLayers returns a test for being in a layer that TrenchBroom has been
// told to leave out of exports, directly or through groups. Whatever is in no
// other layer is in the default one, whose keys are worldspawn's.
func omittedLayers(file *source.File) func(*source.Entity) bool {
	const maxNesting, omit = 64, "_tb_layer_omit_from_export"
	holders, omitDefault := map[string]*source.Entity{}, false
	for _, e := range file.Entities {
		omitDefault = omitDefault || e.Kind() == "worldspawn" && e.Get(omit) == "1"
		if id := e.Get("_tb_id"); id != "" {
			holders[id] = e
		}
	}
	return func(e *source.Entity) bool {
		for depth := 0; e != nil && depth < maxNesting; depth++ {
			if e.Get(omit) == "1" || e.Get("_tb_type") == "_tb_layer" {
				return e.Get(omit) == "1"
			}
			e = holders[cmp.Or(e.Get("_tb_group"), e.Get("_tb_layer"))]
		}
		return omitDefault
	}
}

// inWorld reports whether a class's brushes become part of the world.
func inWorld(class string) bool {
	return class == "worldspawn" || class == "func_group" || class == "func_areaportal" || strings.HasPrefix(class, "func_detail")
}

func (b *builder) add(e *source.Entity) {
	switch class := e.Kind(); {
	case class == "func_areaportal":
		b.gates++
		for _, brush := range b.addBrushes(b.Models[0], e) {
			brush.Gate = b.gates
		}
		e.Set("style", strconv.Itoa(b.gates))
		b.Entities = append(b.Entities, e)
	case inWorld(class):
		b.addBrushes(b.Models[0], e)
	case class == "":
		b.job.Warnf(e.Line, "entity left out: it has no classname")
	case len(e.Brushes) > 0:
		b.addModel(e)
	default:
		if origin, ok := e.Vector("origin"); ok {
			b.Occupants = append(b.Occupants, Occupant{e, origin})
		} else if text := e.Get("origin"); text != "" {
			b.job.Warnf(e.Line, "origin %.40q is not three numbers", text)
		}
		b.Entities = append(b.Entities, e)
	}
}

// addModel makes a model of an entity's brushes. An origin brush moves them so
// that its centre is their zero, about which the entity turns.
func (b *builder) addModel(e *source.Entity) {
	model := &Model{Entity: e, Bounds: geom.NoBox()}
	pivot := slices.IndexFunc(e.Brushes, func(from source.Brush) bool {
		brush, err := b.brush(from, e, geom.Vec{})
		if err != nil || brush.Contents&Origin == 0 {
			return false
		}
		model.Origin = brush.Bounds.Centre().Rounded()
		return true
	})
	b.addBrushes(model, e)
	if len(model.Brushes) == 0 {
		b.job.Warnf(e.Line, "%.40q left out: it has no usable brush", e.Class())
		return
	}
	if o := model.Origin.Single(); pivot >= 0 {
		e.Set("origin", fmt.Sprint(o[0], o[1], o[2]))
	} else {
		model.Origin, _ = e.Vector("origin")
	}
	e.Set("model", "*"+strconv.Itoa(len(b.Models)))
	b.Entities, b.Models = append(b.Entities, e), append(b.Models, model)
}

// addBrushes adds an entity's good brushes to a model, and returns them.
func (b *builder) addBrushes(model *Model, e *source.Entity) []*Brush {
	start := len(model.Brushes)
	for i := 0; i < len(e.Brushes) && b.job.Err() == nil; i++ {
		switch brush, err := b.brush(e.Brushes[i], e, model.Origin); {
		case err != nil:
			b.job.Warnf(e.Brushes[i].Line, "brush left out: %v", err)
		case brush.Contents&Origin == 0 && (brush.Contents != 0 || model == b.Models[0]):
			model.Brushes, model.Bounds = append(model.Brushes, brush), model.Bounds.Union(brush.Bounds)
		}
	}
	e.Brushes = nil
	return model.Brushes[start:]
}
