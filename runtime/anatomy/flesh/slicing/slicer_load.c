// Loads a model into the editor, welding the vertices that texture seams and hard edges have split.
#include "anatomy/flesh/slicing/slicer.h"
#include "base/random.h"

#include <string.h>

/// Vertices weld if they round to one point of a grid this fine, in metres, and their weights
/// differ by no more than the tolerance.
static const float weld_grid = 4e-6f;
static const float weld_weight_tolerance = 0.03f;
/// Rigid meshes are accessories on a part if at least this share of its surface is skinned.
static const float least_skinned_share = 0.2f;

static bool weights_match(const GoreVertex *a, const GoreVertex *b) {
    float shared = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES && a->weights[i] > 0; i++) {
        for (int j = 0; j < GORE_MAX_INFLUENCES && b->weights[j] > 0; j++) {
            if (a->bones[i] == b->bones[j]) shared += fminf(a->weights[i], b->weights[j]);
        }
    }
    return shared >= 1 - weld_weight_tolerance;
}

static Vec3 grid_point(Vec3 position) {
    for (int axis = 0; axis < 3; axis++) {
        position.raw[axis] = floorf(position.raw[axis] / weld_grid + 0.5f);
    }
    return position;
}

/// Gives a wedge the very position and weights of the one that stands for its point.
static bool snap(ChunkEditor *editor, Wedge *wedge) {
    const Wedge *point = &editor->wedges.items[wedge->point];
    GoreVertex *copy = ARENA_COPY(editor->scratch, GoreVertex, wedge->vertex, 1);
    if (!copy) return false;
    copy->position = point->vertex->position;
    memcpy(copy->bones, point->vertex->bones, sizeof copy->bones);
    memcpy(copy->weights, point->vertex->weights, sizeof copy->weights);
    wedge->vertex = copy;
    wedge->posed = point->posed;
    return true;
}

static bool add_wedges(ChunkEditor *editor, const GoreMesh *mesh) {
    uint32_t capacity = 16;
    while (capacity < 2 * mesh->vertex_count) capacity *= 2;
    uint32_t *table = ARENA_NEW(editor->scratch, uint32_t, capacity); // One more than a wedge.
    int wanted = 2 * (editor->wedges.count + (int)mesh->vertex_count);
    if (!table || !ARRAY_RESERVE(editor->scratch->allocator, &editor->wedges, wanted)) {
        return false;
    }
    Wedge *wedges = editor->wedges.items;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t index = (uint32_t)editor->wedges.count++;
        Wedge *wedge = &wedges[index];
        *wedge = (Wedge){&mesh->vertices[i], v3_from_public(mesh->vertices[i].position), 0, 0};
        Vec3 place = grid_point(wedge->posed);
        uint32_t slot = (uint32_t)hash_bytes(&place, sizeof place, 0) & (capacity - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (capacity - 1)) {
            const Wedge *other = &wedges[table[slot] - 1];
            if (v3_distance(grid_point(other->posed), place) > 0) continue;
            if (weights_match(other->vertex, wedge->vertex)) break;
        }
        if (table[slot] == 0) table[slot] = index + 1;
        wedge->point = table[slot] - 1;
        if (wedge->point != index && !snap(editor, wedge)) return false;
    }
    return true;
}

static bool add_surface(ChunkEditor *editor, int chunk, const GoreMesh *mesh, GoreMeshRange range,
                        uint32_t first_wedge) {
    if (range.index_count == 0) return true;
    Submesh submesh = {.kind = SUBMESH_SURFACE, .chunk = chunk, .facing = NO_CHUNK, .range = range};
    submesh.wedges =
        ARENA_COPY(editor->scratch, uint32_t, mesh->indices + range.first_index, range.index_count);
    if (!submesh.wedges) return false;
    for (uint32_t i = 0; i < range.index_count; i++) submesh.wedges[i] += first_wedge;
    return editor_add_submesh(editor, submesh);
}

