// Which of glTF's extensions are read, and what becomes of a file that uses others.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <stdio.h>
#include <string.h>

/// Those that are read. A texture in a format that is not read gets a warning of its own.
static const char *const supported[] = {
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "MSFT_texture_dds",
    "EXT_texture_avif",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_springBone",
    "VRMC_vrm",
};

/// Prefixes of those that change neither the look nor the motion: metadata, and alternatives to
/// what the file shows by default.
static const char *const without_effect[] = {
    "KHR_xmp",
    "KHR_materials_variants",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "EXT_mesh_features",
    "EXT_structural_metadata",
    "MSFT_lod",
    "MSFT_packing_",
};

/// Prefixes of those that leave the shape right, so a file loads even if it requires them.
static const char *const optional[] = {"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                       "MSFT_texture_",  "KHR_lights_",  "VRM"};

static bool has_any_prefix(const char *name, const char *const *prefixes, int count) {
    for (int i = 0; i < count; i++) {
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return false;
}

static bool is_ignored(const char *name) {
    for (int i = 0; i < COUNT_OF(supported); i++) {
        if (strcmp(name, supported[i]) == 0) return false;
    }
    return !has_any_prefix(name, without_effect, COUNT_OF(without_effect));
}

bool gltf_check_extensions(Gltf *gltf) {
    for (int i = 0; i < gltf_count(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_element(gltf, "extensionsRequired", i).json);
        if (name && is_ignored(name) && !has_any_prefix(name, optional, COUNT_OF(optional))) {
            return IMPORT_FAIL(gltf->import,
                               "it requires the unsupported extension %s; export it without that",
                               name);
        }
    }
    // Several go in one warning, which is ended before it could be cut short.
    char names[ERROR_MESSAGE_CAPACITY / 2] = "";
    for (int i = 0, count = gltf_count(gltf, "extensionsUsed"); i < count; i++) {
        const char *name = json_string_value(gltf_element(gltf, "extensionsUsed", i).json);
        size_t length = strlen(names);
        if (name && is_ignored(name))
            snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "", name);
        if (!names[0] || (i + 1 < count && strlen(names) < sizeof names * 3 / 4)) continue;
        if (!import_warn(gltf->import,
                         "it may not look or move quite as it was made, because Gore ignores %s",
                         names))
            return false;
        names[0] = '\0';
    }
    return true;
}
