// Starting, playing and stopping a pair of clips.
#include "body/knockdown/knockdown.h"
#include "body/posing/actor_animation.h"
#include "body/posing/pose_controls.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

static const float settling_seconds =
    0.2f; ///< In which a limb goes to rest, or a victim stands up.
static const float close_field_of_view = 72; ///< Degrees. Clips bring the eye nearer than verbs do.
static const float grip_lag = 0.35f; ///< Seconds in which torn flesh comes to the clip's own hand.

static float heading_of(Quat turn) {
    Vec3 forward = quat_rotate(turn, v3(0, 0, 1));
    return atan2f(forward.x, forward.z);
}

/// The hero, if it is playing the clips. A reload may have made it another since they began.
static Hero *performer(const GoreWorld *world) {
    Hero *hero = world_hero(world);
    return hero && hero->follows_clips ? hero : NULL;
}

bool performance_prepare(const PairedClips *pair, const EnemyType *hero, const EnemyType *victim,
                         Error *error) {
    return (!hero || character_fit_clip(hero->character, pair->hero.rig, pair->hero.clip, error)) &&
           (!victim ||
            character_fit_clip(victim->character, pair->victim.rig, pair->victim.clip, error));
}

/// With no actor, the animator's own rig stands in, as a person of the usual size.
static bool cast_figure(Performance *performance, Figure *figure, const StagedClip *staged,
                        const Actor *actor, Error *error) {
    const ClipRig *rig = staged->rig;
    if (rig->humanoid) figure->animated = clip_rig_own_clip(rig, staged->clip);
    const FittedClip *actual =
        actor ? character_fit_clip(actor->type->character, rig, staged->clip, error)
              : &figure->animated;
    if (!actual) return false;
    figure->actual = *actual;
    figure->anatomy = actor ? actor_anatomy(actor) : rig->humanoid;
    figure->size = actor ? actor_size(actor) : 1 / performance->animated_rig.leg_scale;
    figure->start = paired_clips_start(&performance->clips, staged, actual);
    figure->animated_skin = ARENA_NEW(&performance->arena, Mat4, rig->model.skeleton.bone_count);
    figure->skin = ARENA_NEW(&performance->arena, Mat4, actual->skeleton.bone_count);
    return (figure->animated_skin && figure->skin) || FAIL_MEMORY(error);
}

static Vec3 place_on_stage(const Figure *figure, const StagedClip *staged, float time) {
    float size = staged->unit / figure->actual.scale;
    return rigid_point(figure->start, fitted_clip_travel(&figure->actual, time, size).position);
}

/// Turns the stage so that the victim is `ahead` of the hero.
static void turn_stage(Performance *performance) {
    const PerformanceDef *def = &performance->def;
    Figure *hero = &performance->hero, *victim = &performance->victim;
    Vec3 between = v3_sub(place_on_stage(victim, &performance->clips.victim, def->from),
                          place_on_stage(hero, &performance->clips.hero, def->from));
    between = v3_direction(between, quat_rotate(hero->start.rotation, v3(0, 0, 1)));
    performance->turn =
        quat_about(atan2f(def->ahead.x, def->ahead.z) - atan2f(between.x, between.z), v3(0, 1, 0));
    Rigid turn = {performance->turn, v3(0, 0, 0)};
    hero->start = rigid_multiply(turn, hero->start);
    victim->start = rigid_multiply(turn, victim->start);
}

/// The stage goes with the victim, which walls may stop, until that falls.
static void follow_victim(Performance *performance, const Actor *victim, float time,
                          float steps_ago) {
    if (victim->limp) return;
    const Figure *figure = &performance->victim;
    Mat4 placement = actor_placement(victim, steps_ago * PHYSICS_STEP_SECONDS);
    Vec3 travel = fitted_clip_travel(&figure->actual, time, figure->size).position;
    performance->origin =
        v3_sub(m4_column(&placement, 3), quat_rotate(figure->start.rotation, travel));
}

static void play(Actor *actor, const Figure *figure, PerformanceDef def, float fade, float lead) {
    actor->animator.hips = figure->actual.hips;
    animator_play(&actor->animator, (Playback){.clip = figure->actual.clip,
                                               .time = def.from + lead * def.speed,
                                               .speed = def.speed,
                                               .fade = fade,
                                               .root_motion = true});
    actor->skin_is_current = false;
}