static const GoreVertex *section_vertex(const Anatomy *anatomy, int section, uint32_t index) {
    uint32_t first = anatomy->sections[section].range.first_index;
    return &anatomy->mesh.vertices[anatomy->mesh.indices[first + index]];
}

/// Adds up each part's skinned area, and its rigid area.
static void measure_areas(const Anatomy *anatomy, float areas[ANATOMY_MAX_PARTS][2]) {
    for (int i = 0; i < anatomy->section_count; i++) {
        for (uint32_t j = 0; j < anatomy->sections[i].range.index_count; j += 3) {
            const GoreVertex *first = section_vertex(anatomy, i, j);
            Vec3 a = v3_from_public(first->position);
            Vec3 b = v3_from_public(section_vertex(anatomy, i, j + 1)->position);
            Vec3 c = v3_from_public(section_vertex(anatomy, i, j + 2)->position);
            areas[anatomy->bone_parts[first->bones[0]]][anatomy->sections[i].rigid] +=
                v3_length(v3_cross(v3_sub(b, a), v3_sub(c, a))) / 2;
        }
    }
}

/// An accessory is numbered by its bone, so one of several materials or meshes stays together.
static bool find_accessories(Slicer *slicer) {
    const Anatomy *anatomy = slicer->anatomy;
    slicer->accessory_count = anatomy->mesh.vertex_count;
    slicer->accessories =
        ARENA_NEW(slicer->editor.scratch, int, slicer->accessory_count + MOST_PLUGS);
    if (!slicer->accessories) return false;
    for (uint32_t i = 0; i < anatomy->mesh.vertex_count; i++) slicer->accessories[i] = -1;
    float areas[ANATOMY_MAX_PARTS][2] = {0};
    measure_areas(anatomy, areas);
    for (int i = 0; i < anatomy->section_count; i++) {
        if (!anatomy->sections[i].rigid) continue;
        for (uint32_t j = 0; j < anatomy->sections[i].range.index_count; j++) {
            const GoreVertex *vertex = section_vertex(anatomy, i, j);
            const float *area = areas[anatomy->bone_parts[vertex->bones[0]]];
            if (area[0] < least_skinned_share * (area[0] + area[1])) continue;
            slicer->accessories[vertex - anatomy->mesh.vertices] = vertex->bones[0];
        }
    }
    return true;
}

bool slicer_load(Slicer *slicer) {
    ChunkEditor *editor = &slicer->editor;
    const Anatomy *anatomy = slicer->anatomy;
    const Innards *innards = slicer->model->model.innards;
    const GoreAllocator *allocator = editor->scratch->allocator;
    Chunk body = {.inner = NO_INNER,
                  .reshaped = true,
                  .bone = anatomy->parts[0].bone,
                  .center = anatomy->parts[0].center};
    if (!ARRAY_PUSH(allocator, &editor->chunks, body) || !add_wedges(editor, &anatomy->mesh)) {
        return false;
    }
    for (int i = 0; i < anatomy->section_count; i++) {
        if (!add_surface(editor, 0, &anatomy->mesh, anatomy->sections[i].range, 0)) return false;
    }
    if (!find_accessories(slicer) || !slicer_plug_holes(slicer)) return false;
    uint32_t first_wedge = (uint32_t)editor->wedges.count;
    if (!add_wedges(editor, &innards->mesh)) return false;
    for (int i = 0; i < innards->count; i++) {
        const Inner *inner = &innards->items[i];
        Chunk chunk = {.inner = i,
                       .inside = true,
                       .reshaped = true,
                       .bone = inner->bone,
                       .center = inner->center};
        if (!ARRAY_PUSH(allocator, &editor->chunks, chunk) ||
            !add_surface(editor, 1 + i, &innards->mesh, inner->range, first_wedge)) {
            return false;
        }
    }
    return true;
}
