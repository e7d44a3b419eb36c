// A glory kill's life in the world: it borrows the camera, time and control, and gives them back.
#include "body/knockdown/knockdown.h"
#include "body/knockdown/stumble.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/host_pose.h"
#include "body/ragdolls/ragdoll.h"
#include "features/glory/glory_weapon.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_TICKS = 30 * TICKS_IN_A_SECOND }; ///< A kill that lasts longer has gone wrong.
static const float usual_field_of_view = 62;     ///< Degrees.
static const float slow_release_seconds = 0.1f;  ///< Over which slowed time comes back up to speed.
/// The victim's stagger outlasts the kill by this much, should the kill be cancelled.
static const float stagger_margin = 0.5f;

const Field glory_kill_fields[] = {
    FIELD_NAMED("victim"),
    FIELD(GoreGloryKillDef, from, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreGloryKillDef, has_from)),
    FIELD(GoreGloryKillDef, aim, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreGloryKillDef, has_aim)),
    FIELD(GoreGloryKillDef, weapon, FIELD_STRING),
    FIELD(GoreGloryKillDef, force, FIELD_STRING),
    {0},
};

DEFINE_DEFAULTS(GoreGloryKillDef, gore_glory_kill_def);

GoreResult gore_world_glory_kill(GoreWorld *world, const GoreGloryKillDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreGloryKillDef accepted = gore_glory_kill_def();
    return world_result(world,
                        world_begin(world, glory_kill_fields, def, &accepted) &&
                            (!accepted.victim.generation || world_actor(world, accepted.victim)) &&
                            world->hooks->glory_kill(world->scripts, &accepted, &world->error));
}

GoreResult gore_world_cancel_glory_kill(GoreWorld *world) {
    if (!world) return GORE_INVALID_ARGUMENT;
    glory_end(world, "cancelled");
    return GORE_OK;
}

void glory_begin(GoreWorld *world, Actor *victim, const char *name, Vec3 eye, Vec3 aim) {
    Glory *glory = world_glory(world);
    // Seen through the attacker's eyes, the kill carries on from the very picture on the screen.
    GoreCamera shown = gore_world_camera(world);
    if (v3_distance(v3_from_public(shown.position), eye) < 1e-3f) {
        aim = v3_add_scaled(eye, v3_from_public(shown.forward), v3_distance(eye, aim));
    } else {
        shown.field_of_view = glm_rad(usual_field_of_view);
    }
    glory_reset_motion(world, eye, aim, shown.field_of_view);
    if (!attacker_limbs_are_current(&glory->model, &world->sim.assets,
                                    world->catalog.fallbacks.arms))
        attacker_limbs_release(&glory->model, &world->sim.assets);
    glory->model_tried = glory->model.asset != NULL;
    glory->playing = ++glory->played;
    glory->victim = victim->id;
    host_pose_release(victim);
    stumble_stop(victim);
    glory->return_ticks = -1;
    glory->first_tick = world->clock.host_ticks;
    glory->turn_end = glory->slow_seconds_left = 0;
    glory->saved_time_scale = world->clock.script_scale;
    glory->saved_has_camera = world->scenery.has_camera;
    glory->saved_camera = world->scenery.camera;
    snprintf(glory->name, sizeof glory->name, "%s", name);
    snprintf(glory->enemy, sizeof glory->enemy, "%s", victim->type->name);
    glory->event = actor_event(victim, GORE_EVENT_GLORY_KILL);
    glory->event.label = glory->name;
    glory->event.enemy = glory->enemy;
    events_push(&world->sim.events, glory->event);
    glory->track.is_set = glory->angle.is_set = glory->own_shot.is_set = glory->cuts_home = false;
    glory_begin_hero(world, victim, eye, aim);
}

Actor *glory_victim(const GoreWorld *world) {
    return pool_get(&world->sim.actors, world_glory(world)->victim);
}

void glory_kill_victim(GoreWorld *world) {
    Actor *victim = glory_victim(world);
    if (victim) actor_die(&world->sim, victim, "glory_kill", NULL);
}

/// Gives back the victim, and whatever the kill's script set for itself.
static void restore_scene(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Actor *victim = glory_victim(world);
    Error error;
    if (victim) victim->turn = 0;
    if (victim && !victim->alive && victim->melt_rate == 0 &&
        !actor_go_limp(&world->sim, victim, &error)) {
        actor_remove(&world->sim, victim, "budget");
    }
    world->clock.script_scale = glory->saved_time_scale;
    world->scenery.has_camera = glory->saved_has_camera;
    world->scenery.camera = glory->saved_camera;
}