static void start_victim(GoreWorld *world, Actor *victim) {
    Glory *glory = world_glory(world);
    Performance *performance = &glory->performance;
    const Figure *figure = &performance->victim;
    PerformanceDef def = performance->def;
    // Physics runs up to a step ahead of the tick.
    float steps_ago = glory_now(world).steps_ago;
    follow_victim(performance, victim, def.from, steps_ago);
    pose_controls_relax(victim, def.fade);
    play(victim, figure, def, def.fade, steps_ago * PHYSICS_STEP_SECONDS);
    Quat wanted = quat_multiply(figure->start.rotation,
                                fitted_clip_travel(&figure->actual, def.from, 1).rotation);
    glory_turn_victim(world, remainderf(heading_of(wanted) - victim->facing, 2 * PI), def.fade);
}

static bool set_up(GoreWorld *world, Performance *made, const PairedClipsDef *clips, Error *error) {
    Actor *victim = glory_victim(world);
    const Hero *hero = world_hero(world);
    if (!victim || victim->limp || actor_is_down(victim))
        return FAIL(error, GORE_INVALID_ARGUMENT, "the victim must be on its feet to play clips");
    if (!paired_clips_load(&made->clips, &world->sim.assets, clips, error)) return false;
    made->has_body = hero && hero->model.rig.has_body;
    hero_rig_build(made->clips.hero.rig->humanoid, NULL, &made->animated_rig);
    made->pose = ARENA_NEW(&made->arena, Transform, MODEL_MAX_BONES);
    if (!made->pose) return FAIL_MEMORY(error);
    return cast_figure(made, &made->hero, &made->clips.hero, made->has_body ? &hero->actor : NULL,
                       error) &&
           cast_figure(made, &made->victim, &made->clips.victim, victim, error);
}

bool performance_begin(GoreWorld *world, const PairedClipsDef *clips, PerformanceDef def,
                       Error *error) {
    Glory *glory = world_glory(world);
    Performance *performance = &glory->performance;
    performance_stop(world);
    *performance = (Performance){.def = def, .arena = {.allocator = world->sim.allocator}};
    if (!set_up(world, performance, clips, error)) {
        performance_destroy(performance, &world->sim.assets);
        return false;
    }
    Hero *hero = world_hero(world);
    Actor *victim = glory_victim(world);
    performance->playing = glory->has_performed = true;
    performance->start_time = gore_world_time(world);
    performance->rig = performance->has_body ? &hero->model.rig : &performance->animated_rig;
    turn_stage(performance);
    start_victim(world, victim);
    performance_plan_warp(performance, victim);
    if (performance->has_body) {
        performance->entry = hero->actor.position;
        performance->entry_facing = hero->actor.facing;
        hero_follow_clips(world, true);
        play(&hero->actor, &performance->hero, def, 0, 0);
    }
    const CameraTrack *track = &performance->clips.camera;
    performance->shows_track =
        def.uses_camera && track->clip &&
        (track->is_eye || performance_track_is_clear(&world->sim, performance));
    Timing entering = {.seconds = def.fade};
    glory->field_of_view = fmaxf(glory->field_of_view, glm_rad(close_field_of_view));
    glory_shift_eye(world, v3(0, 0, 0), entering);
    glory_move_focus(world, waypoint_in_world(glory->view_key.focus), entering);
    // Just before now, so that even a move in this same tick is seen to be another.
    performance->gaze_start = glory->focus.start -= PHYSICS_STEP_SECONDS / 2;
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++) {
        // What a hand holds, it keeps, but the clip moves it from now on.
        glory->limbs[limb].holding = false;
        if (glory->limbs[limb].tween.to.space != WAYPOINT_FLESH)
            glory_rest_limb(world, (AttackerLimb)limb, entering);
    }
    performance_tick(world);
    return true;
}

void performance_destroy(Performance *performance, Assets *assets) {
    paired_clips_release(&performance->clips, assets);
    arena_free(&performance->arena);
    performance->playing = false;
}

void performance_stop(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Performance *performance = &glory->performance;
    if (!performance->playing) return;
    Actor *victim = glory_victim(world);
    Animator *animator = victim ? &victim->animator : NULL;
    for (int i = 0; animator && i < animator->fade_count; i++) {
        if (animator->fades[i].clip == performance->victim.actual.clip)
            animator->fades[i].speed = 0;
    }
    hero_follow_clips(world, false);
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        if (!glory->limbs[i].follows_clip) continue;
        glory->limbs[i].resting = false;
        glory_rest_limb(world, (AttackerLimb)i, (Timing){.seconds = settling_seconds});
    }
    performance_destroy(performance, &world->sim.assets);
}

