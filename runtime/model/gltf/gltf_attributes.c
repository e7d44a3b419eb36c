// A primitive's vertex attributes, from accessors or from Draco-compressed data.
#include "model/gltf/gltf.h"

#include <stdio.h>

static bool open_draco(Gltf *gltf, Element extension, GltfVertices *vertices) {
    Element source;
    View view;
    if (!gltf_require(gltf, extension, "bufferView", "bufferViews", &source) ||
        !gltf_read_view(gltf, source, &view) || !import_charge(gltf->import, view.size, 1))
        return false;
    char reason[ERROR_MESSAGE_CAPACITY / 2] = "";
    vertices->draco = draco_mesh_decode(view.data, view.size, reason, sizeof reason);
    if (!vertices->draco)
        return GLTF_FAIL(gltf, extension, "its Draco data is damaged: %s", reason);
    vertices->draco_ids = element_child(extension, "attributes");
    return true;
}

bool gltf_open_vertices(Gltf *gltf, Element primitive, GltfVertices *vertices) {
    *vertices = (GltfVertices){.attributes = element_child(primitive, "attributes")};
    Element extension = element_extension(primitive, "KHR_draco_mesh_compression"), positions;
    size_t count = 0;
    if (!gltf_follow(gltf, vertices->attributes, "POSITION", "accessors", &positions) ||
        !gltf_size(gltf, positions, "count", &count))
        return false;
    if (extension.json && positions.json) {
        if (!open_draco(gltf, extension, vertices)) return false;
        // Compression splits and merges vertices, and some exporters leave the old count.
        count = draco_mesh_vertex_count(vertices->draco);
    }
    vertices->count = (uint32_t)count;
    return import_check_limit(gltf->import, count, IMPORT_MAX_VERTICES, "vertices");
}

static bool read_draco_attribute(Gltf *gltf, const GltfVertices *vertices, const char *name,
                                 Element accessor, int width, Floats *floats) {
    size_t id = 0;
    if (!gltf_size(gltf, vertices->draco_ids, name, &id)) return false;
    *floats = (Floats){import_allocate(gltf->import, &gltf->temporary, vertices->count,
                                       (size_t)width * sizeof(float)),
                       vertices->count, width};
    if (!floats->values) return false;
    bool are_integers = false;
    if (!draco_mesh_read_attribute(vertices->draco, (uint32_t)id, width, floats->values,
                                   &are_integers)) {
        return GLTF_FAIL(gltf, vertices->attributes, "its Draco data has no %s of %d components",
                         name, width);
    }
    return !are_integers || gltf_normalize(gltf, accessor, floats);
}

bool gltf_read_attribute(Gltf *gltf, const GltfVertices *vertices, const char *name,
                         int least_width, int most_width, Floats *floats) {
    Element accessor;
    *floats = (Floats){0};
    if (!gltf_follow(gltf, vertices->attributes, name, "accessors", &accessor)) return false;
    if (!accessor.json) return true;
    if (element_child(vertices->draco_ids, name).json) {
        // Only colours have a choice of widths.
        int width = element_says(accessor, "type", "VEC4") ? most_width : least_width;
        return read_draco_attribute(gltf, vertices, name, accessor, width, floats);
    }
    if (!gltf_read_floats(gltf, accessor, least_width, most_width, &gltf->temporary, floats))
        return false;
    return floats->count == vertices->count ||
           GLTF_FAIL(gltf, vertices->attributes,
                     "%s has %u elements, but the primitive has %u vertices", name, floats->count,
                     vertices->count);
}

bool gltf_read_uvs(Gltf *gltf, const GltfVertices *vertices, int set, Floats *uvs) {
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%d", set);
    return gltf_read_attribute(gltf, vertices, name, 2, 2, uvs);
}