void glory_finish(GoreWorld *world) {
    Glory *glory = world_glory(world);
    if (!glory->playing || glory->return_ticks >= 0) return;
    glory_kill_victim(world);
    restore_scene(world);
    glory_plan_return(world);
    performance_stop(world);
    glory->return_ticks = 0;
    glory->slow_seconds_left = fminf(glory->slow_seconds_left, slow_release_seconds);
    Timing timing = {.seconds = (float)RETURN_TICKS / TICKS_IN_A_SECOND * 0.75f};
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++)
        glory_rest_limb(world, (AttackerLimb)limb, timing);
}

void glory_end(GoreWorld *world, const char *cause) {
    Glory *glory = world_glory(world);
    if (!glory->playing) return;
    performance_end_kill(world);
    if (glory->return_ticks < 0) restore_scene(world);
    glory->playing = 0;
    held_weapon_end_kill(world);
    glory->event.type = GORE_EVENT_GLORY_KILL_END;
    glory->event.cause = glory->return_ticks < 0 ? cause : "finished";
    events_push(&world->sim.events, glory->event);
}

static void destroy(GoreWorld *world, void *state) {
    performance_destroy(&((Glory *)state)->performance, &world->sim.assets);
    attacker_limbs_release(&((Glory *)state)->model, &world->sim.assets);
}

static void reset(GoreWorld *world, void *state) {
    Glory *glory = state;
    glory->saved_has_camera = false;
    glory_end(world, "cancelled");
}

/// A kill that was playing does not go on. Restoring finishes it at once: the victim dies, and the
/// time scale and the camera are as the kill found them.
static void snapshot_kill(GoreWorld *world, void *state, Snapshot *snapshot) {
    const float fastest_time_scale = 4;
    Glory *glory = state;
    Archive *archive = &snapshot->archive;
    if (!snapshot->is_world || !archive_flag(archive, glory->playing && glory->return_ticks < 0))
        return;
    snapshot_actor(snapshot, &glory->victim);
    archive_float(archive, &glory->saved_time_scale, 0, fastest_time_scale);
    archive_bool(archive, &glory->saved_has_camera);
    if (glory->saved_has_camera) snapshot_camera(snapshot, &glory->saved_camera);
    if (!archive->reading) return;
    Actor *victim = glory_victim(world);
    Error ignored;
    glory_kill_victim(world);
    if (victim && victim->melt_rate == 0) actor_go_limp(&world->sim, victim, &ignored);
    world->clock.script_scale = glory->saved_time_scale;
    world->scenery.has_camera = glory->saved_has_camera;
    world->scenery.camera = glory->saved_camera;
}

static void before_step(GoreWorld *world, void *state) {
    Glory *glory = state;
    Actor *victim = glory->playing ? glory_victim(world) : NULL;
    if (!victim) return;
    // Whatever else steers it, it stays where the kill has it.
    victim->velocity = v3(0, 0, 0);
    bool turning = (double)world->sim.step / TICKS_IN_A_SECOND < glory->turn_end;
    victim->turn = turning ? glory->turn : 0;
    if (victim->stagger_left > 0)
        victim->stagger_left = fmaxf(victim->stagger_left, stagger_margin);
    Error ignored;
    if (actor_is_down(victim)) actor_knock_down(&world->sim, victim, stagger_margin, &ignored);
    glory_apply_pulls(world);
}

static void tick(GoreWorld *world, void *state) {
    Glory *glory = state;
    if (!glory->playing) return;
    performance_tick(world);
    // A kill that ends with its clips goes home from the track's last view.
    if (glory->return_ticks < 0 && glory->track.tick != world->clock.ticks)
        glory->track.is_set = false;
    glory_advance_view(world);
    glory_drive_hero(world);
    glory->slow_seconds_left -= 1.0f / TICKS_IN_A_SECOND;
    if (glory->return_ticks >= 0) {
        if (++glory->return_ticks > RETURN_TICKS) glory_end(world, "finished");
    } else if (!glory_victim(world)) {
        glory_end(world, "removed");
    } else if (world->clock.host_ticks - glory->first_tick > LONGEST_TICKS) {
        glory_end(world, "timeout");
    }
}

static float time_scale(const GoreWorld *world, const void *state) {
    const Glory *glory = state;
    (void)world;
    if (!glory->playing) return 1;
    return glm_lerp(1, glory->slow_scale,
                    glm_smoothstep(0, slow_release_seconds, glory->slow_seconds_left));
}

static bool takes_control(const GoreWorld *world, const void *state) {
    (void)world;
    return ((const Glory *)state)->playing != 0;
}

