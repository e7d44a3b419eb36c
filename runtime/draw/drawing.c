// The draw list: the world as it stands between the last two physics steps.
#include "draw/drawing.h"

#include "anatomy/limb_fractures.h"
#include "animation/skinning.h"
#include "body/crowds/despawning.h"
#include "body/posing/actor_pose.h"
#include "body/posing/drawn_pose.h"
#include "body/posing/flops.h"
#include "body/props/props.h"
#include "draw/attachment_items.h"
#include "draw/coat_drawing.h"
#include "draw/substance_drawing.h"
#include "draw/wound_drawing.h"
#include "world/world_state.h"

#include <string.h>

_Static_assert(sizeof(Mat4) == sizeof(GoreMat4) && sizeof(Vec3) == sizeof(GoreVec3),
               "arrays of these are handed to the host as they are");

/// Where the picture is likely to be taken from.
static Vec3 center_of_interest(const Simulation *sim) {
    const Actor *first = actor_after(sim, NULL);
    return sim->viewer.exists || !first ? sim->viewer.eye : first->position;
}

static bool add_prop(Frame *frame, const Simulation *sim, const Prop *prop) {
    RigidBodyState state = prop_state(sim, prop);
    Rigid pose = rigid_interpolate(state.pose, state.previous_pose, frame->steps_ago);
    if (prop->endless) pose = prop_pose_under(prop, center_of_interest(sim));
    Mat4 matrix = glms_scale_uni(m4_from_rigid(pose), prop->scale);
    GoreDrawItem item = {.mesh = &prop->mesh,
                         .ranges = prop->ranges,
                         .range_count = (uint32_t)prop->range_count,
                         .bones = ARENA_COPY(&frame->arena, GoreMat4, &matrix, 1),
                         .bone_count = 1,
                         .center = v3_to_public(pose.position),
                         .radius = prop->radius,
                         .tint = {1, 1, 1}};
    return item.bones && coats_dress_prop(frame, prop, &item) && frame_add_item(frame, &item);
}

/// Takes out of an item what the gore level does not show.
static void censor(GoreLevel level, const Actor *actor, bool inner, GoreDrawItem *item) {
    const Vec3 clay = v3(0.08f, 0.08f, 0.08f);
    if (level == GORE_LEVEL_FULL) return;
    // A body that is nothing but bones keeps them.
    bool is_body = item->substance && item->substance->bare;
    if ((inner && !is_body) || !actor->flesh->slices) item->range_count = 0;
    item->wound_count = 0;
    item->wound_volume = NULL;
    if (level == GORE_LEVEL_REDUCED) return;
    item->missing_slices = 0;
    memcpy(item->blood_color, clay.raw, sizeof item->blood_color);
}

bool drawing_add_item(GoreWorld *world, Frame *frame, const Actor *actor, bool inner,
                      GoreDrawItem item) {
    FOR_EACH_SYSTEM(world, style_item,
                    system->style_item(world, state, frame, actor, inner, &item));
    censor(world->gore_level, actor, inner, &item);
    return item.range_count == 0 || frame_add_item(frame, &item);
}

/// Adds what a batch has of the actor's substance number `substance`.
static bool add_batch(GoreWorld *world, Frame *frame, const Actor *actor, GoreDrawItem item,
                      const FleshBatch *batch, int substance) {
    const Mat4 *skin = (const Mat4 *)item.bones;
    PosedBatch posed = flesh_pose_batch(
        actor->flesh, batch, skin, flops_jaw_turn(actor, frame->steps_ago, skin), &frame->arena);
    if (!posed.bones) return false;
    item.mesh = posed.mesh;
    item.bones = (const GoreMat4 *)posed.bones;
    item.bone_count = (uint32_t)posed.bone_count;
    item.missing_slices |= flesh_parted_slices(actor->flesh, batch->hangs);
    FleshBatch shown = *batch;
    if (batch->inner && !wounds_expose_innards(
                            frame, actor, substance_bares_innards(actor, substance), &shown, &item))
        return false;
    item.ranges = shown.ranges;
    item.range_count = (uint32_t)shown.range_count;
    if (batch->inner) item.tint[0] = item.tint[1] = item.tint[2] = 1;
    if (!substance_dress_item(frame, actor, substance, batch->inner, &item)) return false;
    // An organ from a model has plain materials, which wounds would carve.
    if (batch->inner && item.range_count > 0 &&
        item.ranges->material->surface == GORE_SURFACE_PLAIN)
        item.wound_volume = NULL;
    return drawing_add_item(world, frame, actor, batch->inner, item);
}

