// The vertices and triangles of one glTF primitive.
#include "model/gltf/gltf.h"

#include "base/math.h"

#include <stdio.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

static GoreVec3 add_scaled(GoreVec3 v, const float *addend, float scale) {
    return (GoreVec3){v.x + addend[0] * scale, v.y + addend[1] * scale, v.z + addend[2] * scale};
}

/// Adds the positions and normals of the primitive itself, or of one morph target.
static bool add_positions_and_normals(Gltf *gltf, const GltfVertices *vertices, float weight,
                                      Primitive *primitive) {
    Floats positions, normals = {0};
    if (!gltf_read_attribute(gltf, vertices, "POSITION", 3, 3, &positions) ||
        (primitive->has_normals &&
         !gltf_read_attribute(gltf, vertices, "NORMAL", 3, 3, &normals))) {
        return false;
    }
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        GoreVertex *vertex = &primitive->vertices[i];
        if (positions.values) {
            vertex->position = add_scaled(vertex->position, positions.values + 3 * i, weight);
        }
        if (normals.values) {
            vertex->normal = add_scaled(vertex->normal, normals.values + 3 * i, weight);
        }
    }
    return true;
}

static bool add_morphs(Gltf *gltf, Element targets, Element weights, Primitive *primitive) {
    for (size_t i = 0; i < json_array_size(targets.json); i++) {
        double weight = json_number_value(element_item(weights, i).json);
        if (fabs(weight) > IMPORT_MAX_NUMBER) {
            return GLTF_FAIL(gltf, weights, "weights must be within %g", IMPORT_MAX_NUMBER);
        }
        GltfVertices target = {element_item(targets, i), .count = primitive->vertex_count};
        if (weight != 0 && !add_positions_and_normals(gltf, &target, (float)weight, primitive)) {
            return false;
        }
    }
    return true;
}

static bool read_uvs_and_colors(Gltf *gltf, const GltfVertices *vertices,
                                const GltfMaterial *material, Primitive *primitive) {
    Floats uvs, colors = {0};
    if (!gltf_read_uvs(gltf, vertices, material->mapping.set, &uvs) ||
        (!material->ignores_vertex_colors &&
         !gltf_read_attribute(gltf, vertices, "COLOR_0", 3, 4, &colors))) {
        return false;
    }
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        GoreVertex *vertex = &primitive->vertices[i];
        for (int axis = 0; uvs.values && axis < 2; axis++) {
            const float *row = material->mapping.transform[axis];
            vertex->uv[axis] = row[0] * uvs.values[2 * i] + row[1] * uvs.values[2 * i + 1] + row[2];
        }
        float color[4] = {1, 1, 1, 1};
        for (int k = 0; colors.values && k < colors.width; k++) {
            color[k] = colors.values[i * colors.width + k];
        }
        vertex_set_color(vertex, color);
    }
    return true;
}

static bool read_influences(Gltf *gltf, const GltfVertices *vertices, Primitive *primitive) {
    for (int set = 0;; set++) {
        char joints_name[32], weights_name[32];
        snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
        snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
        Floats joints, weights;
        if (!gltf_read_attribute(gltf, vertices, joints_name, 4, 4, &joints) ||
            !gltf_read_attribute(gltf, vertices, weights_name, 4, 4, &weights)) {
            return false;
        }
        if (!joints.values || !weights.values) return true;
        primitive->has_weights = true;
        for (size_t i = 0; i < 4 * (size_t)primitive->vertex_count; i++) {
            if (!(weights.values[i] > 0)) continue;
            if (!(joints.values[i] >= 0 && joints.values[i] <= UINT16_MAX)) {
                return GLTF_FAIL(gltf, vertices->attributes, "%s holds a joint out of range",
                                 joints_name);
            }
            vertex_add_influence(&primitive->vertices[i / 4], (uint16_t)joints.values[i],
                                 weights.values[i]);
        }
    }
}

