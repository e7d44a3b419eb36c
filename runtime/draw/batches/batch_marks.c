// Wounds and stains, as copies of the triangles under them. Each triangle is clipped to a box, so
// that its texture coordinates stay within one sprite.
#include "draw/batches/batcher.h"

#include <string.h>

enum { MOST_CORNERS = 3 + 6 };         // Each side of the box can add one.
static const float skin_reach = 0.05f; // metres
static const float halo = 0.03f, trail_half_width = 0.014f, run_length = 0.16f;

/// A box on the skin, in the bind pose.
typedef struct Decal {
    Vec3 center;
    Vec3 axes[3]; ///< Each divided by the box's half size along it; the last points outward.
} Decal;

typedef struct Corner {
    Vec3 in_box;  ///< From -1 to 1 inside it.
    Vec3 weights; ///< Barycentric.
} Corner;

/// The triangles that decals are laid on.
typedef struct DecalTarget {
    Batcher *batcher;
    const GoreVertex *sources; ///< The item's mesh.
    const Batch *solid;
    Batch *marks;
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
                                      v3_lerp(from->weights, to->weights, share)};
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static const GoreVertex *bind_vertex(const DecalTarget *target, uint32_t index) {
    return &target->sources[target->solid->bind->sources[index]];
}

/// A bit for each side of the box that the point is beyond.
static unsigned outcode(Vec3 in_box) {
    unsigned code = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        float place = in_box.raw[axis];
        code |= ((unsigned)(place < -1) | (unsigned)(place > 1) << 1U) << (2 * axis);
    }
    return code;
}

/// Adds the part of a triangle that lies in the box.
static void clip_triangle(Batcher *batcher, DecalPolygons *polygons, Sprite sprite,
                          uint32_t triangle, const Vec3 in_box[3]) {
    const unsigned codes[] = {outcode(in_box[0]), outcode(in_box[1]), outcode(in_box[2])};
    if (codes[0] & codes[1] & codes[2]) return;
    unsigned crossed = codes[0] | codes[1] | codes[2];
    Corner corners[MOST_CORNERS] = {
        {in_box[0], v3(1, 0, 0)}, {in_box[1], v3(0, 1, 0)}, {in_box[2], v3(0, 0, 1)}};
    int count = 3;
    for (unsigned side = 0; side < 6; side++) {
        if (crossed >> side & 1U)
            count = clip_to_side(corners, count, (int)side / 2, side % 2 ? 1 : -1);
    }
    if (count < 3) return;
    if (!ARRAY_RESERVE(batcher->allocator, polygons, polygons->count + count)) {
        batcher->failed = true;
        return;
    }
    for (const Corner *corner = corners; corner < corners + count; corner++) {
        DecalVertex *vertex = &polygons->items[polygons->count++];
        *vertex = (DecalVertex){triangle, .weights = {corner->weights.y, corner->weights.z}};
        art_place(sprite, (corner->in_box.x + 1) / 2, (corner->in_box.y + 1) / 2, vertex->uv);
    }
}

static inline Vec3 blend(GoreVec3 a, GoreVec3 b, GoreVec3 c, const float weights[2]) {
    float own = 1 - weights[0] - weights[1];
    return v3(own * a.x + weights[0] * b.x + weights[1] * c.x,
              own * a.y + weights[0] * b.y + weights[1] * c.y,
              own * a.z + weights[0] * b.z + weights[1] * c.z);
}

/// Adds polygons to the marks, just off the solid batch as it is posed.
static void pose_polygons(const DecalTarget *target, const DecalPolygons *polygons, Vec3 color) {
    Batch *marks = target->marks;
    if (!batch_reserve(target->batcher, marks, polygons->count, 3 * polygons->count)) return;
    GoreBatchVertex placed;
    art_encode(color, 1, placed.color);
    const GoreBatchVertex *solid = target->solid->vertices.items;
    for (int i = 0, first = 0; i < polygons->count; i++) {
        const DecalVertex *vertex = &polygons->items[i];
        const uint32_t *at = target->solid->bind->indices + vertex->triangle;
        const GoreBatchVertex *a = &solid[at[0]], *b = &solid[at[1]], *c = &solid[at[2]];
        Vec3 normal = blend(a->normal, b->normal, c->normal, vertex->weights);
        Vec3 position = blend(a->position, b->position, c->position, vertex->weights);
        placed.position = v3_to_public(v3_add_scaled(position, normal, MARK_LIFT));
        placed.normal = v3_to_public(normal);
        memcpy(placed.uv, vertex->uv, sizeof placed.uv);
        uint32_t number = (uint32_t)marks->vertices.count++;
        marks->vertices.items[number] = placed;
        if (vertex->triangle != polygons->items[first].triangle) first = i;
        if (i < first + 2) continue;
        const uint32_t fan[] = {number - (uint32_t)(i - first), number - 1, number};
        memcpy(marks->indices.items + marks->indices.count, fan, sizeof fan);
        marks->indices.count += 3;
    }
}

