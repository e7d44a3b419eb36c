// Tatters and strands as draw items, and the wobble of organs.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "anatomy/limb_fractures.h"
#include "body/posing/actor_pose.h"
#include "body/posing/flops.h"
#include "draw/drawing.h"
#include "draw/substance_drawing.h"
#include "features/tears/tears.h"
#include "world/world_state.h"

enum { STRANDS_IN_A_ROPE = 4, STRANDS_ON_A_JAW = 4 };
/// Of the stump's radius: how far apart the strands of a rope are rooted, and how thick they are.
static const float rope_spread = 0.45f, rope_thickness = 0.15f;

void tears_style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                      GoreDrawItem *item) {
    (void)world;
    bool is_soft =
        inner && item->range_count > 0 && item->ranges->material->surface == GORE_SURFACE_ORGAN;
    const Quiver *quiver = is_soft && !actor->flesh->slices ? tears_quiver(state, actor->id) : NULL;
    Mat4 *bones = quiver ? ARENA_COPY(&frame->arena, Mat4, item->bones, item->bone_count) : NULL;
    if (!bones) return;
    const FleshPart *link = &actor->flesh->parts[0];
    Mat4 strain = wobble_matrix(&quiver->wobble, m4_point(&bones[link->center_bone], link->center),
                                frame->steps_ago);
    for (uint32_t i = 0; i < item->bone_count; i++) bones[i] = m4_multiply(strain, bones[i]);
    item->bones = (const GoreMat4 *)bones;
}

/// The strands by which `actor` dangles, if it does. Returns how many.
static int pose_rope(GoreWorld *world, const Tears *tears, const Frame *frame, const Actor *actor,
                     const Mat4 *skin, StrandPath *paths) {
    Simulation *sim = &world->sim;
    const Dangle *dangle = tears->dangles.items, *end = dangle + tears->dangles.count;
    while (dangle < end && !handle_equal(dangle->piece, actor->id)) dangle++;
    Tie tie;
    if (dangle == end || !dangle_find_tie(sim, dangle, &tie)) return 0;
    actor_past_skin(sim, tie.holder, frame->steps_ago, sim->scratch_skin);
    Vec3 across = v3_scale(v3_perpendicular(tie.own->normal), rope_spread * tie.own->radius);
    for (int i = 0; i < STRANDS_IN_A_ROPE; i++) {
        Quat turn = quat_about(2 * PI * (float)i / STRANDS_IN_A_ROPE, tie.own->normal);
        Vec3 root = v3_add(v3_lerp(tie.anchor, tie.own->center, 0.4f), quat_rotate(turn, across));
        // Both ends are sunk in the flesh, and every other strand runs the other way.
        Vec3 sunk = v3_scale(tie.own->normal, rope_spread * tie.own->radius);
        Vec3 ends[] = {m4_point(&skin[tie.own->bone], v3_sub(root, sunk)),
                       m4_point(&sim->scratch_skin[tie.other->bone], v3_add(root, sunk))};
        float radius = rope_thickness * fminf(tie.own->radius * actor_size(actor), tie.length);
        paths[i] = strand_between(ends[i % 2], ends[1 - i % 2],
                                  tie.length * (1.3f + 0.2f * (float)i), radius, sim->gravity);
    }
    return STRANDS_IN_A_ROPE;
}

/// The strands that span the gap above a hanging jaw, which `jaw_skin` poses. Returns how many.
static int pose_cheeks(const Simulation *sim, const Actor *actor, const Mat4 *skin,
                       const Mat4 *jaw_skin, StrandPath *paths) {
    // Sideways and forwards from the gap's middle, in its radii.
    static const Vec3 roots[STRANDS_ON_A_JAW] = {
        {{0.62f, 0, 0.15f}}, {{-0.62f, 0, 0.1f}}, {{0.42f, 0, 0.5f}}, {{-0.5f, 0, 0.38f}}};
    const float thickness = 0.075f, depth = 0.15f, slack = 1.08f;
    const Stump *gap = flesh_jaw_gap(actor->flesh);
    if (!gap || !stump_is_soft(sim, actor, gap)) return 0;
    int bone = actor_character(actor)->sliced->jaw.bone;
    for (int i = 0; i < STRANDS_ON_A_JAW; i++) {
        Vec3 root = v3_add_scaled(gap->center, v3_without(roots[i], gap->normal), gap->radius);
        Vec3 sunk = v3_scale(gap->normal, depth * gap->radius);
        Vec3 upper = m4_point(&skin[bone], v3_add(root, sunk));
        Vec3 lower = m4_point(&jaw_skin[bone], v3_sub(root, sunk));
        paths[i] = strand_between(upper, lower, slack * v3_distance(upper, lower),
                                  thickness * gap->radius * actor_size(actor), sim->gravity);
    }
    return STRANDS_ON_A_JAW;
}