void performance_end_kill(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Actor *victim = glory_victim(world);
    performance_stop(world);
    if (glory->has_performed && victim && victim->alive) {
        GorePlayDef idle = gore_play_def();
        idle.fade = settling_seconds;
        float seconds = 0;
        Error ignored;
        pose_controls_relax(victim, settling_seconds);
        actor_play(victim, "idle", &idle, &seconds, &ignored);
    }
    glory->has_performed = false;
}

float performance_time(const GoreWorld *world) {
    const Performance *performance = &world_glory(world)->performance;
    return performance->def.from +
           (float)(gore_world_time(world) - performance->start_time) * performance->def.speed;
}

/// Lowers the victim's hips, with its feet left as its clip has them.
static void sink_victim(Simulation *sim, Actor *victim, float sink) {
    const Anatomy *anatomy = actor_anatomy(victim);
    int feet[] = {anatomy_part_named(anatomy, "left_foot"),
                  anatomy_part_named(anatomy, "right_foot")};
    if (victim->limp || feet[0] == NO_PART || feet[1] == NO_PART) return;
    Error ignored;
    GoreAimDef planted = {.weight = 1};
    GorePoseDef lowered = {.rotation = {.w = 1}, .offset = {0, -sink, 0}};
    for (int i = 0; i < COUNT_OF(feet); i++) {
        if (!pose_controls_reach(sim, victim, feet[i], NO_PART, &planted, &ignored)) return;
    }
    pose_controls_turn(sim, victim, anatomy->parts[0].bone, &lowered, &ignored);
}

/// Motion warping: the hero's place and facing go from where it stood to its clip's, and walls and
/// drops stop it. Returns where its clip would have started to bring it there.
static Rigid warp_hero(GoreWorld *world, Hero *hero, float time) {
    const Glory *glory = world_glory(world);
    const Performance *performance = &glory->performance;
    const Figure *figure = &performance->hero;
    Rigid origin = performance_hero_origin(performance);
    origin.position = v3_add(origin.position, v3(performance->warp.x, 0, performance->warp.z));
    if (!hero) return origin;
    Actor *actor = &hero->actor;
    Rigid travel = fitted_clip_travel(&figure->actual, time, figure->size);
    Rigid wanted = rigid_multiply(origin, travel);
    float elapsed = (float)(gore_world_time(world) - performance->start_time);
    float share = glm_smoothstep(0, fmaxf(performance->def.fade, 1e-4f), elapsed);
    Vec3 goal = v3_lerp(performance->entry, wanted.position, share);
    Vec3 step = v3(goal.x - actor->position.x, 0, goal.z - actor->position.z);
    Vec3 place = v3_add(actor->position, actor_slide_along_walls(&world->sim, actor, step));
    float floor = goal.y, hips = hero_hip_height(&hero->body), depth = 2 * hips;
    place.y = goal.y;
    bool has_floor = hero_find_floor(&world->sim, v3_add(place, v3(0, hips, 0)), depth, &floor);
    if (has_floor && floor >= glory->lowest_floor) {
        actor->position = v3(place.x, glm_lerp(performance->entry.y, floor, share), place.z);
    } else if (!hero_find_floor(&world->sim, v3_add(actor->position, v3(0, hips, 0)), depth,
                                &floor)) {
        actor->position = place; // The host has given the world no floor.
    }
    actor->facing =
        performance->entry_facing +
        share * remainderf(heading_of(wanted.rotation) - performance->entry_facing, 2 * PI);
    return rigid_multiply((Rigid){quat_about(actor->facing, v3(0, 1, 0)), actor->position},
                          rigid_inverse(travel));
}