/// A staggered enemy's outline pulses, and turns from blue to orange as the attacker comes in
/// reach.
static void style_item(GoreWorld *world, void *state, Frame *frame, const Actor *actor, bool inner,
                       GoreDrawItem *item) {
    (void)frame;
    const Vec3 far_color = v3(0.1f, 0.55f, 1.6f), near_color = v3(2, 0.65f, 0.06f);
    const float usual_reach = 2, pulses_in_a_second = 2.5f;
    const Glory *glory = state;
    if (inner || actor->stagger_left <= 0) return;
    if (glory->playing && handle_equal(actor->id, glory->victim)) return;
    const GoreAttackerDef *attacker = gore_world_attacker(world);
    bool near =
        attacker && v3_distance(v3_from_public(attacker->position), actor->position) < usual_reach;
    double beat = fmod(gore_world_time(world) * pulses_in_a_second, 1);
    Vec3 glow = v3_scale(near ? near_color : far_color, 0.7f + 0.3f * sinf((float)beat * 2 * PI));
    memcpy(item->glow, glow.raw, sizeof item->glow);
}

static bool is_in_sight(const GloryLimb *limb, const Moment *moment) {
    return !limb->resting || moment->time < limb->tween.start + limb->tween.timing.seconds;
}

static bool draw_limb(GoreWorld *world, AttackerLimb limb, const Moment *moment, Frame *frame) {
    const float limb_radius = 1.2f;
    const Glory *glory = world_glory(world);
    if (!glory->model.asset || !is_in_sight(&glory->limbs[limb], moment)) return true;
    const Model *model = glory->model.asset->model;
    Mat4 *skin = ARENA_NEW(&frame->arena, Mat4, model->skeleton.bone_count);
    if (!skin) return false;
    LimbPose pose = glory_limb_pose(world, limb, moment);
    attacker_limbs_pose(&glory->model, &world->sim, limb, moment->view, pose, skin);
    return frame_add_item(frame, &(GoreDrawItem){.mesh = &model->mesh,
                                                 .ranges = glory->model.rigs[limb].range,
                                                 .range_count = 1,
                                                 .bones = (const GoreMat4 *)skin,
                                                 .bone_count = (uint32_t)model->skeleton.bone_count,
                                                 .center = v3_to_public(pose.contact.position),
                                                 .radius = limb_radius,
                                                 .tint = {1, 1, 1}});
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    Glory *glory = state;
    const Hero *hero = world_hero(world);
    Rigid palm;
    if (!glory->playing || (hero && hero->actor.hidden)) return true;
    if (hero_palm(world, ATTACKER_RIGHT_HAND, frame->ticks_ago, &palm) &&
        !held_weapon_draw_in_palm(world, palm, frame))
        return false;
    if (hero && hero->model.rig.has_body) return true;
    // A host with arms of its own may ship no model of them, and the kill plays without.
    Error ignored;
    const char *arms = world->catalog.fallbacks.arms;
    if (!glory->model_tried && arms)
        attacker_limbs_load(&glory->model, &world->sim.assets, arms, &ignored);
    glory->model_tried = true;
    GoreCamera shown = gore_world_camera(world);
    Vec3 up = v3_from_public(shown.up);
    Moment moment = {frame->time,
                     frame->steps_ago,
                     {quat_from_axes(v3_cross(v3_from_public(shown.forward), up), up),
                      v3_from_public(shown.position)}};
    if (!glory_is_first_person(world))
        moment.view = view_key_pose(glory_view_at(glory, frame->ticks_ago));
    bool drawn = true;
    if (!hero && is_in_sight(&glory->limbs[ATTACKER_RIGHT_HAND], &moment)) {
        palm = glory_limb_pose(world, ATTACKER_RIGHT_HAND, &moment).contact;
        drawn = held_weapon_draw_in_palm(world, palm, frame);
    }
    // A hero that is only a pair of arms still borrows the boot.
    for (int limb = hero ? ATTACKER_BOOT : 0; limb < ATTACKER_LIMB_COUNT; limb++)
        drawn &= draw_limb(world, (AttackerLimb)limb, &moment, frame);
    return drawn;
}

const System glory_system = {.name = "glory",
                             .state_size = sizeof(Glory),
                             .destroy = destroy,
                             .reset = reset,
                             .save = snapshot_kill,
                             .restore = snapshot_kill,
                             .before_step = before_step,
                             .tick = tick,
                             .time_scale = time_scale,
                             .takes_control = takes_control,
                             .camera = glory_camera,
                             .style_item = style_item,
                             .draw = draw};
