// Chooses the tatters for a seam, a cut or a break.
#include "anatomy/flesh/tatters/tatter_builder.h"
#include "anatomy/limb_fractures.h"

enum { MOST_TUFTS = 7, MOST_SPLINTERS = 5 };

/// How a kind of seam tears. Lengths are metres on a human; a thin limb gets less.
typedef struct TearStyle {
    float flap_height, tooth_spacing, tuft_length, splinter_length, strand_length;
    int tufts, strands;
} TearStyle;

static const TearStyle at_joint = {0.06f, 0.011f, 0.04f, 0.115f, 0.16f, MOST_TUFTS, 3},
                       within_part = {0.028f, 0.022f, 0.026f, 0, 0, 3, 0},
                       within_head = {0.016f, 0.012f, 0.014f, 0, 0, 2, 0};

/// A stump of this radius, a human's upper arm, has tatters of their full length. Metres.
static const float full_radius = 0.05f;
/// Metres on a human. A smaller cap is a scrap of a seam, and stays bare.
static const float least_radius = 0.008f;
static const float widest_tuft = 0.028f, widest_bone = 0.021f, strand_radius = 0.0055f;
/// Metres on a human: the cut faces of bones within this of a cap's vertex stand in that cap.
static const float bone_gap = 0.02f;

typedef struct Seam {
    const Submesh *submesh;
    const TearStyle *style;
    Stump stump;
    float size;  ///< The model's,
    float scale; ///< and that of this seam's tatters.
    const GoreVertex *vertices;
    const uint32_t *indices; ///< Of its cap; it has none where separate shells meet.
    uint32_t index_count;
    GoreVertex anchor; ///< Stands in for those.
} Seam;

static const TearStyle *style_of(const ChunkSet *set, const Submesh *submesh) {
    if (submesh->facing == NO_CHUNK) return &at_joint;
    const SlicedModel *model = &set->model->model;
    const Slice *own = &model->slices[set->chunks[submesh->chunk].slice],
                *other = &model->slices[set->chunks[submesh->facing].slice];
    Zone zone = model->anatomy->parts[own->part].zone;
    if (own->part != other->part || own->is_stump || other->is_stump || zone > ZONE_TORSO)
        return &at_joint;
    return zone == ZONE_HEAD ? &within_head : &within_part;
}

/// A place on the seam whose depth beneath the skin is between these shares of the greatest.
static GoreVertex pick_place(TatterBuilder *builder, const Seam *seam, float low, float high) {
    enum { TRIES = 24 };
    GoreVertex place = seam->anchor;
    for (int i = 0; seam->index_count > 0 && i < TRIES; i++) {
        const uint32_t *corners =
            seam->indices + random_next(&builder->random) % (seam->index_count / 3) * 3;
        place = vertex_blend(&seam->vertices[corners[0]], &seam->vertices[corners[1]], 0.5f);
        place = vertex_blend(&place, &seam->vertices[corners[2]], 1.0f / 3);
        if (place.uv[0] >= low * place.uv[1] && place.uv[0] <= high * place.uv[1]) break;
    }
    if (seam->index_count > 0) return place;
    Vec3 out = v3_direction(v3_without(random_direction(&builder->random), seam->stump.normal),
                            v3_perpendicular(seam->stump.normal));
    place.uv[0] = seam->stump.radius * (low + high) / 2;
    place.position =
        v3_to_public(v3_add_scaled(seam->stump.center, out, seam->stump.radius - place.uv[0]));
    return place;
}

static void add_tufts(TatterBuilder *builder, const Seam *seam) {
    for (int i = 0; i < seam->style->tufts; i++) {
        GoreVertex place = pick_place(builder, seam, 0.3f, 0.8f);
        float radius = fminf(place.uv[0], widest_tuft * seam->size);
        float length = seam->style->tuft_length * seam->scale;
        tatter_add_tuft(builder,
                        (TatterRoot){&place, v3_from_public(place.position), seam->stump.normal,
                                     radius, length * random_between(&builder->random, 0.45f, 1)});
    }
}

static bool stands_in_cap(const Seam *seam, const GoreVertex *bone) {
    Vec3 place = v3_from_public(bone->position);
    if (v3_dot(v3_from_public(bone->normal), seam->stump.normal) < 0.5f ||
        v3_distance(place, seam->stump.center) > 2 * seam->stump.radius)
        return false;
    for (uint32_t i = 0; i < seam->index_count; i++) {
        Vec3 on_cap = v3_from_public(seam->vertices[seam->indices[i]].position);
        if (v3_distance(place, on_cap) < bone_gap * seam->size) return true;
    }
    return false;
}

/// Adds a vertex of a bone's cut face to the first root that it is near, or starts another.
static int cluster_vertex(const Seam *seam, const GoreVertex *vertex, TatterRoot *roots,
                          Bounds *faces, int count) {
    Vec3 place = v3_from_public(vertex->position);
    for (int i = 0; i < count; i++) {
        if (v3_distance(place, bounds_center(faces[i])) > 2 * widest_bone * seam->size) continue;
        faces[i] = bounds_include(faces[i], place);
        return count;
    }
    if (count == MOST_SPLINTERS || !stands_in_cap(seam, vertex)) return count;
    roots[count].like = vertex;
    faces[count] = bounds_include(bounds_empty(), place);
    return count + 1;
}

