#include "body/crowds/despawning.h"

#include "assets/stock_clips.h"
#include "body/posing/drawn_pose.h"
#include "body/ragdolls/ragdoll.h"

#include <string.h>

enum { STEPS_TO_SINK = 90, LONGEST_FALL_STEPS = 600 };
/// One that looks smaller than this covers a pixel or two, and just goes.
static const float slightest_size = 0.002f;
/// A clip can stand in for the fall of one that died this lately, and moves no faster than this.
enum { LATEST_CLIP_STEPS = 2 };
static const float fastest_clip_speed = 2.5f, clip_fade_seconds = 0.2f;
/// A ragdoll has landed once, after this many steps, none of its links is faster than this.
enum { SHORTEST_FALL_STEPS = 30 };
static const float landed_speed = 0.3f;
static const float floor_gap = 0.1f; ///< Of its height: how near its feet a floor must be.

static bool find_floor(const Stage *stage, Vec3 from, float reach, float *height) {
    CastHit hit;
    if (!physics_cast_ray(stage->physics, from, v3_sub(from, v3(0, reach, 0)), &hit)) return false;
    *height = hit.point.y;
    return true;
}

static float fastest_link(const Stage *stage, const Actor *body) {
    float fastest = 0;
    RigidBodyState state;
    for (int link = 0; link < body->flesh->part_count; link++) {
        if (physics_state(stage->physics, (Target){body->ragdoll, link}, &state))
            fastest = fmaxf(fastest, v3_length(state.velocity));
    }
    return fastest;
}

/// The death clip of a whole body that is still on its feet; or null.
static const Clip *clip_for_fall(const Stage *stage, const Actor *actor) {
    bool stands = !actor->limp || stage->step - actor->died_step <= LATEST_CLIP_STEPS;
    float gap = floor_gap * actor_anatomy(actor)->height, floor = 0;
    if (!stands || actor->chains || actor->flesh != actor_character(actor)->sliced->whole ||
        actor_is_piece(actor) || fastest_link(stage, actor) > fastest_clip_speed ||
        !find_floor(stage, v3_add(actor->position, v3(0, gap, 0)), 2 * gap, &floor))
        return NULL;
    return enemy_type_clip(actor->type, ROLE_DEATH);
}

static void fall_by_clip(Stage *stage, Actor *actor, const Clip *clip) {
    const float least_speed = 0.85f, most_speed = 1.2f; // So that a crowd does not fall as one.
    physics_ragdoll_destroy(stage->physics, actor->ragdoll);
    memory_free(stage->allocator, actor->riders);
    actor->ragdoll = (Handle){0};
    actor->riders = NULL;
    actor->limp = false;
    actor->animator.layer_count = 0;
    if (actor->falls_after_clip) return;
    float speed = random_between(&stage->random, least_speed, most_speed);
    animator_play(&actor->animator,
                  (Playback){.clip = clip, .speed = speed, .fade = clip_fade_seconds});
}

/// It gets a ragdoll of its own, so that the constraints on the old one end with the actor.
static bool fall_as_ragdoll(Stage *stage, Actor *actor) {
    Error ignored;
    Twist twists[ANATOMY_MAX_PARTS];
    Handle ragdoll;
    if (!actor_reserve_riders(stage, actor)) return false;
    actor_twists(stage, actor, twists);
    const Mat4 *skin = actor_skin(stage, actor);
    if (!ragdoll_create(stage, actor_anatomy(actor), actor->flesh, skin, twists, &ragdoll,
                        &ignored))
        return false;
    actor_mount(stage, actor, ragdoll, skin);
    physics_ragdoll_set_low_detail(stage->physics, ragdoll, true);
    return true;
}

static void start_sinking(Stage *stage, Departure *departure) {
    Actor *body = &departure->body;
    body->skin_is_current = false;
    const Mat4 *skin = actor_skin(stage, body);
    body->bounds = flesh_bounds(body->flesh, skin);
    float top = -INFINITY, floor = body->bounds.center.y - body->bounds.radius;
    for (int i = 0; i < body->flesh->hull_count; i++) {
        const FleshHull *hull = &body->flesh->hulls[i];
        top = fmaxf(top, m4_point(&skin[hull->bone], hull->hull->center).y + hull->hull->radius);
    }
    find_floor(stage, body->bounds.center, 2 * actor_anatomy(body)->height, &floor);
    physics_ragdoll_destroy(stage->physics, body->ragdoll);
    body->ragdoll = (Handle){0};
    departure->depth = fmaxf(top - floor, 0);
    departure->sinking = true;
    departure->steps = 0;
}

