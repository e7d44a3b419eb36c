// How the weapon in hand looks: its sway, its recoil, its flame and its blood.
#include "features/hero/hero.h"
#include "features/weapons/held_weapon.h"
#include "world/world_state.h"

static const float tick_seconds = 1.0f / TICKS_IN_A_SECOND;
static const float sway_lag = 0.02f, widest_sway = 0.08f; ///< Seconds behind the view; radians.
static const float settling = 0.18f;                      ///< The share of a gap closed each tick.
static const float stride_length = 2.4f, running_speed = 6, bob_size = 0.014f;
static const float raise_seconds = 0.22f, lowered_drop = 0.35f, lowered_pitch = 0.7f;

/// For a recoil of 1: the seconds to its peak, and the metres and radians that it moves by.
static const float kick_peak = 0.035f, kick_back = 0.035f, kick_pitch = 0.075f, view_pitch = 0.008f;
static const float flame_seconds = 0.06f, flame_length = 0.16f;
static const float bloody_seconds = 20;
/// A gun is drawn smaller and nearer, which looks the same and keeps its barrel out of walls. A
/// blade must be where it cuts.
static const float gun_scale = 0.4f;

void held_weapon_animate(GoreWorld *world, HeldWeapon *held) {
    const GoreAttackerDef *attacker = &world->scenery.attacker;
    Quat into_view = quat_inverse(held_weapon_view(attacker).rotation);
    Vec3 trailing = quat_rotate(into_view, v3_from_public(held->last_view.forward));
    Vec3 sway = v3_scale(v3(-trailing.x, trailing.y, 0), sway_lag / tick_seconds);
    float speed =
        v3_distance(v3_from_public(attacker->position), v3_from_public(held->last_view.position)) /
        tick_seconds;
    held->last_view = *attacker;
    held->pace = glm_lerp(held->pace, fminf(speed / running_speed, 1), settling);
    held->stride = fmodf(
        held->stride + held->pace * running_speed * tick_seconds / stride_length * 2 * PI, 2 * PI);

    HandMotion *motion = &held->motion;
    held->previous_motion = *motion;
    motion->sway =
        v3_lerp(motion->sway, glms_vec3_clamp(sway, -widest_sway, widest_sway), settling);
    motion->bob =
        v3_scale(v3(sinf(held->stride), cosf(2 * held->stride) / 2, 0), bob_size * held->pace);
    float way = gore_world_player_has_control(world) ? -1 : 1;
    motion->lowered = glm_clamp_zo(motion->lowered + way * tick_seconds / raise_seconds);
}

/// A critically damped spring that was struck: it rises to the recoil's size, and sinks back. A
/// heavier recoil takes longer.
static float kick_at(const HeldWeapon *held, double now) {
    float recoil = held->hold->recoil;
    if (now <= held->kick_time || isinf(held->kick_time) || recoil <= 0) return 0;
    float phase = (float)(now - held->kick_time) / (kick_peak * sqrtf(recoil));
    return recoil * phase * expf(1 - phase);
}

bool held_weapon_kick_camera(GoreWorld *world, void *state, GoreCamera *camera) {
    const HeldWeapon *held = state;
    if (!held->hold || world->scenery.has_camera || !gore_world_player_has_control(world))
        return false;
    const Clock *clock = &world->clock;
    double steps_ago =
        (1 - clock->shown_share) * (double)clock->last_tick_length / TIME_UNITS_IN_A_STEP;
    float kick = kick_at(held, gore_world_time(world) - steps_ago * tick_seconds);
    Vec3 forward = v3_from_public(camera->forward), up = v3_from_public(camera->up);
    Quat turn = quat_about(kick * view_pitch, v3_cross(forward, up));
    camera->forward = v3_to_public(quat_rotate(turn, forward));
    camera->up = v3_to_public(quat_rotate(turn, up));
    return false; // It is still the attacker's own view.
}

/// The model's place in view space.
static Rigid shown_pose(GoreWorld *world, const HeldWeapon *held, float ago, double time) {
    const HandMotion *now = &held->motion, *before = &held->previous_motion;
    float lowered = glm_smoothstep(0, 1, glm_lerp(now->lowered, before->lowered, ago));
    float kick = held->hold->has_muzzle ? kick_at(held, time) : 0;
    Rigid pose =
        rigid_interpolate(held_weapon_pose(held, gore_world_time(world)), held->previous_pose, ago);
    Vec3 sway = v3_lerp(now->sway, before->sway, ago);
    Quat turn = quat_multiply(
        quat_about(sway.x, v3(0, 1, 0)),
        quat_about(sway.y + kick * kick_pitch - lowered * lowered_pitch, v3(1, 0, 0)));
    Vec3 shift = v3_add(v3_lerp(now->bob, before->bob, ago),
                        v3(0, -lowered * lowered_drop, kick * kick_back));
    return (Rigid){quat_multiply(turn, pose.rotation), v3_add(pose.position, shift)};
}

