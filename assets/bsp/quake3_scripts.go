package bsp

import (
	"image"
	"strings"

	"footfall/assets/bsp/shader"
)

// shaderSet makes a map's shaders from the scripts and images on the search path.
type shaderSet struct {
	images   *imageStore
	scripts  map[string]*scriptEntry
	parsed   memo[string, shader.Shader]
	resolved memo[shaderUse, *shader.Shader]
}

// scriptEntry is a shader's text, and the script that it is in.
type scriptEntry struct {
	body, file string
	data       []byte
}

type shaderUse struct {
	name string
	sky  bool
}

func newShaderSet(l *loader) *shaderSet {
	return &shaderSet{images: l.images, scripts: map[string]*scriptEntry{}}
}

// readScripts finds the named shaders. Where several scripts have one, the first by name wins.
func (set *shaderSet) readScripts(names []string) {
	for _, name := range names {
		set.scripts[name] = nil
	}
	for _, file := range set.images.list("scripts") {
		if !strings.HasSuffix(file, ".shader") {
			continue
		}
		data, _ := set.images.peek(file)
		for name, body := range shader.Entries(string(data)) {
			if entry, wanted := set.scripts[name]; wanted && entry == nil {
				set.scripts[name] = &scriptEntry{body, file, data}
			}
		}
	}
}

// shader returns the one that a script gives a name, or else the image of that name, lit.
func (set *shaderSet) shader(name string) shader.Shader {
	entry := set.scripts[name]
	if entry == nil {
		return shader.Plain(name)
	}
	set.images.use(entry.file, entry.data)
	return set.parsed.get(name, func() shader.Shader { return shader.Parse(entry.body) })
}

// resolve falls back on the editor's image, and then on one with the shader's name. It
// returns nil if there is nothing to draw.
func (set *shaderSet) resolve(name string, sh shader.Shader) *shader.Shader {
	return set.resolved.get(shaderUse{name, sh.Sky}, func() *shader.Shader {
		if sh.Sky && len(sh.Stages) == 0 {
			return nil
		}
		for _, stages := range [...][]shader.Stage{sh.Stages, shader.Plain(sh.EditorImage).Stages, shader.Plain(name).Stages} {
			sh.Stages = stages
			if resolved, ok := sh.Resolve(set); ok {
				return &resolved
			}
		}
		return nil
	})
}

// Find and Reserve lend the load's images to a shader.
func (set *shaderSet) Find(name string) *image.NRGBA { return set.images.image(name) }
func (set *shaderSet) Reserve(texels int) bool       { return set.images.reserve(texels, 1) }