bool frame_add_actor(GoreWorld *world, Frame *frame, Actor *actor, const Mat4 *skin,
                     Sphere bounds) {
    const Anatomy *anatomy = actor_anatomy(actor);
    GoreDrawItem item = {
        .bones = (const GoreMat4 *)skin,
        .bone_count = (uint32_t)anatomy->skeleton.bone_count,
        .center = v3_to_public(bounds.center),
        .radius =
            bounds.radius + actor_height(actor) / 2, // Hair, capes and held props have no hulls.
        .missing_slices = actor->damaged ? ~actor->flesh->slices : 0,
        .melt = fmaxf(actor->melt - actor->melt_rate * frame->steps_ago * PHYSICS_STEP_SECONDS, 0),
        .melt_floor = actor->melt_floor,
        .actor = ID_OF(GoreActorId, actor->id),
    };
    memcpy(item.tint, actor->type->tint.raw, sizeof item.tint);
    memcpy(item.blood_color, actor->type->substances->blood_color.raw, sizeof item.blood_color);
    if (!wounds_dress_item(frame, actor, &item)) return false;
    if (!coats_dress_item(&world->sim, frame, actor, &item)) return false;
    FleshBatch plain;
    int count = 0;
    const FleshBatch *batches = substance_batches(actor, &plain, &count);
    for (int i = 0; i < count; i++) {
        for (int substance = 0; substance < actor->type->substance_count; substance++) {
            if (!add_batch(world, frame, actor, item, &batches[i], substance)) return false;
        }
    }
    if (actor->attachments && !frame_add_attachments(world, frame, actor, item)) return false;
    bool added = world->gore_level != GORE_LEVEL_FULL || coats_draw_xray(frame, actor, item);
    FOR_EACH_SYSTEM(world, draw_actor,
                    added &= system->draw_actor(world, state, frame, actor, &item));
    return added;
}

/// `despawn` is the one that holds `actor`, or null.
static bool add_actor(GoreWorld *world, Frame *frame, Actor *actor, Despawn *despawn) {
    if (actor->hidden || coats_hide_actor(&world->sim, actor)) return true;
    const Anatomy *anatomy = actor_anatomy(actor);
    Mat4 *skin = ARENA_RAW(&frame->arena, Mat4, anatomy->skeleton.bone_count);
    if (!skin) return false;
    Sphere bounds = despawn ? despawn_pose(&world->sim, despawn, frame->steps_ago, skin)
                            : actor_drawn_pose(&world->sim, actor, frame->steps_ago, skin);
    return frame_add_actor(world, frame, actor, skin, bounds);
}

static void prefetch(const void *memory, size_t size) {
    for (size_t i = 0; i < size; i += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)memory + i);
}

/// Drawing a piece is mostly waiting for its memory, so that of the next two is asked for early.
static void prefetch_after(const Simulation *sim, const Actor *actor) {
    const Actor *next = actor_after(sim, actor);
    if (!next || !next->limp) return;
    const Actor *later = actor_after(sim, next);
    if (later) prefetch(later, sizeof *later);
    prefetch(next->flesh, sizeof *next->flesh);
    prefetch(next->followers,
             (size_t)actor_anatomy(next)->skeleton.bone_count * sizeof *next->followers);
}

static bool fill_frame(GoreWorld *world, Frame *frame) {
    const Simulation *sim = &world->sim;
    bool filled = true;
    frame->list.environment = &world->scenery.environment;
    FOR_EACH_ACTOR(sim, actor) {
        prefetch_after(sim, actor);
        filled &= add_actor(world, frame, actor, NULL);
    }
    for (int i = 0; i < sim->despawns.count; i++) {
        Despawn *despawn = &sim->despawns.items[i];
        filled &= add_actor(world, frame, &despawn->body, despawn);
    }
    for (uint32_t i = 0; i < sim->props.end; i++) {
        const Prop *prop = pool_at(&sim->props, i);
        if (prop && prop->visible) filled &= add_prop(frame, sim, prop);
    }
    FOR_EACH_SYSTEM(world, draw, filled &= system->draw(world, state, frame));
    for (int i = 0; i < world->scenery.lights.count; i++)
        filled &= frame_add_light(frame, &world->scenery.lights.items[i]);
    return filled || FAIL_MEMORY(&world->error);
}

const GoreDrawList *gore_world_draw_list(GoreWorld *world) {
    if (!world) return NULL;
    const Clock *clock = &world->clock;
    Frame *frame = world_frame(world);
    world_notice_events(world);
    frame_begin(frame);
    frame->ticks_ago = 1 - clock->shown_share;
    frame->time = world_shown_time(world);
    frame->steps_ago = world_shown_steps_ago(world);
    bool filled = false;
    PROFILED(world, "draw_list", filled = fill_frame(world, frame));
    return filled ? frame_finish(frame) : NULL;
}

void gore_draw_item_skin(const GoreDrawItem *item, GoreVec3 *positions, GoreVec3 *normals) {
    if (!item || !positions) return;
    const GoreMesh *mesh = item->mesh;
    const Mat4 *bones = (const Mat4 *)item->bones;
    if (item->bone_count > 1) {
        skin_vertices(skinning_best_path(), mesh->vertices, mesh->vertex_count, bones,
                      (Vec3 *)positions, (Vec3 *)normals);
        return;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const GoreVertex *vertex = &mesh->vertices[i];
        positions[i] = v3_to_public(m4_point(bones, v3_from_public(vertex->position)));
        Vec3 normal = m4_direction(bones, v3_from_public(vertex->normal));
        if (normals) normals[i] = v3_to_public(glms_vec3_normalize(normal));
    }
}
