package mapc

import (
	"context"

	"footfall/assets/mapc/internal/ibsp"
	"footfall/assets/mapc/internal/light"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/surface"
	"footfall/assets/mapc/internal/texture"
	"footfall/assets/mapc/internal/tree"
	"footfall/assets/mapc/internal/vis"
	"footfall/assets/mapc/internal/work"
)

// compile runs the stages in order.
func compile(ctx context.Context, name string, text []byte, options Options, search texture.Search) (*Result, error) {
	job := work.New(ctx, name, options.Progress)
	job.Fast = options.Fast
	file, err := source.Parse(job, text)
	if err != nil {
		return nil, err
	}
	s, library, err := scene.Build(job, file, search)
	if err != nil {
		return nil, err
	}
	m, layout, result := ibsp.Map{Scene: s}, surface.ChooseLayout(s), &Result{}
	if m.Models, err = surface.Build(job, s, layout); err != nil {
		return nil, err
	}
	result.Leak = reportLeak(job, m.Models[0].Leak)
	if m.Vis, err = vis.Build(job, m.Models[0].Tree); err != nil {
		return nil, err
	}
	lights, err := light.Bake(job, &m, layout)
	if err != nil {
		return nil, err
	}
	if result.textures, err = library.Files(); err != nil {
		return nil, err
	}
	encoded := ibsp.Encode(m)
	result.BSP, result.Warnings, result.Stats = encoded.Data, job.Warnings, describe(m, encoded, lights)
	return result, nil
}

func reportLeak(job *work.Job, found *tree.Leak) *Leak {
	if found == nil {
		return nil
	}
	leak := &Leak{Class: found.From.Entity.Class(), Line: found.From.Entity.Line}
	for _, p := range found.Path {
		leak.Path = append(leak.Path, p.Single())
	}
	at := leak.Path[0]
	job.Warnf(leak.Line, "leak: the void can be reached from %.40q at %g %g %g, so the map has no PVS", leak.Class, at[0], at[1], at[2])
	return leak
}

func describe(m ibsp.Map, encoded ibsp.File, lights int) Stats {
	world := m.Models[0]
	stats := Stats{
		Format: encoded.Format, Profile: m.Scene.Profile, Entities: len(m.Scene.Entities),
		Leaves: encoded.Leaves, Clusters: len(world.Areas), Portals: len(world.Portals),
		Visible: m.Vis.Share(), Lights: lights, Bytes: len(encoded.Data),
	}
	for _, model := range m.Models {
		stats.Brushes += len(model.Brushes)
		stats.Faces += len(model.Faces)
	}
	return stats
}