static bool add_strands(GoreWorld *world, Tears *tears, Frame *frame, const Actor *actor,
                        GoreDrawItem item, const Mat4 *jointed, const Mat4 *jaw_skin) {
    StrandPath paths[STRANDS_IN_A_ROPE + STRANDS_ON_A_JAW + MOST_STRANDS];
    const Quiver *quiver = tears_quiver(tears, actor->id);
    int count = pose_rope(world, tears, frame, actor, jointed, paths);
    count += pose_cheeks(&world->sim, actor, jointed, jaw_skin, paths + count);
    count += strands_pose(quiver ? &quiver->strands : NULL, &world->sim, actor, jointed,
                          frame->steps_ago, paths + count);
    if (count > MOST_STRANDS) count = MOST_STRANDS;
    if (count == 0) return true;
    // The mesh has every strand, and a host may skin all of it. Those not in use collapse.
    enum { BONE_COUNT = MOST_STRANDS * STRAND_JOINTS };
    Mat4 *bones = ARENA_NEW(&frame->arena, Mat4, BONE_COUNT);
    GoreMeshRange *range = ARENA_RAW(&frame->arena, GoreMeshRange, 1);
    uint16_t *coats = ARENA_NEW(&frame->arena, uint16_t, BONE_COUNT);
    if (!bones || !range || !coats) return false;
    const Flesh *flesh = actor->flesh;
    int bone =
        flesh->stump_count ? flesh->stumps[0].bone : actor_character(actor)->sliced->jaw.bone;
    for (int i = flesh->stump_count - 1; i >= 0; i--) {
        if (stump_is_soft(&world->sim, actor, &flesh->stumps[i])) bone = flesh->stumps[i].bone;
    }
    for (int i = 0; item.coat_count > 0 && i < count * STRAND_JOINTS; i++)
        coats[i] = item.bone_coats[bone];
    item.bone_coats = coats;
    for (int i = 0; i < count; i++)
        strand_mesh_skin(&paths[i], i, bones + (ptrdiff_t)i * STRAND_JOINTS);
    const Substance *substance =
        part_substance(actor->type, actor_anatomy(actor)->bone_parts[bone]);
    *range = (GoreMeshRange){substance_material(substance, &flesh_cap_material, true), 0,
                             (uint32_t)(count * STRAND_INDICES)};
    substance_label_item(substance, &item);
    item.mesh = &tears->tubes.mesh;
    item.ranges = range;
    item.range_count = 1;
    item.bones = (const GoreMat4 *)bones;
    item.bone_count = BONE_COUNT;
    return drawing_add_item(world, frame, actor, false, item);
}

static bool add_tatters(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem all) {
    for (int i = 0; i < actor->type->substance_count; i++) {
        GoreDrawItem item = all;
        if (actor->type->substances[i].tatters &&
            !(substance_dress_item(frame, actor, i, false, &item) &&
              drawing_add_item(world, frame, actor, false, item)))
            return false;
    }
    return true;
}

bool tears_draw_actor(GoreWorld *world, void *state, Frame *frame, const Actor *actor,
                      const GoreDrawItem *body) {
    Tears *tears = state;
    if (!actor->damaged || !actor->flesh->slices || world->gore_level != GORE_LEVEL_FULL)
        return true;
    bool is_unranked = actor_is_piece(actor) && tears->newest_ranked > 0 &&
                       actor->number > tears->newest_ranked + MOST_TATTERED_UNRANKED;
    if (is_unranked) return true;
    float prominence = tears_prominence(&world->sim, actor);
    if (prominence == 0 || prominence < tears->least_tattered) return true;
    int count = 0;
    const FleshBatch *batches = flesh_tatters(actor->flesh, &frame->arena, &count);
    const Mat4 *skin = (const Mat4 *)body->bones;
    const Mat4 *jointed = flesh_jointed_skin(actor->flesh, skin, &frame->arena),
               *jaw_skin = jointed;
    if (!batches || !jointed) return false;
    GoreDrawItem item = *body;
    item.bone_count = 2 * body->bone_count;
    item.wound_count = 0;
    item.wound_volume = NULL;
    for (const FleshBatch *batch = batches; batch < batches + count; batch++) {
        if (batch->hangs) {
            Quat turn = flops_jaw_turn(actor, frame->steps_ago, skin);
            jaw_skin = flesh_pose_batch(actor->flesh, batch, skin, turn, &frame->arena).bones;
            if (jaw_skin) jaw_skin = flesh_jointed_skin(actor->flesh, jaw_skin, &frame->arena);
            if (!jaw_skin) return false;
        }
        item.bones = (const GoreMat4 *)(batch->hangs ? jaw_skin : jointed);
        item.missing_slices =
            body->missing_slices | flesh_parted_slices(actor->flesh, batch->hangs);
        item.mesh = batch->mesh;
        item.ranges = batch->ranges;
        item.range_count = (uint32_t)batch->range_count;
        if (!add_tatters(world, frame, actor, item)) return false;
    }
    return add_strands(world, tears, frame, actor, item, jointed, jaw_skin);
}