/// A limb that the script has no use for goes where the clip has it. Only a body has a clip of its
/// own, so arms alone are kept at work, and their boot shows while it is off the floor.
static void lead_free_limbs(GoreWorld *world) {
    const float lifted_boot = 0.2f; // Metres.
    Glory *glory = world_glory(world);
    const Performance *performance = &glory->performance;
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        GloryLimb *limb = &glory->limbs[i];
        const LimbPose *pose = &performance->limbs[i];
        if (!limb->resting && !limb->follows_clip) continue;
        bool shows =
            !performance->has_body &&
            (i != ATTACKER_BOOT || pose->contact.position.y > performance->origin.y + lifted_boot);
        if (shows && limb->resting) {
            glory_move_limb(world, (AttackerLimb)i, limb->tween.to, pose->curl,
                            (Timing){.seconds = settling_seconds / 2});
        } else if (!shows) {
            glory_rest_limb(world, (AttackerLimb)i, (Timing){.seconds = settling_seconds / 2});
        }
        limb->follows_clip = true;
        limb->tween.to = (Waypoint){.space = WAYPOINT_WORLD, .pose = pose->contact};
        limb->curl_to = pose->curl;
    }
}

/// Flesh that has come loose in a hand is pulled after the clip's hand. Two hands on one piece
/// share it.
static void carry_loose_flesh(GoreWorld *world, float time) {
    Glory *glory = world_glory(world);
    Performance *performance = &glory->performance;
    Rigid goals[HERO_ARM_COUNT];
    const Actor *holders[HERO_ARM_COUNT] = {NULL};
    for (int i = 0; i < HERO_ARM_COUNT; i++) {
        const Waypoint *hand = &glory->limbs[i].tween.to;
        Carried *carried = &performance->carried[i];
        const Actor *holder =
            hand->space == WAYPOINT_FLESH ? grip_holder(&world->sim, &hand->flesh) : NULL;
        // One that the script pulls is left to it.
        if (!holder || !holder->limp || (glory->limbs[i].holding && !carried->is_on)) {
            carried->is_on = false;
            continue;
        }
        Rigid palm = performance->limbs[i].contact;
        palm.position = v3_sub(palm.position, performance->corrections[i]);
        if (!carried->is_on) {
            Rigid now = rigid_multiply(hand->flesh_last_seen, hand->pose);
            *carried = (Carried){true,
                                 {quat_multiply(quat_inverse(palm.rotation), now.rotation),
                                  v3_sub(now.position, palm.position)},
                                 time};
        }
        Rigid wanted = {quat_multiply(palm.rotation, carried->grip.rotation),
                        v3_add_scaled(palm.position, carried->grip.position,
                                      expf((carried->since - time) / grip_lag))};
        goals[i] = rigid_multiply(wanted, rigid_inverse(hand->pose));
        holders[i] = holder;
    }
    if (holders[0] && holders[0] == holders[1] &&
        glory->limbs[0].tween.to.flesh.part == glory->limbs[1].tween.to.flesh.part)
        goals[0] = goals[1] = rigid_interpolate(goals[0], goals[1], 0.5f);
    for (int i = 0; i < HERO_ARM_COUNT; i++) {
        if (!holders[i]) continue;
        glory_pull(world, (AttackerLimb)i, (Waypoint){.space = WAYPOINT_WORLD, .pose = goals[i]}, 1,
                   (Timing){.seconds = 2 * PHYSICS_STEP_SECONDS, .ease = EASE_LINEAR});
    }
}

void performance_tick(GoreWorld *world) {
    const float least_sink = 0.005f;
    Performance *performance = &world_glory(world)->performance;
    if (!performance->playing) return;
    Simulation *sim = &world->sim;
    Actor *victim = glory_victim(world);
    Hero *hero = performer(world);
    if (!victim || actor_anatomy(victim) != performance->victim.anatomy ||
        performance->has_body != (hero != NULL)) {
        performance_stop(world);
        return;
    }
    float time = performance_time(world), steps_ago = glory_now(world).steps_ago;
    float seconds = (float)world->clock.last_tick_length / TIME_UNITS_IN_A_STEP / TICKS_IN_A_SECOND;
    follow_victim(performance, victim, time, steps_ago);
    performance_fit_bodies(performance, victim, time, seconds);
    performance->has_sunk |= performance->sink > least_sink;
    if (performance->has_sunk) sink_victim(sim, victim, performance->sink);

    figure_pose(&performance->hero, performance->pose, warp_hero(world, hero, time), time);
    actor_past_skin(sim, victim, steps_ago, performance->victim.skin);
    performance_fit_limbs(
        performance,
        (PosedBody){actor_anatomy(victim), performance->victim.skin, actor_size(victim)},
        victim->limp ? NULL : victim->flesh, time);
    lead_free_limbs(world);
    carry_loose_flesh(world, time);
    performance_direct(world, victim, time);
}
