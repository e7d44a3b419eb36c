// Fits the innards, and packs them into one mesh with hit hulls.
#include "anatomy/inner/fitting.h"

#include <string.h>

enum {
    /// Weights beyond these are too slight to see, and cost as much to skin.
    KEPT_INFLUENCES = 4,
    /// A hull is built from its shape's farthest points in this many directions and their
    /// opposites.
    HULL_AXES = 21,
};

static const float least_volume = 1e-7f; ///< m³

static bool fit_all(Fitting *fitting) {
    if (!body_surface_build(&fitting->scratch, fitting->anatomy, &fitting->skin)) return false;
    NeckBase neck_base;
    if (fitting->anatomy->kind == BODY_HUMANOID &&
        !(fit_trunk(fitting, &neck_base) && fit_head(fitting, neck_base)))
        return false;
    return fit_remaining_parts(fitting);
}

static GoreVertex pack_vertex(const ShellVertex *source) {
    GoreVertex vertex = {.position = v3_to_public(source->position),
                         .uv = {source->uv[0], source->uv[1]},
                         .color = {0, 0, 0, 255}};
    for (int i = 0; i < 3; i++)
        vertex.color[i] = (uint8_t)(255 * glm_clamp_zo(source->color.raw[i]) + 0.5f);
    float total = 0;
    for (int i = 0; i < KEPT_INFLUENCES; i++) total += source->skin.weights[i];
    for (int i = 0; i < KEPT_INFLUENCES; i++) {
        vertex.bones[i] = source->skin.bones[i];
        vertex.weights[i] = source->skin.weights[i] / total;
    }
    return vertex;
}

static void compute_normals(GoreVertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                            uint32_t index_count) {
    for (uint32_t i = 0; i < index_count; i += 3) {
        Vec3 corner = v3_from_public(vertices[indices[i]].position);
        Vec3 normal = v3_cross(v3_sub(v3_from_public(vertices[indices[i + 1]].position), corner),
                               v3_sub(v3_from_public(vertices[indices[i + 2]].position), corner));
        for (uint32_t j = i; j < i + 3; j++) {
            GoreVec3 *sum = &vertices[indices[j]].normal;
            *sum = v3_to_public(v3_add(v3_from_public(*sum), normal));
        }
    }
    for (uint32_t i = 0; i < vertex_count; i++)
        vertices[i].normal =
            v3_to_public(v3_direction(v3_from_public(vertices[i].normal), v3(0, 1, 0)));
}

/// Of the bones in the instance's part, the one that moves it most.
static int carrying_bone(const Fitting *fitting, const InnerInstance *instance) {
    const ShellVertex *vertices = instance_vertices(fitting, instance);
    Influences sum = {0};
    for (int i = 0; i < instance->vertex_count; i++) influences_mix(&sum, &vertices[i].skin, 1);
    for (int i = 0; i < GORE_MAX_INFLUENCES && sum.weights[i] > 0; i++)
        if (fitting->anatomy->bone_parts[sum.bones[i]] == instance->part) return sum.bones[i];
    return fitting->anatomy->parts[instance->part].bone;
}

/// Writes the extreme points of those that `hull` wraps, and returns how many.
static int find_extremes(const ShellVertex *vertices, int count, int hull, const Vec3 *axes,
                         Vec3 *extremes) {
    float reaches[2 * HULL_AXES];
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (vertices[i].hull != hull) continue;
        for (int j = 0; j < 2 * HULL_AXES; j++) {
            float reach = v3_dot(vertices[i].position, axes[j]);
            if (found && reach <= reaches[j]) continue;
            reaches[j] = reach;
            extremes[j] = vertices[i].position;
        }
        found = 2 * HULL_AXES;
    }
    return found;
}

static bool build_hulls(Arena *arena, const ShellVertex *vertices, int count, Inner *inner) {
    const float golden_angle = 2.399963f;
    Vec3 axes[2 * HULL_AXES], extremes[2 * HULL_AXES];
    for (int i = 0; i < HULL_AXES; i++) {
        float y = ((float)i + 0.5f) / HULL_AXES, radius = sqrtf(1 - y * y);
        float angle = golden_angle * (float)i;
        axes[2 * i] = v3(radius * cosf(angle), y, radius * sinf(angle));
        axes[2 * i + 1] = v3_negate(axes[2 * i]);
    }
    inner->hulls = ARENA_NEW(arena, Hull, SHELL_MAX_HULLS);
    if (!inner->hulls) return false;
    for (int hull = 0; hull < SHELL_MAX_HULLS; hull++) {
        int found = find_extremes(vertices, count, hull, axes, extremes);
        if (found && !hull_build(arena, extremes, found, &inner->hulls[inner->hull_count++]))
            return false;
    }
    return true;
}