/// Turns a strip or a fan into separate triangles, without those that only join strips.
static bool separate_triangles(Import *import, size_t mode, Primitive *primitive) {
    const uint32_t *listed = primitive->indices;
    uint32_t count = listed ? primitive->index_count : primitive->vertex_count;
    primitive->indices = IMPORT_SCRATCH(import, uint32_t, 3 * (size_t)count);
    primitive->index_count = 0;
    if (!primitive->indices) return false;
    for (uint32_t i = 0; i + 2 < count; i++) {
        const uint32_t strip[] = {i, i + 1 + i % 2, i + 2 - i % 2}, fan[] = {i + 1, i + 2, 0};
        uint32_t *corners = primitive->indices + primitive->index_count;
        for (int k = 0; k < 3; k++) {
            uint32_t place = mode == MODE_STRIP ? strip[k] : fan[k];
            corners[k] = listed ? listed[place] : place;
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
            primitive->index_count += 3;
        }
    }
    return true;
}

/// Draco gives separate triangles, even of a strip.
static bool read_draco_triangles(Import *import, const DracoMesh *mesh, Primitive *primitive) {
    uint32_t count = draco_mesh_triangle_count(mesh);
    if (!import_check_limit(import, count, IMPORT_MAX_TRIANGLES, "triangles")) return false;
    primitive->was_indexed = true;
    primitive->index_count = 3 * count;
    primitive->indices = IMPORT_SCRATCH(import, uint32_t, primitive->index_count);
    if (primitive->indices) draco_mesh_read_indices(mesh, primitive->indices);
    return primitive->indices != NULL;
}

static bool read_triangles(Gltf *gltf, Element element, size_t mode, Primitive *primitive) {
    Element accessor;
    if (!gltf_follow(gltf, element, "indices", "accessors", &accessor)) return false;
    primitive->was_indexed = accessor.json != NULL;
    if (accessor.json &&
        !gltf_read_indices(gltf, accessor, &primitive->indices, &primitive->index_count)) {
        return false;
    }
    return mode == MODE_TRIANGLES || separate_triangles(gltf->import, mode, primitive);
}

static bool read_contents(Gltf *gltf, Element element, const GltfVertices *vertices, size_t mode,
                          Element morph_weights, Primitive *primitive) {
    Import *import = gltf->import;
    Element material_element;
    GltfMaterial material;
    if (!gltf_follow(gltf, element, "material", "materials", &material_element) ||
        !gltf_read_material(gltf, material_element, vertices, &material))
        return false;
    *primitive = (Primitive){
        .vertices = IMPORT_SCRATCH(import, GoreVertex, vertices->count),
        .vertex_count = vertices->count,
        .material = material.material,
        .has_normals = element_child(vertices->attributes, "NORMAL").json != NULL,
    };
    char name[32];
    snprintf(name, sizeof name, "meshes[%d]", element.index);
    return primitive->vertices && add_positions_and_normals(gltf, vertices, 1, primitive) &&
           add_morphs(gltf, element_child(element, "targets"), morph_weights, primitive) &&
           read_uvs_and_colors(gltf, vertices, &material, primitive) &&
           read_influences(gltf, vertices, primitive) &&
           (vertices->draco ? read_draco_triangles(import, vertices->draco, primitive)
                            : read_triangles(gltf, element, mode, primitive)) &&
           primitive_finish(import, primitive, name);
}

bool gltf_read_primitive(Gltf *gltf, Element element, Element morph_weights, Primitive *primitive) {
    size_t mode = MODE_TRIANGLES;
    if (!gltf_size(gltf, element, "mode", &mode)) return false;
    if (mode > MODE_FAN) return GLTF_FAIL(gltf, element, "mode %zu is not one of glTF's", mode);
    if (mode < MODE_TRIANGLES) return import_warn(gltf->import, "points and lines are left out");
    GltfVertices vertices;
    bool read = gltf_open_vertices(gltf, element, &vertices) &&
                (vertices.count == 0 ||
                 read_contents(gltf, element, &vertices, mode, morph_weights, primitive));
    draco_mesh_destroy(vertices.draco);
    arena_free(&gltf->temporary);
    return read;
}
