#include "anatomy/limb_fractures.h"

#include "anatomy/flesh/chunk.h"
#include "anatomy/motion/limb_motion.h"
#include "base/random.h"

#include <string.h>

_Static_assert((int)ANATOMY_MAX_PARTS <= (int)FRACTURE_JAW, "the jaw's bit must be no part's");

/// The skin bends over this much either side of a break: of the limb's radius, and of its length.
static const float bend_radius_share = 0.5f, bend_length_share = 0.15f;
/// A hanging jaw slips down and forward by these shares of its distance from its hinge.
static const float jaw_drop_share = 0.22f, jaw_slip_share = 0.12f;
static const float shortest_limb = 1e-3f; // metres

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcmp(name + length - ending_length, ending) == 0;
}

bool part_can_fracture(const Part *part) {
    return part->zone > ZONE_TORSO && part->parent != NO_PART &&
           v3_distance(part->pivot, part->tip) > shortest_limb && !ends_with(part->name, "_hand") &&
           !ends_with(part->name, "_foot");
}

Rigid fracture_frame(const Part *part) {
    Vec3 along = v3_direction(v3_sub(part->tip, part->pivot), v3(0, -1, 0));
    // A kink that a joint could make would pass for one, so it goes backwards and to one side.
    Vec3 way = quat_rotate(part->child_joint_frame, v3(0, -0.6f, 0.8f));
    return (Rigid){
        quat_from_axes(along, v3_direction(v3_without(way, along), v3_perpendicular(along))),
        v3_lerp(part->pivot, part->tip, 0.5f)};
}

Quat fracture_near_turn(const Anatomy *anatomy, int index, const Mat4 *skin) {
    const Part *part = &anatomy->parts[index];
    Vec3 middle = m4_point(&skin[part->bone], v3_lerp(part->pivot, part->tip, 0.5f));
    Vec3 own = v3_direction(v3_sub(m4_point(&skin[part->bone], part->pivot), middle), v3(0, 1, 0));
    Vec3 socket = m4_point(&skin[bone_joint_parent(anatomy, part->bone)], part->pivot);
    return quat_between(own, v3_direction(v3_sub(socket, middle), own));
}

/// From 0 on the far side of a part's break to 1 on the near side.
static float near_share(const Part *part, Vec3 position) {
    Vec3 span = v3_sub(part->tip, part->pivot);
    float length = v3_length(span);
    float beyond = v3_dot(v3_sub(position, part->pivot), span) / length - length / 2;
    float bend = fmaxf(fminf(bend_radius_share * part->radius, bend_length_share * length), 1e-6f);
    return 1 - glm_smoothstep(-bend, bend, beyond);
}

/// Keeps the heaviest influences, in order.
static void add_influence(GoreVertex *vertex, int bone, float weight) {
    int place = GORE_MAX_INFLUENCES - 1;
    if (!(weight > vertex->weights[place])) return;
    for (; place > 0 && vertex->weights[place - 1] < weight; place--) {
        vertex->bones[place] = vertex->bones[place - 1];
        vertex->weights[place] = vertex->weights[place - 1];
    }
    vertex->bones[place] = (uint16_t)bone;
    vertex->weights[place] = weight;
}

void vertex_weigh_for_fractures(const Anatomy *anatomy, GoreVertex *vertex) {
    const GoreVertex old = *vertex;
    int bone_count = anatomy->skeleton.bone_count;
    memset(vertex->bones, 0, sizeof vertex->bones);
    memset(vertex->weights, 0, sizeof vertex->weights);
    for (int i = 0; i < GORE_MAX_INFLUENCES && old.weights[i] > 0; i++) {
        int bone = old.bones[i];
        const Part *part = bone < bone_count ? &anatomy->parts[anatomy->bone_parts[bone]] : NULL;
        float share =
            part && part_can_fracture(part) ? near_share(part, v3_from_public(old.position)) : 0;
        add_influence(vertex, bone, old.weights[i] * (1 - share));
        add_influence(vertex, bone_count + bone, old.weights[i] * share);
    }
    float sum = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) sum += vertex->weights[i];
    for (int i = 0; sum > 0 && i < GORE_MAX_INFLUENCES; i++) vertex->weights[i] /= sum;
}

const GoreMesh *store_jointed_mesh(MeshStore *store, const Anatomy *anatomy, bool inner) {
    const GoreMesh *mesh = &store->meshes[inner];
    GoreMesh *jointed = &store->jointed[inner];
    if (jointed->vertices) return jointed;
    GoreVertex *vertices = ARENA_RAW(&store->arena, GoreVertex, mesh->vertex_count + 1);
    if (!vertices) return NULL;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = mesh->vertices[i];
        vertex_weigh_for_fractures(anatomy, &vertices[i]);
    }
    *jointed = *mesh;
    jointed->vertices = vertices;
    jointed->key = hash_bytes("jointed", sizeof "jointed", mesh->key);
    return jointed;
}

static Mat4 turn_about(Quat turn, Vec3 pivot, Vec3 shift) {
    return m4_from_rigid((Rigid){turn, v3_sub(v3_add(pivot, shift), quat_rotate(turn, pivot))});
}

