package gltf

import (
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/format/internal/load"
)

// knownExtensions are those that are read, or that change nothing of what is shown.
var knownExtensions = strings.Fields(`
	KHR_draco_mesh_compression EXT_meshopt_compression KHR_meshopt_compression KHR_mesh_quantization
	EXT_mesh_gpu_instancing EXT_texture_webp KHR_texture_transform
	KHR_materials_emissive_strength KHR_materials_ior KHR_materials_pbrSpecularGlossiness
	KHR_materials_transmission KHR_materials_unlit
	KHR_xmp KHR_xmp_json_ld`)

// warnOfExtensions gives one warning for each extension that the file uses and that is not read.
func (r *reader) warnOfExtensions() {
	warn := func(path string, names []string) {
		for i, name := range names {
			if !slices.Contains(knownExtensions, name) {
				r.warn(path, whole(i), "the extension %s is ignored", load.Quote(name))
			}
		}
	}
	warn("extensionsRequired", r.doc.ExtensionsRequired)
	warn("extensionsUsed", r.doc.ExtensionsUsed)
}
