// A bullet-cam from its start to its end.
#include "camera/sight.h"
#include "features/bulletcam/bulletcam.h"
#include "world/world_state.h"

enum {
    LONGEST_TICKS = 30 * TICKS_IN_A_SECOND, ///< A sequence that lasts longer has gone wrong.
};

static const Victim *subject_of(const ActiveCam *playing) {
    return &playing->shot.victims[playing->subject];
}

/// Null if it is gone, or a reload has given it another body.
static Actor *unchanged_victim(GoreWorld *world, const ActiveCam *playing, int index) {
    Actor *actor = pool_get(&world->sim.actors, playing->shot.victims[index].strike.actor);
    return actor && actor_character(actor) == playing->types[index]->character ? actor : NULL;
}

Actor *bulletcam_victim(GoreWorld *world) {
    const ActiveCam *playing = &world_bulletcam(world)->playing;
    return unchanged_victim(world, playing, playing->subject);
}

/// Its pose as it is shown, which is between two steps.
static const Mat4 *shown_skin(GoreWorld *world, const Actor *actor) {
    Simulation *sim = &world->sim;
    double steps_ago = (double)sim->step - (double)world->clock.game_time / TIME_UNITS_IN_A_STEP;
    actor_past_skin(sim, actor, (float)steps_ago, sim->scratch_skin);
    return sim->scratch_skin;
}

static Rigid motion_since_prediction(const Victim *victim, const Mat4 *skin) {
    return rigid_multiply(m4_to_rigid(&skin[victim->strike.bone]), rigid_inverse(victim->bone));
}

Ray bulletcam_bullet(const ActiveCam *playing, float flown, Vec3 drift) {
    Ray ray = prediction_at(&playing->shot, flown);
    float share = glm_clamp_zo(flown / fmaxf(victim_entry(subject_of(playing)), 1e-3f));
    ray.origin = v3_add_scaled(ray.origin, drift, share);
    return ray;
}

static void track_victim(GoreWorld *world, ActiveCam *playing) {
    const Actor *actor = bulletcam_victim(world);
    if (!actor) return;
    const Mat4 *skin = shown_skin(world, actor);
    playing->middle = actor_middle(actor, skin);
    if (playing->landed > playing->subject) return;
    const Victim *victim = subject_of(playing);
    Vec3 point = v3_from_public(victim->strike.hit.point);
    playing->drift = v3_sub(rigid_point(motion_since_prediction(victim, skin), point), point);
}

bool bulletcam_follow(GoreWorld *world, int victim) {
    Bulletcam *cam = world_bulletcam(world);
    ActiveCam *playing = &cam->playing;
    if (!cam->is_playing || victim < playing->landed || victim >= playing->shot.victim_count ||
        !unchanged_victim(world, playing, victim))
        return false;
    playing->subject = victim;
    track_victim(world, playing);
    xrays_begin(world, bulletcam_victim(world), random_next(&cam->random));
    return true;
}

/// Whether the bullet has met someone alive, or may yet.
static bool may_kill(Simulation *sim, const FlightSegment *segment) {
    bool may = !segment->is_last;
    for (int i = 0; i < segment->strike_count; i++) {
        const Actor *actor = pool_get(&sim->actors, segment->strikes[i].actor);
        may |= actor->alive;
    }
    return may;
}

/// Predicts a shot that a cam could take, and says whether nothing stands in the way. The first
/// segment's hits happen now whoever lands them, so they are weighed once, for real, and keep their
/// weights.
static bool predict_launch(GoreWorld *world, Launch *launch, Prediction *prediction) {
    Simulation *sim = &world->sim;
    if (!gore_world_player_has_control(world) || !may_kill(sim, &launch->segment)) return false;
    GoreWeapon weapon = bullet_weapon(&launch->muzzle);
    for (int i = 0; i < launch->segment.strike_count; i++) {
        if (!strike_weigh(sim, &world->rules, &launch->segment.strikes[i], &weapon)) return false;
    }
    Vec3 wind = world_projectiles(world)->wind;
    return prediction_make(sim, &world->rules, launch, wind, prediction) && !prediction->obstacle;
}

