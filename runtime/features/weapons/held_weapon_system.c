// Choosing a weapon, pulling its trigger, and where the hand is.
#include "body/wounds/coats.h"
#include "features/weapons/held_weapon.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#include <string.h>

static const float aim_distance = 100;       ///< A distant point keeps the aim precise.
static const float own_shot_distance = 0.5f; ///< A shot from this near the eye is the attacker's.

WeaponHold weapon_hold_default(void) {
    return (WeaponHold){.folder = "",
                        .position = {{0.15f, -0.2f, -0.4f}},
                        .forward = {{0, 0, -1}},
                        .up = {{0, 1, 0}},
                        .model_forward = {{0, 0, 1}},
                        .model_up = {{0, 1, 0}},
                        .scale = 1,
                        .recoil = 1,
                        .flash = {{1, 0.5f, 0.15f}}};
}

Mat4 weapon_hold_fit(const WeaponHold *hold) {
    Rigid grip = hand_pose_facing(hold->grip, hold->model_forward, hold->model_up);
    return m4_multiply(glms_scale_make(v3(hold->scale, hold->scale, hold->scale)),
                       m4_from_rigid(rigid_inverse(grip)));
}

Rigid held_weapon_palm(const WeaponHold *hold) {
    bool is_pistol =
        hold->handle == HANDLE_BY_KIND ? hold->has_muzzle : hold->handle == HANDLE_PISTOL;
    // A hilt lies aslant across the palm, which lets a blade point nearer the forearm's line.
    Vec3 fingers = is_pistol ? v3(0, -0.1f, 1) : v3(0, -1, 0.35f);
    return hand_pose_facing(v3(0, 0, 0), v3(-1, 0, 0), fingers);
}

/// It cups a gun's fore-end from below, and otherwise faces the other hand.
Rigid held_weapon_support(const WeaponHold *hold) {
    Quat right = held_weapon_palm(hold).rotation;
    return hold->has_muzzle
               ? hand_pose_facing(hold->support, v3(0.5f, -1, 0), v3(-1, 0.2f, 0.6f))
               : (Rigid){quat_multiply(right, quat_about(PI, v3(0, 1, 0))), hold->support};
}

Rigid held_weapon_grip(const HeldWeapon *held) {
    Rigid flip = {quat_about(held->reversed ? PI : 0, v3(0, 1, 0)), v3(0, 0, 0)};
    return rigid_multiply(flip, held_weapon_palm(held->hold));
}

bool held_weapon_declare(GoreWorld *world, WeaponHold hold) {
    WeaponHolds *holds = &((HeldWeapon *)SYSTEM_STATE(world, held_weapon))->loading;
    bool has_model = hold.model != NULL, has_hand = hold.hand != NULL;
    Mat4 fit = weapon_hold_fit(&hold);
    Vec3 *const points[] = {&hold.muzzle, &hold.hilt, &hold.tip, &hold.support};
    for (int i = 0; i < COUNT_OF(points); i++) *points[i] = m4_point(&fit, *points[i]);
    holds->arena.allocator = &world->allocator;
    hold.weapon = arena_print(&holds->arena, "%s", hold.weapon);
    hold.folder = arena_print(&holds->arena, "%s", hold.folder);
    if (has_model) hold.model = arena_print(&holds->arena, "%s", hold.model);
    if (has_hand) hold.hand = arena_print(&holds->arena, "%s", hold.hand);
    return hold.weapon && hold.folder && (hold.model || !has_model) && (hold.hand || !has_hand) &&
           ARRAY_PUSH(&world->allocator, &holds->list, hold);
}

static const WeaponHold *find_hold(const WeaponHolds *holds, const char *weapon) {
    for (int i = 0; i < holds->list.count; i++) {
        if (strcmp(holds->list.items[i].weapon, weapon) == 0) return &holds->list.items[i];
    }
    return NULL;
}

static void clear_holds(GoreWorld *world, WeaponHolds *holds) {
    ARRAY_FREE(&world->allocator, &holds->list);
    arena_free(&holds->arena);
}