/// Moves all that draws the actor into a new departure.
static Departure *take_body(Stage *stage, Actor *actor) {
    Departure *departure = &stage->departures.items[stage->departures.count++];
    *departure = (Departure){.body = *actor};
    Actor *body = &departure->body;
    body->type->holders++;
    body->next_kin = NULL;
    body->chains = NULL;
    body->posing = NULL;
    body->power = NULL;
    body->melt_rate = 0;
    actor->ragdoll = (Handle){0};
    actor->flesh = NULL;
    actor->skin = NULL;
    actor->riders = NULL;
    actor->wounds = NULL;
    return departure;
}

void actor_depart(Stage *stage, Actor *actor, const char *cause) {
    Sphere bounds = actor_bounds(stage, actor);
    bool seen = viewer_size(&stage->viewer, bounds) > slightest_size &&
                !viewer_misses(&stage->viewer, stage->physics, bounds);
    if (seen && stage->departures.count < MOST_DEPARTURES &&
        ARRAY_RESERVE(stage->allocator, &stage->departures, stage->departures.count + 1)) {
        bool rests = actor->limp && physics_ragdoll_is_asleep(stage->physics, actor->ragdoll);
        const Clip *clip = rests ? NULL : clip_for_fall(stage, actor);
        if (clip) fall_by_clip(stage, actor, clip);
        if (rests)
            start_sinking(stage, take_body(stage, actor));
        else if (clip || fall_as_ragdoll(stage, actor))
            take_body(stage, actor);
    }
    actor_remove(stage, actor, cause);
}

static void free_body(Stage *stage, Actor *body) {
    physics_ragdoll_destroy(stage->physics, body->ragdoll);
    flesh_destroy(body->flesh);
    enemy_type_release(&stage->assets, body->type);
    memory_free(stage->allocator, body->skin);
    memory_free(stage->allocator, body->riders);
    memory_free(stage->allocator, body->wounds);
}

static bool has_fallen(const Stage *stage, const Departure *departure) {
    const Actor *body = &departure->body;
    if (departure->steps >= LONGEST_FALL_STEPS) return true;
    if (!body->limp) return !animator_is_busy(&body->animator);
    if (departure->steps < SHORTEST_FALL_STEPS || fastest_link(stage, body) > landed_speed)
        return false;
    // One that was thrown straight up is as slow as this at the top.
    LinkContact touch;
    return physics_ragdoll_is_asleep(stage->physics, body->ragdoll) ||
           physics_ragdoll_contacts(stage->physics, body->ragdoll, &touch, 1) > 0;
}

void departures_fall(Stage *stage) {
    for (int i = 0; i < stage->departures.count; i++) {
        Departure *departure = &stage->departures.items[i];
        departure->steps++;
        if (departure->sinking) continue;
        if (!departure->body.limp) actor_advance(stage, &departure->body);
        if (has_fallen(stage, departure)) departure->steps = LONGEST_FALL_STEPS;
    }
}

void departures_sink(Stage *stage) {
    for (int i = stage->departures.count - 1; i >= 0; i--) {
        Departure *departure = &stage->departures.items[i];
        if (!departure->sinking && departure->steps >= LONGEST_FALL_STEPS)
            start_sinking(stage, departure);
        if (!departure->sinking || departure->steps <= STEPS_TO_SINK) continue;
        free_body(stage, &departure->body);
        *departure = stage->departures.items[--stage->departures.count];
    }
}

void departures_clear(Stage *stage) {
    for (int i = 0; i < stage->departures.count; i++)
        free_body(stage, &stage->departures.items[i].body);
    ARRAY_FREE(stage->allocator, &stage->departures);
}

bool departures_include(const Stage *stage, Handle actor) {
    for (int i = 0; i < stage->departures.count; i++)
        if (handle_equal(stage->departures.items[i].body.id, actor)) return true;
    return false;
}

Sphere departure_pose(Stage *stage, Departure *departure, float steps_ago, Mat4 *skin) {
    Actor *body = &departure->body;
    if (!departure->sinking) return actor_shown_pose(stage, body, steps_ago, skin);
    float share = glm_clamp_zo(((float)departure->steps - steps_ago) / STEPS_TO_SINK);
    float drop = departure->depth * share * share;
    for (int bone = 0; bone < actor_anatomy(body)->skeleton.bone_count; bone++) {
        skin[bone] = body->skin[bone];
        skin[bone].m31 -= drop;
    }
    return (Sphere){v3_sub(body->bounds.center, v3(0, drop, 0)), body->bounds.radius};
}