static Vec3 into_box(const Decal *decal, Vec3 point) {
    Vec3 offset = v3_sub(point, decal->center);
    return v3(v3_dot(offset, decal->axes[0]), v3_dot(offset, decal->axes[1]),
              v3_dot(offset, decal->axes[2]));
}

/// The separating axis test, along the decal's three axes.
static bool may_touch(const Decal *decal, Bounds bounds) {
    Vec3 center = into_box(decal, bounds_center(bounds));
    Vec3 half = v3_scale(v3_sub(bounds.high, bounds.low), 0.5f);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(center.raw[axis]) > 1 + v3_dot(half, glms_vec3_abs(decal->axes[axis])))
            return false;
    }
    return true;
}

static void measure_clusters(const DecalTarget *target, BindMesh *bind) {
    for (uint32_t i = 0; i < bind->index_count; i++) {
        Bounds *cluster = &bind->clusters[i / INDICES_IN_A_CLUSTER];
        Vec3 position = v3_from_public(bind_vertex(target, bind->indices[i])->position);
        *cluster = i % INDICES_IN_A_CLUSTER ? bounds_include(*cluster, position)
                                            : (Bounds){position, position};
    }
    bind->has_clusters = true;
}

/// Adds what lies in the box and does not face away from it. `rotation` turns +Z outward.
static void project_decal(const DecalTarget *target, Sprite sprite, Vec3 center, Vec3 color,
                          Quat rotation, Vec3 half_size) {
    const float furthest_turn = -0.2f; // A cosine.
    BindMesh *bind = target->solid->bind;
    if (!bind->has_clusters) measure_clusters(target, bind);
    Decal decal = {.center = center};
    DecalPolygons *polygons = &target->batcher->decal;
    polygons->count = 0;
    Mat4 turn = m4_from_rigid((Rigid){rotation, v3(0, 0, 0)});
    for (int axis = 0; axis < 3; axis++)
        decal.axes[axis] = v3_scale(m4_column(&turn, axis), 1 / fmaxf(half_size.raw[axis], 1e-4f));
    Vec3 outward = m4_column(&turn, 2);
    for (uint32_t first = 0; first < bind->index_count; first += INDICES_IN_A_CLUSTER) {
        if (!may_touch(&decal, bind->clusters[first / INDICES_IN_A_CLUSTER])) continue;
        for (uint32_t i = first; i < first + INDICES_IN_A_CLUSTER && i < bind->index_count;
             i += 3) {
            const uint32_t *indices = bind->indices + i;
            if (v3_dot(v3_from_public(bind_vertex(target, indices[0])->normal), outward) <=
                furthest_turn)
                continue;
            Vec3 in_box[3];
            for (int k = 0; k < 3; k++)
                in_box[k] =
                    into_box(&decal, v3_from_public(bind_vertex(target, indices[k])->position));
            clip_triangle(target->batcher, polygons, sprite, i, in_box);
        }
    }
    pose_polygons(target, polygons, color);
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

void item_add_marks(Batcher *batcher, const GoreDrawItem *item, const Batch *solid, Batch *marks) {
    GoreSurface surface = solid->shown.material->surface;
    DecalTarget target = {batcher, item->mesh->vertices, solid, marks};
    if (surface == GORE_SURFACE_FLESH && item->missing_slices &&
        !item_layer(item, solid->shown.material))
        item_add_skin_layers(batcher, item, solid, marks);
    if (surface_is_tissue(surface)) return;
    for (uint32_t i = 0; i < item->stain_count; i++)
        add_stain_decal(&target, &item->stains[i], color_of(item->stain_color));
    for (uint32_t i = 0; i < item->wound_count; i++)
        add_wound_decal(&target, &item->wounds[i], color_of(item->blood_color), item_bleeds(item));
}