static bool claim_shot(GoreWorld *world, void *state, Launch *launch) {
    Bulletcam *cam = state;
    if (!predict_launch(world, launch, &cam->prediction)) return false;
    Verdict verdict = {.for_real = true};
    world->hooks->judge_shot(world->scripts, &cam->prediction, &verdict);
    if (!verdict.taken) return false;

    ActiveCam *playing = &cam->playing;
    const PostEffects plain = {
        .saturation = 1, .contrast = 1, .tint = {{1, 1, 1}}, .xray_radius = 0.4f};
    *playing = (ActiveCam){.shot = cam->prediction,
                           .effects = plain,
                           .last_effects = plain,
                           .first_tick = world->clock.host_ticks};
    for (int i = 0; i < playing->shot.victim_count; i++) {
        const Actor *actor = pool_get(&world->sim.actors, playing->shot.victims[i].strike.actor);
        playing->types[i] = actor->type;
        actor->type->ref_count++;
    }
    cam->is_playing = true;
    cam->serial++;
    bulletcam_follow(world, playing->shot.first_kill);

    const Bullet *bullet = &playing->shot.bullet;
    GoreWeapon weapon = bullet_weapon(bullet);
    bullet_report_shot(&world->sim, &weapon, bullet->position, bullet->direction, NULL);
    GoreEvent event = actor_event(bulletcam_victim(world), GORE_EVENT_BULLETCAM_START);
    event.weapon = weapon.name;
    event.label = verdict.angle;
    events_push(&world->sim.events, event);
    return true;
}

Strike bulletcam_strike_now(GoreWorld *world, int victim) {
    const ActiveCam *playing = &world_bulletcam(world)->playing;
    const Victim *predicted = &playing->shot.victims[victim];
    Actor *actor = unchanged_victim(world, playing, victim);
    Strike strike = predicted->strike;
    if (actor)
        strike_move(&strike, motion_since_prediction(predicted, actor_skin(&world->sim, actor)));
    return strike;
}

/// The hit lands on the place that was predicted, wherever the body has taken that place.
static void land_next_hit(GoreWorld *world, ActiveCam *playing) {
    Simulation *sim = &world->sim;
    int index = playing->landed++;
    const Victim *victim = &playing->shot.victims[index];
    GoreWeapon weapon = bullet_weapon(&playing->shot.bullet);
    Actor *actor = unchanged_victim(world, playing, index);
    if (actor && index == playing->subject && playing->effects.xray > 0)
        xrays_burst(world, actor, shown_skin(world, actor), victim->strike.hit.exits);
    if (actor) {
        Strike strike = bulletcam_strike_now(world, index);
        Error error;
        arena_reset(&sim->scratch);
        strike_land(sim, &world->rules, &strike, &weapon, &error);
    }
    // Even with no memory for a wound, or no such place any more, a promised kill is made.
    GoreHit hit = strike_hit(&victim->strike, &weapon);
    actor = pool_get(&sim->actors, victim->strike.actor);
    if (actor && hit.lethal) actor_die(sim, actor, "hit", &hit);
}

void bulletcam_move_bullet(GoreWorld *world, float flown) {
    ActiveCam *playing = &world_bulletcam(world)->playing;
    Prediction *shot = &playing->shot;
    playing->key.flown = fminf(flown, shot->distances[shot->point_count - 1]);
    while (playing->landed < shot->victim_count &&
           victim_exit(&shot->victims[playing->landed]) <= flown)
        land_next_hit(world, playing);
    if (flown < shot->impact.distance || playing->landed < shot->victim_count) return;
    bullet_land(&world->sim, &shot->bullet, &shot->impact);
    shot->impact.happens = false;
}

