// The draw list: the world as it stands between the last two physics steps.
#include "animation/skinning.h"
#include "body/actor_pose.h"
#include "body/props.h"
#include "world/world_state.h"

#include <string.h>

_Static_assert(sizeof(Mat4) == sizeof(GoreMat4) && sizeof(Vec3) == sizeof(GoreVec3),
               "arrays of these are handed to the host as they are");

/// A list being filled, in the frame's arena.
typedef struct Frame {
    Arena *arena;
    GoreDrawList *list;
    const GoreDrawItem **items;
    float steps_ago;
} Frame;

static bool add_item(Frame *frame, const GoreDrawItem *item) {
    frame->items[frame->list->item_count] = ARENA_COPY(frame->arena, GoreDrawItem, item, 1);
    return frame->items[frame->list->item_count++] != NULL;
}

static bool add_prop(Frame *frame, const Stage *stage, const Prop *prop) {
    TargetState state = prop_state(stage, prop);
    Rigid pose = rigid_interpolate(state.pose, state.previous_pose, frame->steps_ago);
    Mat4 matrix = m4_from_rigid(pose);
    GoreDrawItem item = {.mesh = &prop->mesh,
                         .ranges = prop->ranges,
                         .range_count = (uint32_t)prop->range_count,
                         .bones = ARENA_COPY(frame->arena, GoreMat4, &matrix, 1),
                         .bone_count = 1,
                         .center = v3_to_public(pose.position),
                         .radius = prop->radius,
                         .tint = {1, 1, 1}};
    return item.bones && add_item(frame, &item);
}

/// Whether its bones and organs can be seen.
static bool is_opened(const Actor *actor) {
    bool opened = actor->flesh != actor_character(actor)->sliced->whole || actor->melt > 0;
    for (int i = 0; i < actor->wound_count; i++)
        opened |= actor->wounds[i].kind == GORE_WOUND_CAVITY;
    return opened;
}

static bool add_actor(Frame *frame, Stage *stage, const Actor *actor) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Mat4 *skin = ARENA_NEW(frame->arena, Mat4, anatomy->skeleton.bone_count);
    if (!skin) return false;
    actor_past_skin(stage, actor, frame->steps_ago, skin);
    Sphere bounds = flesh_bounds(actor->flesh, skin);
    GoreDrawItem item = {
        .mesh = &anatomy->mesh,
        .ranges = actor_character(actor)->ranges,
        .range_count = (uint32_t)anatomy->section_count,
        .bones = (const GoreMat4 *)skin,
        .bone_count = (uint32_t)anatomy->skeleton.bone_count,
        .center = v3_to_public(bounds.center),
        .radius = bounds.radius + anatomy->height / 2, // Hair, capes and held props have no hulls.
        .missing_slices = actor->damaged ? ~actor->flesh->slices : 0,
        .melt =
            actor->melt > 0
                ? fmaxf(actor->melt - actor->melt_rate * frame->steps_ago * PHYSICS_STEP_SECONDS, 0)
                : 0,
        .melt_floor = actor->melt_floor,
        .wounds = actor->wounds,
        .wound_count = (uint32_t)actor->wound_count,
    };
    memcpy(item.tint, actor->type->tint.raw, sizeof item.tint);
    memcpy(item.blood_color, actor->type->blood_color.raw, sizeof item.blood_color);
    if (!actor->damaged) return add_item(frame, &item);
    for (int i = 0; i < actor->flesh->batch_count; i++) {
        const FleshBatch *batch = &actor->flesh->batches[i];
        if (batch->inner && !is_opened(actor)) continue;
        GoreDrawItem layer = item;
        layer.mesh = batch->mesh;
        layer.ranges = batch->ranges;
        layer.range_count = (uint32_t)batch->range_count;
        if (batch->inner) {
            layer.wound_count = 0;
            layer.tint[0] = layer.tint[1] = layer.tint[2] = 1;
        }
        if (!add_item(frame, &layer)) return false;
    }
    return true;
}

static bool add_items(Frame *frame, Stage *stage) {
    size_t most = stage->props.count;
    FOR_EACH_ACTOR(stage, actor) most += (size_t)actor->flesh->batch_count + 1;
    frame->items = ARENA_NEW(frame->arena, const GoreDrawItem *, most);
    frame->list->items = frame->items;
    if (!frame->items) return false;
    FOR_EACH_ACTOR(stage, actor) {
        if (!add_actor(frame, stage, actor)) return false;
    }
    for (uint32_t i = 0; i < stage->props.end; i++) {
        const Prop *prop = pool_at(&stage->props, i);
        if (prop && prop->visible && !add_prop(frame, stage, prop)) return false;
    }
    return true;
}

static bool add_light(Frame *frame, const GoreWorld *world, double now) {
    GoreDrawList *list = frame->list;
    int lamp_count = world->scenery.lights.count;
    const GoreLight **lights =
        ARENA_NEW(frame->arena, const GoreLight *, lamp_count + FLASHES_CAPACITY);
    const GoreStreak **streaks = ARENA_NEW(frame->arena, const GoreStreak *, FLASHES_CAPACITY);
    GoreLight *glows = ARENA_NEW(frame->arena, GoreLight, FLASHES_CAPACITY);
    GoreStreak *tracers = ARENA_NEW(frame->arena, GoreStreak, FLASHES_CAPACITY);
    if (!lights || !streaks || !glows || !tracers) return false;
    for (int i = 0; i < FLASHES_CAPACITY; i++) {
        if (flashes_light(&world->flashes, i, now, &glows[i]))
            lights[list->light_count++] = &glows[i];
        if (flashes_streak(&world->flashes, i, now, &tracers[i]))
            streaks[list->streak_count++] = &tracers[i];
    }
    for (int i = 0; i < lamp_count; i++)
        lights[list->light_count++] = &world->scenery.lights.items[i];
    list->lights = lights;
    list->streaks = streaks;
    list->environment = &world->scenery.environment;
    return true;
}

const GoreDrawList *gore_world_draw_list(GoreWorld *world) {
    if (!world) return NULL;
    const Clock *clock = &world->clock;
    world_notice_events(world);
    arena_reset(&world->replies.frame);
    double shown_step =
        ((double)clock->game_time - (1 - clock->shown_share) * (double)clock->last_tick_length) /
        TIME_UNITS_IN_A_STEP;
    Frame frame = {.arena = &world->replies.frame,
                   .list = ARENA_NEW(&world->replies.frame, GoreDrawList, 1),
                   // Only the last step is known; a little before it is guessed from its motion.
                   .steps_ago = glm_clamp((float)((double)world->stage.step - shown_step), 0, 2)};
    if (frame.list && add_items(&frame, &world->stage) &&
        add_light(&frame, world, shown_step / TICKS_IN_A_SECOND)) {
        return frame.list;
    }
    (void)FAIL_MEMORY(&world->error);
    return NULL;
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
