// Choosing the bodies for debug drawing, and the arrows of the pushes on them.
#include "api/workbench/debug_draw_actors.h"

#include "body/family.h"
#include "body/lifetime/actor_lifetime.h"

#include <stdio.h>

enum { MOST_FAMILIES = 5, ARROW_STEPS = 90 };
/// These are for a field of view of one radian, and a scope scales them.
static const float furthest_drawn = 60;          // m
static const float widest_angle = 0.9f;          // radians from the middle of the view
static const float angle_for_each_metre = 0.02f; ///< Of two in line, the nearer comes first.
static const float metres_for_each_root_impulse = 0.07f;
static const float least_named_impulse = 15; // N·s
static const uint32_t push_color = 0xFF9F4300;

static const Mat4 *shown_skin(GoreWorld *world, const Actor *actor) {
    const Clock *clock = &world->clock;
    double shown =
        (double)clock->game_time - (1 - clock->shown_share) * (double)clock->last_tick_length;
    float steps_ago = (float)((double)world->sim.step - shown / TIME_UNITS_IN_A_STEP);
    actor_past_skin(&world->sim, actor, glm_clamp(steps_ago, 0, 2), world->sim.scratch_skin);
    return world->sim.scratch_skin;
}

bool gore_workbench_locate(GoreWorld *world, uint32_t actor_number, GoreVec3 *middle,
                           float *height) {
    const Actor *actor = world_actor_numbered(world, actor_number);
    if (!actor) return false;
    *middle = v3_to_public(flesh_bounds(actor->flesh, shown_skin(world, actor)).center);
    *height = actor_height(actor);
    return true;
}

/// Lower is nearer the middle of the view; INFINITY is out of it.
static float view_cost(GoreWorld *world, const GoreCamera *camera, const Actor *actor) {
    Vec3 middle = v3_add(actor->position, v3(0, actor_height(actor) / 2, 0));
    RigidBodyState root;
    if (actor->limp && physics_state(world->sim.physics, (Target){actor->ragdoll, 0}, &root))
        middle = root.pose.position;
    Vec3 offset = v3_sub(middle, v3_from_public(camera->position));
    float distance = v3_length(offset) * camera->field_of_view;
    float angle = glms_vec3_angle(offset, v3_from_public(camera->forward)) / camera->field_of_view;
    return distance < furthest_drawn && angle < widest_angle
               ? angle + angle_for_each_metre * distance
               : INFINITY;
}

/// Enemies and corpses, the most prominent first.
static int choose_families(GoreWorld *world, const GoreCamera *camera, uint32_t focus,
                           const Actor *chosen[MOST_FAMILIES]) {
    float scores[MOST_FAMILIES];
    int count = 0;
    FOR_EACH_ACTOR(&world->sim, actor) {
        if (focus ? actor->number != focus : actor_is_piece(actor)) continue;
        float score = focus ? 0 : view_cost(world, camera, actor);
        if (!isfinite(score) || (count == MOST_FAMILIES && score >= scores[count - 1])) continue;
        int place = count < MOST_FAMILIES ? count++ : count - 1;
        for (; place > 0 && scores[place - 1] > score; place--) {
            scores[place] = scores[place - 1];
            chosen[place] = chosen[place - 1];
        }
        scores[place] = score;
        chosen[place] = actor;
    }
    return count;
}

static void draw_pushes(const Simulation *sim, const GoreDebugDraw *draw) {
    for (int i = 0; i < PUSH_LOG_CAPACITY; i++) {
        const LoggedPush *push = &sim->push_log.pushes[i];
        float size = v3_length(push->impulse), age = (float)(sim->step - push->step);
        if (!(size > 0) || age >= ARROW_STEPS) continue;
        // The root lets a flick and a blast share a picture.
        Vec3 tip =
            v3_add_scaled(push->point, push->impulse, metres_for_each_root_impulse / sqrtf(size));
        char text[32] = "";
        if (size >= least_named_impulse) snprintf(text, sizeof text, "%.0f N·s", size);
        uint32_t opacity = (uint32_t)(255 * fminf(2 * (1 - age / ARROW_STEPS), 1));
        draw->arrow(draw->context, v3_to_public(push->point), v3_to_public(tip),
                    push_color | opacity, text);
    }
}

void gore_workbench_debug_draw(GoreWorld *world, const GoreCamera *camera, uint32_t layers,
                               uint32_t focus, const GoreDebugDraw *draw) {
    const Actor *families[MOST_FAMILIES];
    int count = choose_families(world, camera, focus, families);
    FOR_EACH_ACTOR(&world->sim, actor) {
        int rank = 0;
        while (rank < count && !family_includes(families[rank], actor)) rank++;
        if (rank == count) continue;
        DrawnActor drawn = {world,
                            draw,
                            actor,
                            shown_skin(world, actor),
                            v3_from_public(camera->position),
                            actor == families[0]};
        if (layers & GORE_DEBUG_HULLS) debug_draw_hulls(&drawn, true);
        if (layers & GORE_DEBUG_PARTS) debug_draw_hulls(&drawn, false);
        if (layers & GORE_DEBUG_ORGANS && rank == 0) debug_draw_innards(&drawn);
        // The joints' names are long, and give way to any others.
        drawn.has_labels &= !(layers & (GORE_DEBUG_HULLS | GORE_DEBUG_ORGANS));
        if (layers & GORE_DEBUG_JOINTS && rank == 0) debug_draw_joints(&drawn);
    }
    if (layers & GORE_DEBUG_IMPULSES) draw_pushes(&world->sim, draw);
}

GoreResult gore_workbench_spawn_rest_pose(GoreWorld *world, const char *name, GoreVec3 *low,
                                          GoreVec3 *high) {
    EnemyType *type = world_subject(world, name);
    if (!type) return world->error.code;
    GorePlaceDef place = gore_place_def();
    Actor *actor = actor_spawn(&world->sim, type, &place, &world->error);
    enemy_type_release(&world->sim.assets, type);
    if (!actor) return world->error.code;
    actor->animator = (Animator){0};
    const Anatomy *anatomy = actor_anatomy(actor);
    const Mat4 *skin = shown_skin(world, actor);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < anatomy->hull_count; i++) {
        const BoneHull *hull = &anatomy->hulls[i];
        for (int j = 0; j < hull->hull.point_count; j++)
            bounds = bounds_include(bounds, m4_point(&skin[hull->bone], hull->hull.points[j]));
    }
    *low = v3_to_public(bounds.low);
    *high = v3_to_public(bounds.high);
    return GORE_OK;
}