void held_weapon_carry(GoreWorld *world, const HeldWeapon *held) {
    const float gripping = 1;
    Hero *hero = world_hero(world);
    if (!hero) return;
    const WeaponHold *hold = held->in_kill ? NULL : held->hold;
    LimbGoal *left = &hero->carrying[ATTACKER_LEFT_HAND],
             *right = &hero->carrying[ATTACKER_RIGHT_HAND];
    *left = *right = (LimbGoal){.pose.contact = rigid_identity()};
    if (!hold) return;
    Rigid pose = shown_pose(world, held, 0, gore_world_time(world));
    float effort = 1 - glm_smoothstep(0, 1, held->motion.lowered);
    *right = (LimbGoal){{rigid_multiply(pose, held_weapon_grip(held)), gripping}, .effort = effort};
    if (hold->has_support)
        *left = (LimbGoal){
            {rigid_multiply(pose, held_weapon_support(hold)), gripping}, effort, .is_aimed = true};
}

static uint64_t blood_levels(const GoreWorld *world, const HeldWeapon *held, double now) {
    double left = 1 - (now - held->bloodied_time) / bloody_seconds;
    if (left <= 0 || world->gore_level == GORE_LEVEL_NONE) return 0;
    if (world->gore_level == GORE_LEVEL_REDUCED) left /= 2;
    return bit((int)ceil(fmin(left, 1) * HELD_BLOOD_LEVELS)) - 1;
}

/// A tongue along the barrel, and petals round it that differ from shot to shot.
static bool draw_flame(const HeldWeapon *held, const Mat4 *placement, Frame *frame) {
    enum { PETALS = 7 };
    float left = 1 - (float)(frame->time - held->shot_time) / flame_seconds;
    if (left <= 0) return true;
    const WeaponHold *hold = held->hold;
    Random random = {hash_bytes(&held->shot_time, sizeof held->shot_time, 0)};
    float length = flame_length * sqrtf(fmaxf(hold->recoil, 0.5f));
    Vec3 color = v3_scale(hold->flash, 9 * fminf(left, 1));
    for (int i = 0; i <= PETALS; i++) {
        float around = ((float)i + random_between(&random, 0, 0.7f)) * 2 * PI / PETALS;
        float spread = i < PETALS ? random_between(&random, 0.35f, 0.75f) : 0;
        Vec3 way = v3(cosf(around) * spread, sinf(around) * spread, i < PETALS ? 0.6f : 2);
        GoreStreak streak = {
            v3_to_public(m4_point(placement, v3_add_scaled(hold->muzzle, way, length))),
            v3_to_public(m4_point(placement, hold->muzzle)),
            length * v3_length(m4_column(placement, 0)) * (i < PETALS ? 0.12f : 0.25f),
            {color.r, color.g, color.b}};
        if (!frame_add_streak(frame, &streak)) return false;
    }
    return true;
}

/// Draws `range_count` of a model's ranges, from `first` on.
static bool draw_ranges(GoreWorld *world, const HeldModel *model, uint32_t first,
                        uint32_t range_count, const Mat4 *placement, bool shadowless,
                        Frame *frame) {
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    if (range_count == 0) return true;
    GoreDrawItem item = {
        .shadowless = shadowless,
        .mesh = &model->mesh,
        .ranges = model->ranges + first,
        .range_count = range_count,
        .bones = ARENA_COPY(&frame->arena, GoreMat4, placement, 1),
        .bone_count = 1,
        .center = v3_to_public(m4_column(placement, 3)),
        .radius = model->radius * v3_length(m4_column(placement, 0)),
        .tint = {1, 1, 1},
        .missing_slices = blood_levels(world, held, frame->time),
        .blood_color = {held->blood_color.r, held->blood_color.g, held->blood_color.b}};
    return item.bones && frame_add_item(frame, &item);
}

bool held_weapon_draw_in_palm(GoreWorld *world, Rigid palm, Frame *frame) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    if (!held->hold || !held_weapon_has_model(world, held)) return true;
    Mat4 placement = m4_from_rigid(rigid_multiply(palm, rigid_inverse(held_weapon_grip(held))));
    return draw_ranges(world, &held->model, 0, held->model.own_range_count, &placement, false,
                       frame) &&
           draw_flame(held, &placement, frame);
}

bool held_weapon_draw(GoreWorld *world, void *state, Frame *frame) {
    HeldWeapon *held = state;
    Rigid palm;
    if (!held->in_kill && hero_is_shown(world) &&
        hero_palm(world, ATTACKER_RIGHT_HAND, frame->ticks_ago, &palm))
        return held_weapon_draw_in_palm(world, palm, frame);
    if (!held->hold || held->in_kill || held->previous_motion.lowered + held->motion.lowered == 2 ||
        !world_is_first_person(world) || !held_weapon_has_model(world, held)) {
        return true;
    }
    GoreCamera camera = gore_world_camera(world);
    Rigid view =
        hand_pose_facing(v3_from_public(camera.position), v3_negate(v3_from_public(camera.forward)),
                         v3_from_public(camera.up));
    float scale = held->hold->has_muzzle ? gun_scale : 1;
    Mat4 placement =
        m4_multiply(glms_scale(m4_from_rigid(view), v3(scale, scale, scale)),
                    m4_from_rigid(shown_pose(world, held, frame->ticks_ago, frame->time)));
    const HeldModel *hand = &held->hand;
    return draw_ranges(world, &held->model, 0, held->model.range_count, &placement, true, frame) &&
           draw_ranges(world, hand, hand->own_range_count,
                       hand->range_count - hand->own_range_count, &placement, true, frame) &&
           draw_flame(held, &placement, frame);
}
