// Wounds, stains and the rind of a cut, as copies of the triangles under them. Each triangle is
// clipped to a box, so that its texture coordinates stay within one sprite.
#include "draw/batches/batcher.h"

#include <string.h>

enum { MOST_CORNERS = 3 + 6 }; // Each side of the box can add one.
static const float lift = 0.0012f, skin_reach = 0.05f, rind_depth = 0.012f; // metres
static const float halo = 0.03f, trail_half_width = 0.014f, run_length = 0.16f;

/// A box on the skin, in the bind pose.
typedef struct Decal {
    Sprite sprite;
    Vec3 center;
    Vec3 axes[3]; ///< Each divided by the box's half size along it; the last points outward.
    Vec3 color;
} Decal;

typedef struct Corner {
    Vec3 in_box; ///< From -1 to 1 inside it.
    Vec3 position, normal;
} Corner;

/// The triangles that decals are laid on.
typedef struct DecalTarget {
    Batcher *batcher;
    const GoreVertex *bind;
    const Batch *solid;
    Batch *marks;
    Bounds bounds;    ///< Of `bind`.
    Vec3 *in_box;     ///< For each vertex.
    uint8_t *outside; ///< For each vertex: a bit for each side of the box that it is beyond.
} DecalTarget;

static int clip_to_side(Corner *corners, int count, int axis, float sign) {
    Corner kept[MOST_CORNERS + 1];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
        const Corner *from = &corners[i], *to = &corners[(i + 1) % count];
        float from_room = 1 - sign * from->in_box.raw[axis],
              to_room = 1 - sign * to->in_box.raw[axis];
        if (from_room >= 0) kept[kept_count++] = *from;
        if ((from_room >= 0) == (to_room >= 0) || kept_count == MOST_CORNERS) continue;
        float share = from_room / (from_room - to_room);
        kept[kept_count++] = (Corner){v3_lerp(from->in_box, to->in_box, share),
                                      v3_lerp(from->position, to->position, share),
                                      v3_lerp(from->normal, to->normal, share)};
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void add_triangle(const DecalTarget *target, const Decal *decal, const uint32_t indices[3]) {
    Corner corners[MOST_CORNERS];
    unsigned crossed = 0;
    for (int i = 0; i < 3; i++) {
        const GoreBatchVertex *vertex = &target->solid->vertices.items[indices[i]];
        corners[i] = (Corner){target->in_box[indices[i]], v3_from_public(vertex->position),
                              v3_from_public(vertex->normal)};
        crossed |= target->outside[indices[i]];
    }
    int count = 3;
    for (unsigned side = 0; side < 6; side++) {
        if (crossed >> side & 1U)
            count = clip_to_side(corners, count, (int)side / 2, side % 2 ? 1 : -1);
    }
    GoreBatchVertex vertices[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        const Corner *corner = &corners[i];
        vertices[i].position = v3_to_public(v3_add_scaled(corner->position, corner->normal, lift));
        vertices[i].normal = v3_to_public(corner->normal);
        art_place(decal->sprite, (corner->in_box.x + 1) / 2, (corner->in_box.y + 1) / 2,
                  vertices[i].uv);
        art_encode(decal->color, 1, vertices[i].color);
    }
    if (count >= 3) batch_add_polygon(target->batcher, target->marks, vertices, count);
}

/// Adds what lies in the box, by `target->in_box`, and does not face away from the decal.
static void add_triangles(const DecalTarget *target, const Decal *decal) {
    const float furthest_turn = -0.2f; // A cosine.
    const Batch *solid = target->solid;
    for (int i = 0; i < solid->vertices.count; i++) {
        unsigned outside = 0;
        for (unsigned axis = 0; axis < 3; axis++) {
            float place = target->in_box[i].raw[axis];
            outside |= ((unsigned)(place < -1) | (unsigned)(place > 1) << 1U) << (2 * axis);
        }
        target->outside[i] = (uint8_t)outside;
    }
    Vec3 outward = v3_direction(decal->axes[2], v3(0, 0, 0));
    for (int i = 0; i < solid->indices.count; i += 3) {
        const uint32_t *indices = solid->indices.items + i;
        if (target->outside[indices[0]] & target->outside[indices[1]] & target->outside[indices[2]])
            continue;
        if (v3_dot(v3_from_public(target->bind[indices[0]].normal), outward) > furthest_turn)
            add_triangle(target, decal, indices);
    }
}

/// `rotation` turns +Z outward.
static void project_decal(const DecalTarget *target, Decal decal, Quat rotation, Vec3 half_size) {
    Vec3 nearest = v3_max(target->bounds.low, v3_min(target->bounds.high, decal.center));
    if (v3_distance(nearest, decal.center) > v3_length(half_size)) return;
    Mat4 turn = m4_from_rigid((Rigid){rotation, v3(0, 0, 0)});
    for (int axis = 0; axis < 3; axis++)
        decal.axes[axis] = v3_scale(m4_column(&turn, axis), 1 / fmaxf(half_size.raw[axis], 1e-4f));
    for (int i = 0; i < target->solid->vertices.count; i++) {
        Vec3 offset = v3_sub(v3_from_public(target->bind[i].position), decal.center);
        target->in_box[i] = v3(v3_dot(offset, decal.axes[0]), v3_dot(offset, decal.axes[1]),
                               v3_dot(offset, decal.axes[2]));
    }
    add_triangles(target, &decal);
}

static void add_trail_decal(const DecalTarget *target, Vec3 start, Vec3 run, Vec3 normal,
                            Vec3 color) {
    Vec3 along = v3_without(run, normal);
    float length = v3_length(along);
    if (length < trail_half_width) return;
    along = v3_scale(along, 1 / length);
    project_decal(target, (Decal){SPRITE_TRAIL, v3_add_scaled(start, run, 0.5f), .color = color},
                  quat_from_axes(along, v3_cross(normal, along)),
                  v3(length / 2, trail_half_width, skin_reach + fabsf(v3_dot(run, normal)) / 2));
}

static void add_stain_decal(const DecalTarget *target, const GoreStain *stain, Vec3 blood) {
    Vec3 start = v3_from_public(stain->start), color = art_dried(blood, stain->wetness);
    Vec3 normal = v3_direction(v3_from_public(stain->normal), v3(0, 0, 1));
    add_trail_decal(target, start, v3_sub(v3_from_public(stain->end), start), normal, color);
    Vec3 across = v3_perpendicular(normal);
    float reach = stain->radius * 1.7f; // The sprite's blot fills only its middle.
    project_decal(target, (Decal){SPRITE_STAIN, start, .color = color},
                  quat_from_axes(across, v3_cross(normal, across)), v3(reach, reach, skin_reach));
}

static void add_wound_decal(const DecalTarget *target, const GoreWound *wound, Vec3 blood) {
    static const Sprite sprites[] = {[GORE_WOUND_HOLE] = SPRITE_HOLE,
                                     [GORE_WOUND_GASH] = SPRITE_GASH,
                                     [GORE_WOUND_CAVITY] = SPRITE_CAVITY};
    Vec3 center = v3_from_public(wound->center), radii = v3_from_public(wound->radii);
    Quat rotation = quat_from_public(wound->rotation);
    add_trail_decal(target, center, v3(0, -run_length - radii.y, 0),
                    quat_rotate(rotation, v3(0, 0, 1)), blood);
    float margin = wound->kind == GORE_WOUND_GASH ? halo / 2 : halo + radii.y * 0.3f;
    project_decal(target, (Decal){sprites[wound->kind], center, .color = v3_scale(blood, 1.3f)},
                  rotation, v3(radii.x + margin, radii.y + margin, fmaxf(radii.z, skin_reach)));
}

/// A cap's first texture coordinate is its depth beneath the skin.
static void add_skin_layers(const DecalTarget *target) {
    const Vec3 fat = v3(0.5f, 0.3f, 0.15f);
    for (int i = 0; i < target->solid->vertices.count; i++) {
        const GoreVertex *vertex = &target->bind[i];
        float depth = fminf(rind_depth, 0.25f * fmaxf(vertex->uv[1], 1e-3f));
        float around = sinf(17 * (vertex->position.x + vertex->position.y + vertex->position.z));
        target->in_box[i] = v3(2 * vertex->uv[0] / depth - 1, around, 0);
    }
    add_triangles(target, &(Decal){SPRITE_SKIN_LAYERS, .color = fat});
}

void item_add_marks(Batcher *batcher, const GoreDrawItem *item, const GoreVertex *bind,
                    const Batch *solid, Batch *marks) {
    GoreSurface surface = solid->shown.material->surface;
    if (surface != GORE_SURFACE_FLESH && surface_is_tissue(surface)) return;
    int count = solid->vertices.count;
    DecalTarget target = {batcher,
                          bind,
                          solid,
                          marks,
                          bounds_empty(),
                          ARENA_RAW(&batcher->item_scratch, Vec3, count + 1),
                          ARENA_RAW(&batcher->item_scratch, uint8_t, count + 1)};
    if (!target.in_box || !target.outside) {
        batcher->failed = true;
        return;
    }
    if (surface == GORE_SURFACE_FLESH) {
        if (item->missing_slices) add_skin_layers(&target);
        return;
    }
    for (int i = 0; i < count; i++)
        target.bounds = bounds_include(target.bounds, v3_from_public(bind[i].position));
    for (uint32_t i = 0; i < item->stain_count; i++)
        add_stain_decal(&target, &item->stains[i], color_of(item->stain_color));
    for (uint32_t i = 0; i < item->wound_count; i++)
        add_wound_decal(&target, &item->wounds[i], color_of(item->blood_color));
}