static bool describe(Arena *arena, const Fitting *fitting, const InnerInstance *instance,
                     Inner *inner) {
    GoreMaterial *material = ARENA_COPY(arena, GoreMaterial, &instance->tissue->material, 1);
    inner->name = arena_print(arena, "%s", instance->name);
    if (!material || !inner->name) return false;
    bool recolored = false;
    for (int i = 0; i < 3; i++) {
        recolored |= material->color[i] != instance->color.raw[i];
        material->color[i] = instance->color.raw[i];
    }
    if (recolored) material->name = arena_print(arena, "%s_%s", material->name, instance->name);
    if (!material->name) return false;
    inner->range.material = recolored ? material : &instance->tissue->material;
    inner->group = name_without_side(inner->name);
    inner->kind = instance->tissue->kind;
    inner->part = instance->part;
    inner->bone = carrying_bone(fitting, instance);
    inner->volume = shell_volume(&fitting->shells, instance->first_index, instance->index_count);
    // A designer's model may be open or flat, and enclose nothing.
    inner->volume = fmaxf(inner->volume, least_volume);
    inner->mass = inner->volume * instance->tissue->density;

    if (!build_hulls(arena, instance_vertices(fitting, instance), instance->vertex_count, inner))
        return false;
    for (int i = 0; i < inner->hull_count; i++)
        inner->center =
            v3_add_scaled(inner->center, inner->hulls[i].center, 1 / (float)inner->hull_count);
    return true;
}

static bool pack(Innards *innards, Fitting *fitting) {
    shell_orient(&fitting->shells);
    int vertex_count = 0, index_count = 0;
    for (int i = 0; i < fitting->instances.count; i++) {
        vertex_count += fitting->instances.items[i].vertex_count;
        index_count += fitting->instances.items[i].index_count;
    }
    GoreVertex *vertices = ARENA_NEW(&innards->arena, GoreVertex, vertex_count);
    uint32_t *indices = ARENA_NEW(&innards->arena, uint32_t, index_count);
    innards->items = ARENA_NEW(&innards->arena, Inner, fitting->instances.count);
    if (!vertices || !indices || !innards->items) return false;

    GoreMesh *mesh = &innards->mesh;
    *mesh = (GoreMesh){.vertices = vertices, .indices = indices};
    for (int i = 0; i < fitting->instances.count; i++) {
        const InnerInstance *instance = &fitting->instances.items[i];
        Inner *inner = &innards->items[innards->count++];
        if (!describe(&innards->arena, fitting, instance, inner)) return false;
        inner->range.first_index = mesh->index_count;
        inner->range.index_count = (uint32_t)instance->index_count;
        for (int j = 0; j < instance->index_count; j++)
            indices[mesh->index_count++] =
                fitting->shells.indices.items[instance->first_index + j] -
                (uint32_t)instance->first_vertex + mesh->vertex_count;
        for (int j = 0; j < instance->vertex_count; j++)
            vertices[mesh->vertex_count++] = pack_vertex(&instance_vertices(fitting, instance)[j]);
    }
    compute_normals(vertices, mesh->vertex_count, indices, mesh->index_count);
    mesh_compute_key(mesh);
    return true;
}

Innards *innards_build(const GoreAllocator *allocator, const Anatomy *anatomy,
                       const OrganOverride *organs, int organ_count, Error *error) {
    Innards *innards = MEMORY_NEW(allocator, Innards, 1);
    if (innards) innards->arena.allocator = allocator;
    Fitting fitting = {.anatomy = anatomy,
                       .scratch = {.allocator = allocator},
                       .lasting = innards ? &innards->arena : NULL,
                       .shells = {.allocator = allocator}};
    bool built = ((innards && fit_all(&fitting)) || FAIL_MEMORY(error)) &&
                 fitting_apply_overrides(&fitting, organs, organ_count, error) &&
                 (pack(innards, &fitting) || FAIL_MEMORY(error));
    ARRAY_FREE(allocator, &fitting.instances);
    shell_free(&fitting.shells);
    arena_free(&fitting.scratch);
    if (built) return innards;
    innards_destroy(innards);
    return NULL;
}

void innards_destroy(Innards *innards) {
    if (!innards) return;
    arena_free(&innards->arena);
    memory_free(innards->arena.allocator, innards);
}

int innards_find(const Innards *innards, const char *name) {
    for (int i = 0; i < innards->count; i++)
        if (!strcmp(innards->items[i].name, name)) return i;
    return -1;
}
