// What is seen while a pair of clips plays: the attacker's eye, and the animator's camera.
#include "camera/sight.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

static const Vec3 eye_from_neck = {{0, 0.16f, 0.08f}};         ///< On a 1.8 m person.
static const float least_eye_lead = 0.16f;                     ///< Metres ahead of its hips.
static const float gaze_distance = 1, least_gaze_ahead = 0.2f; ///< Metres.

/// From the stage to the world, for the camera. The picture grows with the larger fighter, about
/// the point between the two, and comes down for a short victim.
static Rigid track_pose(const Performance *performance, float time, float *field_of_view) {
    const float lowering_share = 0.45f;
    const PairedClips *clips = &performance->clips;
    float hero = figure_scale(&performance->hero, &clips->hero);
    float victim = figure_scale(&performance->victim, &clips->victim);
    Rigid pose = paired_clips_camera(clips, time, field_of_view);
    Vec3 staged =
        v3_lerp(performance->hero.start.position, performance->victim.start.position, 0.5f);
    Vec3 middle = v3_lerp(performance_hero_origin(performance).position, performance->origin, 0.5f);
    Vec3 offset = v3_sub(quat_rotate(performance->turn, pose.position), staged);
    const Figure *tall = &performance->hero, *other = &performance->victim;
    float shortfall = tall->anatomy->height * tall->size - other->anatomy->height * other->size;
    offset.y -= glm_clamp(shortfall * lowering_share, 0, fmaxf(offset.y / 2, 0));
    return (Rigid){quat_multiply(performance->turn, pose.rotation),
                   v3_add_scaled(middle, offset, fmaxf(hero, victim))};
}

/// Whether the level leaves the camera room, and a view of the victim's middle.
static bool track_sees(const Simulation *sim, const Performance *performance, Vec3 camera,
                       float time) {
    const Figure *victim = &performance->victim;
    Vec3 travel = fitted_clip_travel(&victim->actual, time, victim->size).position;
    Vec3 subject = v3_add(performance->origin, quat_rotate(victim->start.rotation, travel));
    subject.y += victim->anatomy->height * victim->size / 2;
    return sight_path_is_clear(sim, subject, camera, CAMERA_CLEARANCE);
}

bool performance_track_is_clear(const Simulation *sim, const Performance *performance) {
    enum { SAMPLES = 12 };
    for (int i = 0; i <= SAMPLES; i++) {
        float time =
            glm_lerp(performance->def.from, performance->clips.duration, (float)i / SAMPLES);
        float field_of_view = 0;
        if (!track_sees(sim, performance, track_pose(performance, time, &field_of_view).position,
                        time))
            return false;
    }
    return true;
}

/// What the attacker would watch: the one thing that it holds, or else the victim's head and chest.
static Vec3 natural_focus(GoreWorld *world, Actor *victim) {
    const float held_share = 0.9f;
    const Glory *glory = world_glory(world);
    Simulation *sim = &world->sim;
    Vec3 body = actor_center_of_mass(sim, victim);
    int head = anatomy_find_part(actor_anatomy(victim), "head");
    int link = head == NO_PART ? NO_LINK : flesh_link_of(victim->flesh, head);
    if (link != NO_LINK) body = v3_lerp(body, actor_link_center(sim, victim, link), 0.7f);
    const Waypoint *left = &glory->limbs[ATTACKER_LEFT_HAND].tween.to;
    const Waypoint *right = &glory->limbs[ATTACKER_RIGHT_HAND].tween.to;
    const Waypoint *held = right->space == WAYPOINT_FLESH ? right : left;
    bool holds_two = left->space == WAYPOINT_FLESH && left->flesh.part != held->flesh.part;
    if (held->space != WAYPOINT_FLESH || holds_two) return body;
    return v3_lerp(body, held->flesh_last_seen.position, held_share);
}

static void look_along_track(Glory *glory, Rigid track, float field_of_view) {
    Vec3 forward = quat_rotate(track.rotation, v3(0, 0, -1));
    Vec3 up = quat_rotate(track.rotation, v3(0, 1, 0));
    Vec3 right = v3_direction(v3_cross(forward, v3(0, 1, 0)), v3(1, 0, 0));
    glory->focus.to.pose.position =
        v3_add_scaled(glory->eye.to.pose.position, forward, gaze_distance);
    glory->roll = atan2f(v3_dot(up, right), v3_dot(up, v3_cross(right, forward)));
    glory->field_of_view = field_of_view;
}

void performance_direct(GoreWorld *world, Actor *victim, float time) {
    const float gaze_following = 0.5f;
    Glory *glory = world_glory(world);
    Performance *performance = &glory->performance;
    const Figure *hero = &performance->hero;
    const RigPoint *neck = &performance->rig->joints[SEGMENT_HEAD];
    Vec3 offset = v3_scale(eye_from_neck, performance->rig->arm_scale);
    Vec3 eye = m4_point(&hero->skin[neck->bone], v3_add(neck->point, offset));
    // From a body that leans back, the eye would see little but its own chest.
    const RigPoint *hips = &performance->rig->joints[SEGMENT_HIPS];
    Vec3 ahead = performance->def.ahead;
    float behind = v3_dot(v3_sub(m4_point(&hero->skin[hips->bone], hips->point), eye), ahead) +
                   least_eye_lead * performance->rig->arm_scale * hero->size;
    performance->eye_lead = v3_scale(ahead, behind > 0 ? behind : 0);
    if (v3_is_finite(eye)) glory->eye.to.pose.position = v3_add(eye, v3(0, performance->warp.y, 0));

    // The script takes the gaze over by moving it.
    bool steers_gaze = glory->focus.start == performance->gaze_start;
    bool is_eye = performance->clips.camera.is_eye;
    if (steers_gaze && !(performance->shows_track && is_eye)) {
        // A gaze that followed a short victim past straight down would turn the picture over.
        Vec3 focus = natural_focus(world, victim);
        float lacking =
            least_gaze_ahead -
            v3_dot(v3_sub(focus, v3_add(glory->eye.to.pose.position, performance->eye_lead)),
                   ahead);
        focus = v3_add_scaled(focus, ahead, fmaxf(lacking, 0));
        glory->focus.to.pose.position =
            v3_lerp(glory->focus.to.pose.position, focus, gaze_following);
    }
    if (!performance->shows_track) return;
    float field_of_view = 0;
    Rigid track = track_pose(performance, time, &field_of_view);
    if (is_eye) {
        if (steers_gaze) look_along_track(glory, track, field_of_view);
        return;
    }
    // If something has come in its way, the angles take over for good.
    performance->shows_track = track_sees(&world->sim, performance, track.position, time);
    if (!performance->shows_track) return;
    glory_set_track(world, (GoreCamera){v3_to_public(track.position),
                                        v3_to_public(quat_rotate(track.rotation, v3(0, 0, -1))),
                                        v3_to_public(quat_rotate(track.rotation, v3(0, 1, 0))),
                                        field_of_view});
}
