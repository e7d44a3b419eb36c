// One tick of the hero's motion: it turns, finds its stance, is stopped by the level, and steps.
#include "features/hero/hero.h"
#include "world/world_state.h"

#include <string.h>

/// Seconds in which each closes all but 1/e of its gap.
static const float turning_lag = 0.05f, velocity_lag = 0.07f, guard_lag = 0.12f;
static const float fade_seconds = 0.15f;
static const float body_radius = 0.3f;  ///< Metres from walls, for a 1.8 m person.
static const float deepest_floor = 6;   ///< Metres under its hips.
static const float teleport_speed = 40; ///< m/s.

static float tick_seconds(const GoreWorld *world) {
    return (float)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP / TICKS_IN_A_SECOND;
}

static float closed_share(float seconds, float lag) {
    return 1 - expf(-seconds / lag);
}

static size_t skin_size(const Hero *hero) {
    return (size_t)actor_anatomy(&hero->actor)->skeleton.bone_count * sizeof(Mat4);
}

static void play_idle(Hero *hero) {
    hero->actor.animator = (Animator){0};
    animator_play(&hero->actor.animator,
                  (Playback){.clip = hero->actor.type->roles[ROLE_IDLE], .speed = 1, .loop = true});
}

static void finish_pose(Hero *hero, const HeroGoals *goals, float seconds) {
    Actor *actor = &hero->actor;
    Rigid motions[SEGMENT_LIMBS];
    hero_pose_finish(&hero->body, goals, !hero->follows_clips, actor->skin);
    hero->fade = fmaxf(hero->fade - seconds / fade_seconds, 0);
    hero_blend_skins(&actor_anatomy(actor)->skeleton, actor->skin, hero->fading_skin,
                     glm_smoothstep(0, 1, hero->fade));
    stance_motions(&hero->body, &hero->body.stance, motions);
    hero->eye = stance_eye(&hero->body, motions);
    actor->skin_is_current = true;
}

void hero_place(GoreWorld *world, Vec3 feet, float facing) {
    Hero *hero = world_hero(world);
    HeroBody *body = &hero->body;
    world->scenery.last_hero_position = hero->actor.position = feet;
    hero->actor.facing = facing;
    if (hero->actor.animator.fade_count == 0) play_idle(hero);
    body->stance = (Stance){.hips = v3_add(feet, v3(0, 0.98f * hero_hip_height(body), 0))};
    body->velocity = v3(0, 0, 0);
    hero->fade = body->guard = 0;
    hero_pose_base(&world->sim, body, hero->actor.skin);
    hero_plant_feet(&world->sim, body);
    Vec3 ahead = quat_rotate(hero_heading(body), v3(0, hero_eye_height(body), 10));
    finish_pose(hero, &(HeroGoals){.focus = v3_add(feet, ahead)}, 0);
    memcpy(hero->previous_skin, hero->actor.skin, skin_size(hero));
    hero->placed = true;
}

void hero_follow_clips(GoreWorld *world, bool follows) {
    Hero *hero = world_hero(world);
    if (!hero || hero->follows_clips == follows || !hero->model.rig.has_body) return;
    hero->follows_clips = follows;
    memcpy(hero->fading_skin, hero->actor.skin, skin_size(hero));
    hero->fade = 1;
    if (follows) return;
    play_idle(hero);
    hero->actor.position.x = hero->body.stance.hips.x;
    hero->actor.position.z = hero->body.stance.hips.z;
    hero_plant_feet(&world->sim, &hero->body);
}

