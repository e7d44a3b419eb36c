// Wounds, stains and the layers of skin round a cut, as copies of the triangles under them. Each
// triangle is clipped to a box, so that its texture coordinates stay within one sprite.
#include "draw/batches/batcher.h"

#include <string.h>

enum { MOST_CORNERS = 3 + 6 }; // Each side of the box can add one.
static const float lift = 0.0012f, skin_reach = 0.05f, skin_depth = 0.012f; // metres
static const float halo = 0.03f, trail_half_width = 0.014f, run_length = 0.16f;

/// A box on the skin, in the bind pose.
typedef struct Decal {
    Sprite sprite;
    Vec3 center;
    Vec3 axes[3]; ///< Each divided by the box's half size along it; the last points outward.
    uint8_t color[4];
} Decal;

typedef struct Corner {
    Vec3 in_box; ///< From -1 to 1 inside it.
    Vec3 position, normal;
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
                                      v3_lerp(from->position, to->position, share),
                                      v3_lerp(from->normal, to->normal, share)};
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
static void add_triangle(const DecalTarget *target, const Decal *decal, const uint32_t indices[3],
                         const Vec3 in_box[3]) {
    const unsigned codes[] = {outcode(in_box[0]), outcode(in_box[1]), outcode(in_box[2])};
    if (codes[0] & codes[1] & codes[2]) return;
    unsigned crossed = codes[0] | codes[1] | codes[2];
    Corner corners[MOST_CORNERS];
    for (int i = 0; i < 3; i++) {
        const GoreBatchVertex *vertex = &target->solid->vertices.items[indices[i]];
        corners[i] =
            (Corner){in_box[i], v3_from_public(vertex->position), v3_from_public(vertex->normal)};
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
        memcpy(vertices[i].color, decal->color, sizeof decal->color);
    }
    if (count >= 3) batch_add_polygon(target->batcher, target->marks, vertices, count);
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
    Decal decal = {.sprite = sprite, .center = center};
    art_encode(color, 1, decal.color);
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
            add_triangle(target, &decal, indices, in_box);
        }
    }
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

static void add_wound_decal(const DecalTarget *target, const GoreWound *wound, Vec3 blood) {
    static const Sprite sprites[] = {[GORE_WOUND_HOLE] = SPRITE_HOLE,
                                     [GORE_WOUND_GASH] = SPRITE_GASH,
                                     [GORE_WOUND_CAVITY] = SPRITE_CAVITY};
    Vec3 center = v3_from_public(wound->center), radii = v3_from_public(wound->radii);
    Quat rotation = quat_from_public(wound->rotation);
    add_trail_decal(target, center, v3(0, -run_length - radii.y, 0),
                    quat_rotate(rotation, v3(0, 0, 1)), blood);
    float margin = wound->kind == GORE_WOUND_GASH ? halo / 2 : halo + radii.y * 0.3f;
    project_decal(target, sprites[wound->kind], center, v3_scale(blood, 1.3f), rotation,
                  v3(radii.x + margin, radii.y + margin, fmaxf(radii.z, skin_reach)));
}

/// A cap's first texture coordinate is its depth beneath the skin.
static void add_skin_layers(const DecalTarget *target) {
    const Vec3 fat = v3(0.5f, 0.3f, 0.15f);
    const BindMesh *bind = target->solid->bind;
    Decal decal = {.sprite = SPRITE_SKIN_LAYERS};
    art_encode(fat, 1, decal.color);
    Vec3 *in_box = ARENA_RAW(&target->batcher->item_scratch, Vec3, bind->vertex_count + 1);
    target->batcher->failed |= !in_box;
    for (uint32_t i = 0; in_box && i < bind->vertex_count; i++) {
        const GoreVertex *vertex = bind_vertex(target, i);
        float depth = fminf(skin_depth, 0.25f * fmaxf(vertex->uv[1], 1e-3f));
        float around = sinf(17 * (vertex->position.x + vertex->position.y + vertex->position.z));
        in_box[i] = v3(2 * vertex->uv[0] / depth - 1, around, 0);
    }
    for (uint32_t i = 0; in_box && i < bind->index_count; i += 3) {
        const uint32_t *at = bind->indices + i;
        add_triangle(target, &decal, at, (Vec3[]){in_box[at[0]], in_box[at[1]], in_box[at[2]]});
    }
}

void item_add_marks(Batcher *batcher, const GoreDrawItem *item, const Batch *solid, Batch *marks) {
    GoreSurface surface = solid->shown.material->surface;
    DecalTarget target = {batcher, item->mesh->vertices, solid, marks};
    if (surface == GORE_SURFACE_FLESH && item->missing_slices) add_skin_layers(&target);
    if (surface_is_tissue(surface)) return;
    for (uint32_t i = 0; i < item->stain_count; i++)
        add_stain_decal(&target, &item->stains[i], color_of(item->stain_color));
    for (uint32_t i = 0; i < item->wound_count; i++)
        add_wound_decal(&target, &item->wounds[i], color_of(item->blood_color));
}