void bulletcam_aim(GoreWorld *world, CameraKey key, bool cut) {
    ActiveCam *playing = &world_bulletcam(world)->playing;
    Vec3 wanted = key.position;
    if (!sight_find_place(&world->sim, key.subject, &key.position)) {
        bulletcam_end(world, "blocked");
        return;
    }
    // A camera that has been moved, or that looks away, is turned to its subject.
    GoreCameraCheckDef view = gore_camera_check_def();
    view.position = v3_to_public(key.position);
    view.target = v3_to_public(key.target);
    view.field_of_view = key.field_of_view;
    if (v3_distance(wanted, key.position) > CAMERA_CLEARANCE || !sight_frames(&view, key.subject))
        key.target = key.subject;
    cut |= !playing->has_key || !sight_path_is_clear(&world->sim, playing->last_key.position,
                                                     key.position, CAMERA_CLEARANCE);
    playing->key = key;
    playing->has_key = true;
    if (!cut) return;
    playing->last_key = key;
    playing->last_drift = playing->drift;
}

static void release_victims(GoreWorld *world, Bulletcam *cam) {
    for (int i = 0; cam->is_playing && i < cam->playing.shot.victim_count; i++)
        enemy_type_release(&world->sim.assets, cam->playing.types[i]);
    cam->is_playing = false;
}

static void report_end(GoreWorld *world, const ActiveCam *playing, const char *cause) {
    const Victim *first = &playing->shot.victims[playing->shot.first_kill];
    const Actor *actor = pool_get(&world->sim.actors, first->strike.actor);
    GoreEvent event = actor ? actor_event(actor, GORE_EVENT_BULLETCAM_END)
                            : (GoreEvent){.type = GORE_EVENT_BULLETCAM_END};
    event.cause = cause;
    events_push(&world->sim.events, event);
}

void bulletcam_end(GoreWorld *world, const char *cause) {
    Bulletcam *cam = world_bulletcam(world);
    if (!cam->is_playing) return;
    bulletcam_move_bullet(world, INFINITY);
    report_end(world, &cam->playing, cause);
    release_victims(world, cam);
    cam->has_played = true;
    cam->last_end = gore_world_time(world);
}

static void tick(GoreWorld *world, void *state) {
    Bulletcam *cam = state;
    ActiveCam *playing = &cam->playing;
    xrays_tick(world);
    if (!cam->is_playing) return;
    playing->last_key = playing->key;
    playing->last_effects = playing->effects;
    playing->last_drift = playing->drift;
    track_victim(world, playing);
    if (!pool_get(&world->sim.actors, subject_of(playing)->strike.actor))
        bulletcam_end(world, "removed");
    if (world->clock.host_ticks - playing->first_tick > LONGEST_TICKS)
        bulletcam_end(world, "timeout");
}

static void reset(GoreWorld *world, void *state) {
    Bulletcam *cam = state;
    if (cam->is_playing) report_end(world, &cam->playing, "removed");
    release_victims(world, cam);
    xrays_clear(world);
    cam->scope = 0;
    cam->has_played = false;
    cam->random = random_stream(world->seed, RANDOM_STREAM_BULLETCAM);
}

static void destroy(GoreWorld *world, void *state) {
    Bulletcam *cam = state;
    release_victims(world, cam);
    accessory_set(world, &cam->bullet_model, "");
    accessory_set(world, &cam->gun_model, "");
    xrays_clear(world);
}

static float time_scale(const GoreWorld *world, const void *state) {
    const Bulletcam *cam = state;
    (void)world;
    return cam->is_playing ? cam->playing.time_scale : 1;
}

static bool takes_control(const GoreWorld *world, const void *state) {
    (void)world;
    return ((const Bulletcam *)state)->is_playing;
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    // No cam is playing, but the bone shards of the last may still be flying.
    Breakage *breakage = &((Bulletcam *)state)->xrays.breakage;
    for (int i = 0; i < breakage->loose_count; i++) {
        translate_point(&breakage->loose[i].pose.position, offset);
        translate_point(&breakage->loose[i].last_pose.position, offset);
    }
}

const System bulletcam_system = {.name = "bulletcam",
                                 .state_size = sizeof(Bulletcam),
                                 .translate = translate,
                                 .destroy = destroy,
                                 .reset = reset,
                                 .save = bulletcam_snapshot,
                                 .restore = bulletcam_snapshot,
                                 .claim_shot = claim_shot,
                                 .tick = tick,
                                 .time_scale = time_scale,
                                 .takes_control = takes_control,
                                 .camera = bulletcam_camera,
                                 .draw = bulletcam_draw};