/// Keeps the last pose, moves the clips on, and turns it towards its focus.
static void begin_tick(GoreWorld *world, Hero *hero, Vec3 gaze, float guard) {
    const float least_level_gaze = 0.3f; // A steeper look says nothing of which way to face.
    float seconds = tick_seconds(world);
    Actor *actor = &hero->actor;
    memcpy(hero->previous_skin, actor->skin, skin_size(hero));
    animator_advance(&actor->animator, seconds);
    hero->body.guard = glm_lerp(hero->body.guard, guard, closed_share(seconds, guard_lag));
    if (!hero->follows_clips && hypotf(gaze.x, gaze.z) > least_level_gaze * v3_length(gaze)) {
        float turn = remainderf(atan2f(gaze.x, gaze.z) - actor->facing, 2 * PI);
        actor->facing =
            remainderf(actor->facing + turn * closed_share(seconds, turning_lag), 2 * PI);
    }
    hero_pose_base(&world->sim, &hero->body, actor->skin);
}

static void step(GoreWorld *world, Hero *hero, const HeroGoals *goals, Vec3 hips_before) {
    float seconds = tick_seconds(world);
    HeroBody *body = &hero->body;
    Vec3 velocity = v3_scale(v3_sub(body->stance.hips, hips_before), 1 / seconds);
    body->velocity = v3_lerp(body->velocity, velocity, closed_share(seconds, velocity_lag));
    hero_step_feet(&world->sim, body, goals, seconds);
}

/// Collide and slide: as far from `from` towards `to` as walls let the body go, on the level.
static Vec3 slide_along_walls(const Simulation *sim, const HeroBody *body, Vec3 from, Vec3 to) {
    const float gap = 0.002f;
    float radius = body_radius * fminf(hero_arm_scale(body), 1);
    from.y = to.y = fmaxf(from.y, body->actor->position.y + hero_hip_height(body) / 2 + radius);
    for (int surface = 0; surface < 2; surface++) {
        CastHit hit;
        if (v3_distance(from, to) < 1e-5f ||
            !physics_cast_shape(sim->physics, &(Shape){SHAPE_SPHERE, .radius = radius},
                                (Rigid){quat_identity(), from}, to, &hit))
            return to;
        Vec3 normal = v3_direction(v3(hit.normal.x, 0, hit.normal.z), v3(0, 0, 0));
        from = v3_add_scaled(v3_lerp(from, to, hit.fraction), normal, gap);
        to = v3_add(from, v3_without(v3_sub(to, from), normal));
    }
    return from;
}

/// Finds the stance. Where a wall or a drop stops its hips, it leans from there instead.
static void take_stance(GoreWorld *world, Hero *hero, const HeroGoals *goals) {
    HeroBody *body = &hero->body;
    Stance before = body->stance;
    stance_solve(body, goals, goals->stays_put ? &before.hips : NULL, tick_seconds(world));
    Vec3 place = slide_along_walls(&world->sim, body, before.hips, body->stance.hips);
    float floor = hero->actor.position.y;
    if (!hero_find_floor(&world->sim, place, deepest_floor, &floor) ||
        floor < goals->lowest_floor) {
        // With no floor where it stands either, the host has given the world none.
        float under = 0;
        if (hero_find_floor(&world->sim, before.hips, deepest_floor, &under) &&
            under >= goals->lowest_floor)
            place = before.hips;
        floor = hero->actor.position.y;
    }
    hero->actor.position = v3(place.x, floor, place.z);
    if (place.x != body->stance.hips.x || place.z != body->stance.hips.z) {
        body->stance = before;
        stance_solve(body, goals, &place, tick_seconds(world));
        body->stance.hips = v3(place.x, body->stance.hips.y, place.z);
    }
    step(world, hero, goals, before.hips);
}

void hero_perform(GoreWorld *world, const HeroGoals *goals) {
    Hero *hero = world_hero(world);
    hero->performed_tick = world->clock.ticks;
    world->sim.hero_is_seen = goals->is_watched;
    world->scenery.last_hero_position = hero->actor.position;
    begin_tick(world, hero, v3_sub(goals->focus, goals->eye), 1);
    if (hero->follows_clips) {
        hero->body.stance = (Stance){.hips = hero->body.base.trunk[SEGMENT_HIPS]};
        if (goals->fit) {
            hero->body.stance.hips.y -= goals->fit->crouch;
            hero->body.stance.pitch = goals->fit->lean;
        }
    } else if (tick_seconds(world) > 0) {
        take_stance(world, hero, goals);
    }
    finish_pose(hero, goals, tick_seconds(world));
}