Mat4 *flesh_jointed_skin(const Flesh *flesh, const Mat4 *skin, Arena *arena) {
    const Anatomy *anatomy = flesh_chunks(flesh)->model->model.anatomy;
    int count = anatomy->skeleton.bone_count;
    Mat4 *jointed = ARENA_RAW(arena, Mat4, 2 * count);
    if (!jointed) return NULL;
    memcpy(jointed, skin, (size_t)count * sizeof *skin);
    memcpy(jointed + count, skin, (size_t)count * sizeof *skin);
    for (int index = 0; flesh->fractures && index < anatomy->part_count; index++) {
        if (!(flesh->fractures >> index & 1)) continue;
        const Part *part = &anatomy->parts[index];
        Mat4 change =
            turn_about(fracture_near_turn(anatomy, index, skin),
                       m4_point(&skin[part->bone], fracture_frame(part).position), v3(0, 0, 0));
        for (int bone = 0; bone < count; bone++) {
            if (anatomy->bone_parts[bone] == index)
                jointed[count + bone] = m4_multiply(change, skin[bone]);
        }
    }
    return jointed;
}

SliceMask flesh_parted_slices(const Flesh *flesh, bool from_jaw) {
    if (!flesh->jaw_hangs) return 0;
    SliceMask jaw = UINT64_C(1) << flesh_chunks(flesh)->model->model.jaw.slice;
    return from_jaw ? ~jaw : jaw;
}

PosedBatch flesh_pose_batch(const Flesh *flesh, const FleshBatch *batch, const Mat4 *skin,
                            Quat jaw_turn, Arena *arena) {
    const SlicedModel *model = &flesh_chunks(flesh)->model->model;
    int count = model->anatomy->skeleton.bone_count;
    if (batch->jointed)
        return (PosedBatch){batch->jointed, flesh_jointed_skin(flesh, skin, arena), 2 * count};
    if (!batch->hangs) return (PosedBatch){batch->mesh, skin, count};
    const Jaw *jaw = &model->jaw;
    Quat head = skin_rotation(skin, jaw->bone);
    Vec3 slip = v3_scale(v3(0, -jaw_drop_share, jaw_slip_share),
                         v3_distance(jaw->hinge, model->slices[jaw->slice].center));
    Mat4 change =
        turn_about(quat_multiply(quat_multiply(head, jaw_turn), quat_inverse(head)),
                   m4_point(&skin[jaw->bone], jaw->hinge), m4_direction(&skin[jaw->bone], slip));
    Mat4 *bones = ARENA_RAW(arena, Mat4, count);
    for (int bone = 0; bones && bone < count; bone++) bones[bone] = m4_multiply(change, skin[bone]);
    return (PosedBatch){batch->mesh, bones, count};
}

/// A jaw hinges at its back, at the height of its top there.
static Jaw find_jaw(const ChunkSet *set) {
    const float back_share = 0.25f; // Of its length.
    for (const Chunk *chunk = set->chunks; chunk < set->chunks + set->chunk_count; chunk++) {
        const Slice *slice = &set->model->model.slices[chunk->slice];
        if (chunk->inside || chunk->vertex_count == 0 || strcmp(slice->name, "jaw") != 0 ||
            slice->parent == NO_SLICE)
            continue;
        const GoreVertex *vertices = chunk_vertices(chunk);
        Bounds all = bounds_empty(), back = bounds_empty();
        for (uint32_t i = 0; i < chunk->vertex_count; i++)
            all = bounds_include(all, v3_from_public(vertices[i].position));
        for (uint32_t i = 0; i < chunk->vertex_count; i++) {
            if (vertices[i].position.z <= glm_lerp(all.low.z, all.high.z, back_share))
                back = bounds_include(back, v3_from_public(vertices[i].position));
        }
        return (Jaw){chunk->slice, chunk->bone, v3(chunk->center.x, back.high.y, back.low.z)};
    }
    return (Jaw){.slice = NO_SLICE};
}

bool sliced_model_prepare_fractures(SlicedModelData *model, MeshStore *store, const ChunkSet *set) {
    model->model.jaw = find_jaw(set);
    return store_jointed_mesh(store, model->model.anatomy, false) &&
           store_jointed_mesh(store, model->model.anatomy, true);
}

bool flesh_fracture(const Flesh *flesh, SliceMask slices, Arena *scratch, Separation *separation,
                    Error *error) {
    *separation = (Separation){0};
    ChunkSet set = *flesh_chunks(flesh);
    const SlicedModel *model = &set.model->model;
    for (int i = 0; i < model->slice_count; i++) {
        if (!(slices >> i & 1)) continue;
        int part = model->slices[i].part;
        if (i == model->jaw.slice) set.fractures |= UINT64_C(1) << FRACTURE_JAW;
        if (part_can_fracture(&model->anatomy->parts[part])) set.fractures |= UINT64_C(1) << part;
    }
    if (set.fractures == flesh->fractures) return true;
    int *groups = ARENA_NEW(scratch, int, set.chunk_count);
    Flesh **pieces = ARENA_NEW(scratch, Flesh *, 1);
    Piece *piece = groups && pieces ? piece_create(&set, groups, 0, 1, scratch) : NULL;
    if (!piece) return FAIL_MEMORY(error);
    pieces[0] = &piece->flesh;
    *separation = (Separation){.pieces = pieces, .piece_count = 1};
    return true;
}
