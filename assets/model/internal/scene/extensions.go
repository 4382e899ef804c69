package scene

import (
	"fmt"
	"strings"

	"github.com/qmuntal/gltf/ext/texturetransform"
)

// The extensions that more than one place names.
const (
	specularGlossiness = "KHR_materials_pbrSpecularGlossiness"
	transmission       = "KHR_materials_transmission"
	emissiveStrength   = "KHR_materials_emissive_strength"
	unlit              = "KHR_materials_unlit"
	mtoon              = "VRMC_materials_mtoon"
	meshoptEXT         = "EXT_meshopt_compression"
	meshoptKHR         = "KHR_meshopt_compression"
	webP               = "EXT_texture_webp"
)

// checkExtensions refuses a file that needs an extension which is not read. If
// that would only have changed its sheen or its sway, it warns.
func (r *reader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		switch name {
		case specularGlossiness, transmission, emissiveStrength, unlit, mtoon, webP, meshoptEXT, meshoptKHR,
			texturetransform.ExtensionName, "KHR_mesh_quantization", "VRM", "VRMC_vrm", "VRMC_vrm_animation":
		case "KHR_draco_mesh_compression":
			return fmt.Errorf("its Draco compression (%s) is not read: convert it with `npx @gltf-transform/cli copy IN.glb OUT.glb`", name)
		case "KHR_texture_basisu":
			return errKTX2
		default:
			if !strings.HasPrefix(name, "KHR_materials_") && !strings.HasPrefix(name, "VRMC_") && name != "KHR_lights_punctual" {
				return fmt.Errorf("it needs the extension %.60q, which is not read: export it without", name)
			}
			r.warn("it is drawn without the extension %.60q, which it asks for", name)
		}
	}
	return nil
}