/// Carries its feet and hips along with a floor that moves, so that it does not walk on the spot.
static void ride_floor(GoreWorld *world, HeroBody *body, Vec3 feet) {
    const Vec3 probe = {{0, 0.2f, 0}};
    CastHit hit;
    RigidBodyState floor;
    if (!physics_cast_ray(world->sim.physics, v3_add(feet, probe), v3_sub(feet, probe), &hit) ||
        !physics_state(world->sim.physics, (Target){hit.body, 0}, &floor))
        return;
    RigidVelocity motion = {floor.pose.position, floor.velocity, floor.spin};
    Vec3 *points[] = {&body->stance.hips,           &body->actor->position,
                      &body->feet[0].sole.position, &body->feet[0].lifted.position,
                      &body->feet[1].sole.position, &body->feet[1].lifted.position};
    for (int i = 0; i < COUNT_OF(points); i++)
        *points[i] =
            v3_add_scaled(*points[i], rigid_velocity_at(motion, *points[i]), tick_seconds(world));
}

/// Both hands move by as much, to suit its size, since the weapon between them does not scale.
static void carry(const Hero *hero, HeroGoals *goals) {
    const Vec3 nearer = {{0, -0.08f, 0.05f}}; // Than a first-person view needs a weapon to be.
    Vec3 right = hero->carrying[ATTACKER_RIGHT_HAND].pose.contact.position;
    Vec3 shift = v3_sub(v3_scale(v3_add(right, nearer), hero_arm_scale(&hero->body)), right);
    Rigid view = {limb_rotation(v3(0, 1, 0), v3_sub(goals->eye, goals->focus)), goals->eye};
    for (int i = 0; i < HERO_ARM_COUNT; i++) {
        LimbGoal *goal = &goals->limbs[i];
        *goal = hero->carrying[i];
        goal->pose.contact.position = v3_add(goal->pose.contact.position, shift);
        goal->pose.contact = rigid_multiply(view, goal->pose.contact);
    }
}

void hero_follow_attacker(GoreWorld *world) {
    const float focus_distance = 20;
    Hero *hero = world_hero(world);
    HeroBody *body = &hero->body;
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    Vec3 feet = attacker ? v3_from_public(attacker->position) : hero->actor.position;
    Vec3 gaze =
        attacker ? v3_from_public(attacker->forward) : quat_rotate(hero_heading(body), v3(0, 0, 1));
    hero_follow_clips(world, false);
    if (!hero->placed ||
        v3_distance(feet, hero->actor.position) > teleport_speed / TICKS_IN_A_SECOND)
        hero_place(world, feet, atan2f(gaze.x, gaze.z));
    HeroGoals goals = {.eye = v3_add(feet, v3(0, hero_eye_height(body), 0)),
                       .highest_floor = feet.y};
    goals.focus = v3_add_scaled(goals.eye, gaze, focus_distance);
    carry(hero, &goals);
    world->scenery.last_hero_position = hero->actor.position;
    ride_floor(world, body, feet);
    Vec3 hips_before = body->stance.hips;
    body->stance.hips.y += feet.y - hero->actor.position.y;
    hero->actor.position = feet;
    if (!hero->actor.animator.fades[hero->actor.animator.fade_count - 1].loop &&
        !animator_is_busy(&hero->actor.animator)) {
        animator_play(&hero->actor.animator, (Playback){.clip = hero->actor.type->roles[ROLE_IDLE],
                                                        .speed = 1,
                                                        .fade = fade_seconds,
                                                        .loop = true});
    }
    begin_tick(world, hero, gaze, 0);
    if (tick_seconds(world) > 0) {
        stance_solve(body, &goals, &feet, tick_seconds(world));
        step(world, hero, &goals, hips_before);
    }
    finish_pose(hero, &goals, tick_seconds(world));
}
