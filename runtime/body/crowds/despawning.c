#include "body/crowds/despawning.h"

#include "anatomy/grid/wound_volume.h"
#include "body/attachments/attachments.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/actor_animation.h"
#include "body/posing/actor_springs.h"
#include "body/posing/drawn_pose.h"
#include "body/ragdolls/ragdoll.h"

#include <string.h>

enum { STEPS_TO_SINK = 90, LONGEST_FALL_STEPS = 600 };
/// One that looks smaller than this covers a pixel or two, and just goes.
static const float smallest_visible_size = 0.002f;
/// A clip can stand in for the fall of one that died this lately, and moves no faster than this.
enum { LATEST_CLIP_STEPS = 2 };
static const float fastest_clip_speed = 2.5f, clip_fade_seconds = 0.2f;
/// A ragdoll has landed once, after this many steps, none of its links is faster than this.
enum { SHORTEST_FALL_STEPS = 30 };
static const float landed_speed = 0.3f;
static const float floor_gap = 0.1f; ///< Of its height: how near its feet a floor must be.

static bool find_floor(const Simulation *sim, Vec3 from, float reach, float *height) {
    CastHit hit;
    if (!physics_cast_ray(sim->physics, from, v3_sub(from, v3(0, reach, 0)), &hit)) return false;
    *height = hit.point.y;
    return true;
}

static float fastest_link(const Simulation *sim, const Actor *body) {
    float fastest = 0;
    RigidBodyState state;
    for (int link = 0; link < body->flesh->part_count; link++) {
        if (physics_state(sim->physics, (Target){body->ragdoll, link}, &state))
            fastest = fmaxf(fastest, v3_length(state.velocity));
    }
    return fastest;
}

/// The death clip of a whole body that is still on its feet; or null.
static const Clip *clip_for_fall(const Simulation *sim, const Actor *actor) {
    bool stands = !actor->limp || sim->step - actor->died_step <= LATEST_CLIP_STEPS;
    float gap = floor_gap * actor_height(actor), floor = 0;
    if (!stands || actor->chains || actor->flesh != actor_character(actor)->sliced->whole ||
        actor_is_piece(actor) || fastest_link(sim, actor) > fastest_clip_speed ||
        !find_floor(sim, v3_add(actor->position, v3(0, gap, 0)), 2 * gap, &floor))
        return NULL;
    return actor->type->roles[ROLE_DEATH];
}

static void fall_by_clip(Simulation *sim, Actor *actor, const Clip *clip) {
    const float least_speed = 0.85f, most_speed = 1.2f; // So that a crowd does not fall as one.
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    memory_free(&sim->blocks.allocator, actor->followers);
    actor->ragdoll = (Handle){0};
    actor->followers = NULL;
    actor->limp = false;
    actor->animator.layer_count = 0;
    if (actor->falls_after_clip) return;
    float speed = random_between(&sim->random, least_speed, most_speed);
    animator_play(&actor->animator,
                  (Playback){.clip = clip, .speed = speed, .fade = clip_fade_seconds});
}

/// It gets a ragdoll of its own, so that the constraints on the old one end with the actor.
static bool fall_as_ragdoll(Simulation *sim, Actor *actor) {
    Error ignored;
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    Handle ragdoll;
    if (!actor_reserve_followers(sim, actor)) return false;
    actor_part_velocities(sim, actor, velocities);
    const Mat4 *skin = actor_skin(sim, actor);
    if (!ragdoll_create(sim, actor->type, actor->flesh, skin, velocities, &ragdoll, &ignored))
        return false;
    actor_attach_ragdoll(sim, actor, ragdoll, skin);
    physics_ragdoll_set_low_detail(sim->physics, ragdoll, true);
    return true;
}

static void start_sinking(Simulation *sim, Despawn *despawn) {
    Actor *body = &despawn->body;
    body->skin_is_current = false;
    const Mat4 *skin = actor_skin(sim, body);
    body->bounds = flesh_bounds(body->flesh, skin);
    float top = -INFINITY, floor = body->bounds.center.y - body->bounds.radius;
    for (int i = 0; i < body->flesh->hull_count; i++) {
        const FleshHull *hull = &body->flesh->hulls[i];
        top = fmaxf(top, m4_point(&skin[hull->bone], hull->hull->center).y +
                             hull->hull->radius * actor_size(body));
    }
    find_floor(sim, body->bounds.center, 2 * actor_height(body), &floor);
    physics_ragdoll_destroy(sim->physics, body->ragdoll);
    body->ragdoll = (Handle){0};
    despawn->depth = fmaxf(top - floor, 0);
    despawn->sinking = true;
    despawn->steps = 0;
}