Rigid hand_pose_facing(Vec3 position, Vec3 forward, Vec3 up) {
    forward = v3_direction(forward, v3(0, 0, -1));
    Vec3 side = v3_direction(v3_cross(up, forward), v3_perpendicular(forward));
    return (Rigid){quat_from_axes(side, v3_cross(forward, side)), position};
}

Rigid held_weapon_view(const GoreAttackerDef *attacker) {
    return hand_pose_facing(v3_from_public(attacker->eye),
                            v3_negate(v3_from_public(attacker->forward)), v3(0, 1, 0));
}

Rigid held_weapon_pose(const HeldWeapon *held, double now) {
    const HandMove *move = &held->move;
    WeaponHold hold = held->hold ? *held->hold : weapon_hold_default();
    Rigid to = move->to_rest ? hand_pose_facing(hold.position, hold.forward, hold.up) : move->to;
    float elapsed = (float)(now - move->start);
    if (elapsed >= move->seconds) return to;
    return rigid_interpolate(move->from, to, glm_smoothstep(0, move->seconds, elapsed));
}

void held_weapon_move(GoreWorld *world, const Rigid *pose, float seconds) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    double now = gore_world_time(world);
    Rigid from = held_weapon_pose(held, now);
    held->move = (HandMove){from, pose ? *pose : from, now, seconds, !pose};
}

static bool is_own(const HeldWeapon *held, const char *weapon) {
    return held->hold && weapon && strcmp(held->hold->weapon, weapon) == 0;
}

bool held_weapon_muzzle(GoreWorld *world, const GoreEvent *shot, Vec3 *muzzle) {
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    if (held->in_kill) {
        const float glare_distance = 0.6f; // From any nearer, the flash would bleach the victim.
        *muzzle = v3_add_scaled(v3_from_public(shot->point), v3_from_public(shot->direction),
                                -glare_distance);
        return is_own(held, shot->weapon);
    }
    if (!attacker || !is_own(held, shot->weapon) || !held->hold->has_muzzle ||
        v3_distance(v3_from_public(shot->point), v3_from_public(attacker->eye)) >
            own_shot_distance) {
        return false;
    }
    Rigid pose = held_weapon_pose(held, gore_world_time(world));
    *muzzle = rigid_point(held_weapon_view(attacker), rigid_point(pose, held->hold->muzzle));
    return true;
}

static void clear_models(GoreWorld *world, HeldWeapon *held) {
    held_model_clear(&held->model, &world->sim.assets);
    held_model_clear(&held->hand, &world->sim.assets);
}

/// A host may leave out the stock models, so one that does not load is only not drawn.
bool held_weapon_has_model(GoreWorld *world, HeldWeapon *held) {
    const WeaponHold *hold = held->hold;
    if (!hold->model || held->model.tried) return held->model.range_count > 0;
    char path[PATH_CAPACITY];
    Error ignored;
    Mat4 fit = weapon_hold_fit(hold), as_it_is = m4_identity();
    assets_find(&world->sim.assets, hold->folder, hold->model, path);
    held_model_load(&held->model, &world->sim, path, &fit, hold->has_hilt ? hold->hilt.z : INFINITY,
                    &ignored);
    if (hold->hand && held->model.own_range_count == held->model.range_count &&
        assets_find(&world->sim.assets, hold->folder, hold->hand, path))
        held_model_load(&held->hand, &world->sim, path, &as_it_is, INFINITY, &ignored);
    return held->model.range_count > 0;
}

static void equip(GoreWorld *world, HeldWeapon *held, const WeaponHold *hold) {
    clear_models(world, held);
    held->hold = hold;
    held->move = (HandMove){.to_rest = true};
    held->previous_pose = held_weapon_pose(held, 0);
    held->motion = held->previous_motion = (HandMotion){.lowered = 1};
    held->shot_time = held->kick_time = held->bloodied_time = -INFINITY;
}

GoreResult gore_world_wield(GoreWorld *world, const char *weapon) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (weapon && !catalog_weapon(&world->catalog, weapon, &world->error)) return world->error.code;
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    const WeaponHold *hold = weapon ? find_hold(&held->holds, weapon) : NULL;
    held->wielded = hold;
    // A kill that is playing keeps the weapon that it was chosen for.
    if (hold != held->hold && !held->in_kill) equip(world, held, hold);
    return GORE_OK;
}