/// Finds where bones come through the cap, by leader clustering of their cut faces' vertices.
static int find_bones(const ChunkSet *set, const Seam *seam, TatterRoot roots[MOST_SPLINTERS]) {
    Bounds faces[MOST_SPLINTERS];
    int count = 0;
    for (const Submesh *face = set->submeshes; face < set->submeshes + set->submesh_count; face++) {
        const Chunk *chunk = &set->chunks[face->chunk];
        if (face->range.material != &marrow_cap_material ||
            chunk->container != seam->submesh->chunk)
            continue;
        const GoreMesh *mesh = chunk_mesh(chunk);
        for (uint32_t i = 0; i < face->range.index_count; i++) {
            const GoreVertex *vertex = &mesh->vertices[mesh->indices[face->range.first_index + i]];
            count = cluster_vertex(seam, vertex, roots, faces, count);
        }
    }
    for (int i = 0; i < count; i++) {
        roots[i].center = bounds_center(faces[i]);
        roots[i].radius = glms_vec3_max(v3_sub(faces[i].high, faces[i].low)) / 2;
    }
    return count;
}

static void add_splinters(TatterBuilder *builder, const Seam *seam) {
    // Shares of a stump's radius. A seam may pass between bones, or through their thin ends.
    const float bone_share = 0.36f, least_bone_share = 0.28f;
    GoreVertex middle = pick_place(builder, seam, 0.7f, 1);
    TatterRoot roots[MOST_SPLINTERS] = {{&middle, seam->stump.center, .radius = INFINITY}};
    int count = seam->index_count > 0 ? find_bones(builder->set, seam, roots) : 1;
    if (count == 0) roots[count++].center = v3_from_public(middle.position);
    for (int i = 0; i < count; i++) {
        TatterRoot root = roots[i];
        root.radius = fmaxf(root.radius, least_bone_share * seam->stump.radius / (float)count);
        root.radius =
            fminf(root.radius, fminf(widest_bone * seam->size, bone_share * seam->stump.radius));
        root.length = fminf(seam->style->splinter_length * seam->scale, 9 * root.radius) *
                      random_between(&builder->random, 0.75f, 1);
        root.axis = v3_direction(
            v3_add_scaled(seam->stump.normal, random_direction(&builder->random), 0.15f),
            seam->stump.normal);
        tatter_add_splinter(builder, root, seam->index_count > 0 ? root.radius : 3 * root.radius);
    }
}

static void add_strands(TatterBuilder *builder, const Seam *seam, Tear *tear) {
    float thickness = seam->stump.radius / (full_radius * seam->size);
    if (seam->style->strands == 0 || thickness < 0.35f) return;
    tear->strand_count = seam->style->strands + (thickness > 1.2f) - (thickness < 0.7f);
    for (StrandRoot *root = tear->strands; root < tear->strands + tear->strand_count; root++) {
        root->vertex = pick_place(builder, seam, 0.1f, 0.5f);
        root->vertex.normal = v3_to_public(seam->stump.normal);
        root->length =
            seam->style->strand_length * seam->scale * random_between(&builder->random, 0.5f, 1.2f);
        root->radius = strand_radius * seam->scale * random_between(&builder->random, 0.6f, 1.3f);
        vertex_weigh_for_fractures(builder->set->model->model.anatomy, &root->vertex);
    }
}

void tatter_dress_seam(TatterBuilder *builder, const Submesh *submesh, Tear *tear) {
    const ChunkSet *set = builder->set;
    const GoreMesh *mesh = chunk_mesh(&set->chunks[submesh->chunk]);
    Seam seam = {submesh,
                 style_of(set, submesh),
                 submesh->stump,
                 set->model->size,
                 .vertices = mesh->vertices,
                 .indices = mesh->indices + submesh->range.first_index,
                 .index_count = submesh->range.index_count,
                 .anchor = {.bones = {(uint16_t)submesh->stump.bone}, .weights = {1}}};
    tear->stump = submesh->stump;
    if (seam.index_count == 0) {
        // Between separate shells, they stand in the wound that marks the skin.
        if (seam.stump.wound_radius == 0) return;
        seam.stump.radius = seam.stump.wound_radius;
        seam.stump.center =
            v3_add_scaled(seam.stump.wound_center, seam.stump.normal, -0.3f * seam.stump.radius);
    }
    if (seam.stump.radius < least_radius * seam.size) return;
    float thickness = seam.stump.radius / (full_radius * seam.size);
    seam.scale = seam.size * fminf(1.5f * thickness, fminf(sqrtf(thickness), 1.3f));
    if (seam.index_count > 0)
        tatter_add_fringe(builder, submesh, seam.style->flap_height * seam.scale,
                          seam.style->tooth_spacing * seam.size);
    add_tufts(builder, &seam);
    if (seam.style->splinter_length > 0) add_splinters(builder, &seam);
    add_strands(builder, &seam, tear);
}

void tatter_dress_break(TatterBuilder *builder, const Part *part) {
    const SlicedModelData *model = builder->set->model;
    Rigid frame = fracture_frame(part);
    int near_bone = model->model.anatomy->skeleton.bone_count + part->bone;
    GoreVertex anchor = {.bones = {(uint16_t)near_bone}, .weights = {1}};
    float span = v3_distance(part->pivot, part->tip), girth = fminf(part->radius, 0.3f * span);
    Vec3 axis = quat_rotate(frame.rotation, glms_vec3_normalize(v3(1, -0.35f, 0)));
    Vec3 exit = rigid_point(frame, v3(0, -0.45f * girth, 0));
    float radius = fminf(0.3f * girth, widest_bone * model->size);
    tatter_add_splinter(builder, (TatterRoot){&anchor, exit, axis, radius, 2 * girth},
                        1.5f * girth);
    for (int side = -1; side <= 1; side++) {
        Vec3 place = v3(0, side ? -0.45f : -0.65f, 0.3f * (float)side);
        tatter_add_tuft(builder, (TatterRoot){&anchor, rigid_point(frame, v3_scale(place, girth)),
                                              axis, 0.4f * girth, 0.9f * girth});
    }
}