/// Moves all that draws the actor into a new despawn.
static Despawn *take_body(Simulation *sim, Actor *actor) {
    Despawn *despawn = &sim->despawns.items[sim->despawns.count++];
    *despawn = (Despawn){.body = *actor};
    Actor *body = &despawn->body;
    body->type->ref_count++;
    body->next_in_family = NULL;
    body->history = NULL;
    body->chains = NULL;
    body->posing = NULL;
    body->power = NULL;
    body->melt_rate = 0;
    actor->ragdoll = (Handle){0};
    actor->flesh = NULL;
    actor->skin = NULL;
    actor->followers = NULL;
    actor->volume = NULL;
    actor->wounds = NULL;
    actor->springs = NULL;
    actor->attachments = NULL;
    actor->coats = NULL;
    return despawn;
}

void actor_despawn(Simulation *sim, Actor *actor, const char *cause) {
    Sphere bounds = actor_bounds(sim, actor);
    bool seen = viewer_apparent_size(&sim->viewer, bounds) > smallest_visible_size &&
                !viewer_cannot_see(&sim->viewer, sim->physics, bounds);
    if (seen && sim->despawns.count < MAX_DESPAWNS &&
        ARRAY_RESERVE(sim->allocator, &sim->despawns, sim->despawns.count + 1)) {
        bool rests = actor->limp && physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
        const Clip *clip = rests ? NULL : clip_for_fall(sim, actor);
        if (clip) fall_by_clip(sim, actor, clip);
        if (rests)
            start_sinking(sim, take_body(sim, actor));
        else if (clip || fall_as_ragdoll(sim, actor))
            take_body(sim, actor);
    }
    actor_remove(sim, actor, cause);
}

static void free_body(Simulation *sim, Actor *body) {
    physics_ragdoll_destroy(sim->physics, body->ragdoll);
    attachments_clear(sim, body);
    flesh_destroy(body->flesh);
    enemy_type_release(&sim->assets, body->type);
    memory_free(&sim->blocks.allocator, body->skin);
    memory_free(&sim->blocks.allocator, body->followers);
    wound_volume_release(body->volume);
    memory_free(&sim->blocks.allocator, body->wounds);
    memory_free(&sim->blocks.allocator, body->springs);
    memory_free(&sim->blocks.allocator, body->coats);
}

static bool has_fallen(const Simulation *sim, const Despawn *despawn) {
    const Actor *body = &despawn->body;
    if (despawn->steps >= LONGEST_FALL_STEPS) return true;
    if (!body->limp) return !animator_is_busy(&body->animator);
    if (despawn->steps < SHORTEST_FALL_STEPS || fastest_link(sim, body) > landed_speed)
        return false;
    // One that was thrown straight up is as slow as this at the top.
    LinkContact touch;
    return physics_ragdoll_is_asleep(sim->physics, body->ragdoll) ||
           physics_ragdoll_contacts(sim->physics, body->ragdoll, &touch, 1) > 0;
}

void despawns_fall(Simulation *sim) {
    for (int i = 0; i < sim->despawns.count; i++) {
        Despawn *despawn = &sim->despawns.items[i];
        despawn->steps++;
        if (despawn->sinking) continue;
        if (!despawn->body.limp) actor_advance(sim, &despawn->body);
        if (has_fallen(sim, despawn)) despawn->steps = LONGEST_FALL_STEPS;
    }
}

void despawns_sink(Simulation *sim) {
    for (int i = sim->despawns.count - 1; i >= 0; i--) {
        Despawn *despawn = &sim->despawns.items[i];
        if (!despawn->sinking && despawn->steps >= LONGEST_FALL_STEPS) start_sinking(sim, despawn);
        if (!despawn->sinking || despawn->steps <= STEPS_TO_SINK) continue;
        free_body(sim, &despawn->body);
        *despawn = sim->despawns.items[--sim->despawns.count];
    }
}

void despawns_clear(Simulation *sim) {
    for (int i = 0; i < sim->despawns.count; i++) free_body(sim, &sim->despawns.items[i].body);
    ARRAY_FREE(sim->allocator, &sim->despawns);
}

bool despawns_include(const Simulation *sim, Handle actor) {
    for (int i = 0; i < sim->despawns.count; i++)
        if (handle_equal(sim->despawns.items[i].body.id, actor)) return true;
    return false;
}

Sphere despawn_pose(Simulation *sim, Despawn *despawn, float steps_ago, Mat4 *skin) {
    Actor *body = &despawn->body;
    body->skin_is_current &= despawn->sinking; // No step marks the pose of one that falls as stale.
    if (!despawn->sinking) return actor_drawn_pose(sim, body, steps_ago, skin);
    float share = glm_clamp_zo(((float)despawn->steps - steps_ago) / STEPS_TO_SINK);
    float drop = despawn->depth * share * share;
    for (int bone = 0; bone < actor_anatomy(body)->skeleton.bone_count; bone++) {
        skin[bone] = body->skin[bone];
        skin[bone].m31 -= drop;
    }
    float swing = actor_springs_apply(body, 0, skin);
    return (Sphere){v3_sub(body->bounds.center, v3(0, drop, 0)), body->bounds.radius + swing};
}