void held_weapon_use_in_kill(GoreWorld *world, const char *weapon) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    const WeaponHold *hold = weapon ? find_hold(&held->holds, weapon) : NULL;
    if (!is_own(held, weapon)) equip(world, held, hold);
    held->in_kill = true;
    held->reversed = false;
}

const WeaponHold *held_weapon_find(const HeldWeapon *held, const char *weapon) {
    return find_hold(&held->holds, weapon);
}

bool held_weapon_take_in_kill(GoreWorld *world, WeaponHold hold, ModelAsset *asset,
                              const PropModel *prop) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    held->taken = hold;
    equip(world, held, &held->taken);
    held->reversed = false;
    Mat4 fit = weapon_hold_fit(&hold);
    return held_model_from_prop(&held->model, &world->sim, asset, prop, &fit,
                                hold.has_hilt ? hold.hilt.z : INFINITY);
}

void held_weapon_end_kill(GoreWorld *world) {
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    if (held->hold != held->wielded) equip(world, held, held->wielded);
    if (held->in_kill) held->motion.lowered = held->previous_motion.lowered = 1;
    held->in_kill = held->reversed = false;
}

const char *gore_world_wielded(const GoreWorld *world) {
    const HeldWeapon *held = world ? SYSTEM_STATE(world, held_weapon) : NULL;
    return held && held->wielded ? held->wielded->weapon : NULL;
}

static GoreResult shoot_ahead(GoreWorld *world, const char *weapon,
                              const GoreAttackerDef *attacker) {
    GoreShotDef shot = gore_shot_def();
    shot.weapon = weapon;
    shot.from = attacker->eye;
    shot.to = v3_to_public(v3_add_scaled(v3_from_public(attacker->eye),
                                         v3_from_public(attacker->forward), aim_distance));
    return gore_world_shoot(world, &shot);
}

bool held_weapon_is_ready(const GoreWorld *world) {
    const HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    return held->hold && gore_world_attacker(world) && gore_world_player_has_control(world) &&
           world->clock.ticks >= held->ready_tick && gore_world_time(world) >= held->ready_time;
}

GoreResult gore_world_pull_trigger(GoreWorld *world, bool *fired) {
    if (fired) *fired = false;
    if (!world) return GORE_INVALID_ARGUMENT;
    HeldWeapon *held = SYSTEM_STATE(world, held_weapon);
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    double now = gore_world_time(world);
    if (!held_weapon_is_ready(world)) return GORE_OK;
    const GoreWeapon *weapon = catalog_weapon(&world->catalog, held->hold->weapon, &world->error);
    if (!weapon) return world->error.code;
    if (fired) *fired = true;
    if (held->hold->has_trigger) {
        // A handler runs in game time, and must not be started again before it is done.
        held->ready_time = now + weapon->interval;
        return world_result(
            world, world->hooks->pull_trigger(world->scripts, weapon->name, &world->error));
    }
    held->ready_tick = world->clock.ticks + llroundf(weapon->interval * TICKS_IN_A_SECOND);
    return shoot_ahead(world, weapon->name, attacker);
}

static void destroy(GoreWorld *world, void *state) {
    HeldWeapon *held = state;
    clear_models(world, held);
    clear_holds(world, &held->holds);
    clear_holds(world, &held->loading);
}

static void reset(GoreWorld *world, void *state) {
    HeldWeapon *held = state;
    equip(world, held, NULL);
    held->wielded = NULL;
    held->in_kill = false;
    held->ready_tick = 0;
    held->ready_time = 0;
}

/// One that does not load is only not drawn.
static void preload_models(Assets *assets, const WeaponHolds *holds) {
    for (int i = 0; i < holds->list.count; i++) {
        const WeaponHold *hold = &holds->list.items[i];
        char path[PATH_CAPACITY];
        Error ignored;
        if (hold->model && assets_find(assets, hold->folder, hold->model, path))
            assets_preload(assets, path, &ignored);
    }
}

