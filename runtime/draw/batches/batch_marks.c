// What lies on an item's surface: its wounds and stains as decals, and the layers of skin on its
// caps. They are all overlays, and share one batch.
#include "draw/batches/batcher.h"

static const float skin_reach = 0.05f; // metres
static const float halo = 0.03f, trail_half_width = 0.014f, run_length = 0.16f;

/// The triangles that marks are laid on.
typedef struct DecalTarget {
    Batcher *batcher;
    const Batch *solid;
} DecalTarget;

const Overlay *overlay_stand_in(const Batcher *batcher) {
    static const Overlay empty = {0};
    return batcher->marks_wait ? &empty : NULL;
}

bool overlay_begin(Batcher *batcher, int vertex_count, int index_count) {
    const GoreAllocator *pool = &batcher->geometry.allocator;
    batcher->overlay_vertices.count = batcher->overlay_indices.count = 0;
    return ARRAY_RESERVE(pool, &batcher->overlay_vertices, vertex_count + 1) &&
           ARRAY_RESERVE(pool, &batcher->overlay_indices, index_count + 1);
}

Overlay *overlay_finish(Batcher *batcher) {
    uint32_t vertex_count = (uint32_t)batcher->overlay_vertices.count;
    uint32_t index_count = (uint32_t)batcher->overlay_indices.count;
    size_t vertex_bytes = vertex_count * sizeof(OverlayVertex),
           index_bytes = index_count * sizeof(uint32_t);
    Overlay *overlay = memory_resize(&batcher->geometry.allocator, NULL, 1,
                                     sizeof *overlay + vertex_bytes + index_bytes);
    if (!overlay) return NULL;
    *overlay = (Overlay){.vertex_count = vertex_count,
                         .index_count = index_count,
                         .indices = (void *)(overlay->vertices + vertex_count)};
    memcpy(overlay->vertices, batcher->overlay_vertices.items, vertex_bytes);
    memcpy(overlay->indices, batcher->overlay_indices.items, index_bytes);
    return overlay;
}

/// `overlay` is null if memory ran out.
static void add_mark(const DecalTarget *target, const Overlay *overlay, Vec3 color) {
    Batcher *batcher = target->batcher;
    if (overlay && overlay->index_count == 0) return;
    Mark mark = {overlay, .solid = target->solid->vertices};
    art_encode(color, 1, mark.color);
    batcher->failed |= !overlay || !ARRAY_PUSH(batcher->allocator, &batcher->marks, mark);
}

static void project_decal(const DecalTarget *target, Sprite sprite, Vec3 center, Vec3 color,
                          Quat rotation, Vec3 half_size) {
    Decal decal = {rotation, center, half_size, .sprite = (int)sprite};
    add_mark(target, decal_overlay(target->batcher, target->solid->bind, &decal), color);
}

static void add_trail_decal(const DecalTarget *target, Vec3 start, Vec3 run, Vec3 normal,
                            Vec3 color) {
    Vec3 along = v3_without(run, normal);
    float length = v3_length(along);
    if (length < trail_half_width) return;
    along = v3_scale(along, 1 / length);
    project_decal(target, SPRITE_TRAIL, v3_add_scaled(start, run, 0.5f), color,
                  quat_from_axes(along, v3_cross(normal, along)),
                  v3(length / 2, trail_half_width, skin_reach + fabsf(v3_dot(run, normal)) / 2));
}

static void add_stain_decal(const DecalTarget *target, const GoreStain *stain, Vec3 blood) {
    Vec3 start = v3_from_public(stain->start), color = art_dried(blood, stain->wetness);
    Vec3 normal = v3_direction(v3_from_public(stain->normal), v3(0, 0, 1));
    add_trail_decal(target, start, v3_sub(v3_from_public(stain->end), start), normal, color);
    Vec3 across = v3_perpendicular(normal);
    float reach = stain->radius * 1.7f; // The sprite's blot fills only its middle.
    project_decal(target, SPRITE_STAIN, start, color,
                  quat_from_axes(across, v3_cross(normal, across)), v3(reach, reach, skin_reach));
}

static void add_wound_decal(const DecalTarget *target, const GoreWound *wound, Vec3 blood,
                            bool bleeds) {
    static const Sprite sprites[] = {[GORE_WOUND_HOLE] = SPRITE_HOLE,
                                     [GORE_WOUND_GASH] = SPRITE_GASH,
                                     [GORE_WOUND_CAVITY] = SPRITE_CAVITY};
    Vec3 center = v3_from_public(wound->center), radii = v3_from_public(wound->radii);
    Quat rotation = quat_from_public(wound->rotation);
    if (bleeds)
        add_trail_decal(target, center, v3(0, -run_length - radii.y, 0),
                        quat_rotate(rotation, v3(0, 0, 1)), blood);
    float margin = wound->kind == GORE_WOUND_GASH ? halo / 2 : halo + radii.y * 0.3f;
    project_decal(target, sprites[wound->kind], center, v3_scale(blood, 1.3f), rotation,
                  v3(radii.x + margin, radii.y + margin, fmaxf(radii.z, skin_reach)));
}

void item_find_marks(Batcher *batcher, const GoreDrawItem *item, const Batch *solid) {
    const Vec3 fat = v3(0.5f, 0.3f, 0.15f);
    GoreSurface surface = solid->shown.material->surface;
    DecalTarget target = {batcher, solid};
    if (surface == GORE_SURFACE_FLESH && item->missing_slices &&
        !item_layer(item, solid->shown.material))
        add_mark(&target, skin_layers_overlay(batcher, solid->bind, item->mesh), fat);
    if (surface_is_tissue(surface)) return;
    for (uint32_t i = 0; i < item->stain_count; i++)
        add_stain_decal(&target, &item->stains[i], color_of(item->stain_color));
    for (uint32_t i = 0; i < item->wound_count; i++)
        add_wound_decal(&target, &item->wounds[i], color_of(item->blood_color), item_bleeds(item));
}

void marks_fill_batch(Batcher *batcher, Batch *batch) {
    const Mark *marks = batcher->marks.items;
    int count = batcher->marks.count;
    batcher->marks.count = 0;
    size_t vertex_count = 0, index_count = 0;
    for (int i = 0; i < count; i++) {
        vertex_count += marks[i].overlay->vertex_count;
        index_count += marks[i].overlay->index_count;
    }
    if (!batch_reserve(batcher, batch, vertex_count, index_count)) return;
    for (int i = 0; i < count; i++)
        overlay_pose(marks[i].overlay, marks[i].solid, marks[i].color, batch);
}