static void hand_fields(Archive *archive, HeldWeapon *held) {
    archive_int64(archive, &held->ready_tick, 0, SNAPSHOT_MOST_STEPS);
    archive_double(archive, &held->ready_time, 0, SNAPSHOT_MOST_SECONDS);
    archive_rigid(archive, &held->move.from);
    archive_rigid(archive, &held->move.to);
    archive_double(archive, &held->move.start, 0, SNAPSHOT_MOST_SECONDS);
    archive_float(archive, &held->move.seconds, 0, ARCHIVE_PLACE);
    archive_bool(archive, &held->move.to_rest);
    archive_double(archive, &held->bloodied_time, -INFINITY, SNAPSHOT_MOST_SECONDS);
    archive_floats(archive, &held->blood_color, 3, 0, 1);
}

static void save(GoreWorld *world, void *state, Snapshot *snapshot) {
    const char *weapon = gore_world_wielded(world);
    if (!snapshot->is_world || !weapon) return;
    archive_string(&snapshot->archive, &weapon);
    hand_fields(&snapshot->archive, state);
}

static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    const float return_seconds = 0.25f;
    HeldWeapon *held = state;
    const char *weapon = NULL;
    archive_string(&snapshot->archive, &weapon);
    if (!snapshot->is_world || !weapon[0]) return;
    if (gore_world_wield(world, weapon) != GORE_OK) {
        snapshot_lose(snapshot, "the hand is left empty: %s", world->error.message);
        return;
    }
    hand_fields(&snapshot->archive, held);
    // The script that was swinging it is gone.
    if (!held->move.to_rest) held_weapon_move(world, NULL, return_seconds);
    held->previous_pose = held_weapon_pose(held, gore_world_time(world));
    held->motion = held->previous_motion = (HandMotion){0};
    held->last_view = world->scenery.attacker;
}

static void end_load(GoreWorld *world, void *state, bool succeeded) {
    HeldWeapon *held = state;
    if (succeeded) {
        WeaponHolds old = held->holds;
        held->holds = held->loading;
        held->loading = old;
        held->hold = held->hold ? find_hold(&held->holds, held->hold->weapon) : NULL;
        held->wielded = held->wielded ? find_hold(&held->holds, held->wielded->weapon) : NULL;
        clear_models(world, held);
        preload_models(&world->sim.assets, &held->holds);
    }
    clear_holds(world, &held->loading);
}

static void tick(GoreWorld *world, void *state) {
    HeldWeapon *held = state;
    held_weapon_carry(world, held);
    if (!held->hold) return;
    double length = (double)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP;
    held->previous_pose =
        held_weapon_pose(held, gore_world_time(world) - length / TICKS_IN_A_SECOND);
    held_weapon_animate(world, held);
}

static void on_event(GoreWorld *world, void *state, const GoreEvent *event) {
    HeldWeapon *held = state;
    Vec3 muzzle;
    if (event->type == GORE_EVENT_SHOT && held_weapon_muzzle(world, event, &muzzle))
        held->shot_time = held->kick_time = event->time;
    if (event->type == GORE_EVENT_HIT && is_own(held, event->hit->weapon) && held->hold->has_hilt) {
        held->kick_time = event->time;
        if (event->hit->armor[0]) return;
        Actor *victim = pool_get(&world->sim.actors, HANDLE_OF(event->actor));
        const Substance *source =
            victim ? bleeding_near(&world->sim, victim, v3_from_public(event->hit->point)) : NULL;
        if (source) held->blood_color = source->blood_color;
        if (source || !victim) held->bloodied_time = event->time;
    }
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    HeldWeapon *held = state;
    translate_public(&held->last_view.position, offset);
    translate_public(&held->last_view.eye, offset);
}

const System held_weapon_system = {.name = "held_weapon",
                                   .state_size = sizeof(HeldWeapon),
                                   .translate = translate,
                                   .destroy = destroy,
                                   .reset = reset,
                                   .save = save,
                                   .restore = restore,
                                   .end_load = end_load,
                                   .tick = tick,
                                   .on_event = on_event,
                                   .camera = held_weapon_kick_camera,
                                   .draw = held_weapon_draw};
