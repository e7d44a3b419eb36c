// The picture during a glory kill: through the attacker's eyes, from an angle, or the script's own.
#include "camera/sight.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

static const float longest_glide = 0.5f; ///< Metres in a tick. A camera that goes further has cut.
static const float angle_following = 0.2f; ///< The share of the way that an angle goes in a tick.
static const float most_widening = 1.45f;
static const float angle_shake = 0.4f; ///< The share of a shake that shows from outside.

static void set_shot(const GoreWorld *world, Shot *shot, GoreCamera camera, bool cuts) {
    bool glides = !cuts && shot->is_set && shot->tick >= world->clock.ticks - 1 &&
                  v3_distance(v3_from_public(shot->camera.position),
                              v3_from_public(camera.position)) < longest_glide;
    if (!glides || shot->tick != world->clock.ticks)
        shot->last_camera = glides ? shot->camera : camera;
    shot->camera = camera;
    shot->tick = world->clock.ticks;
    shot->is_set = true;
}

static void tell_hero(GoreWorld *world) {
    if (world_hero(world)) world_hero(world)->seen_from_within = glory_is_first_person(world);
}

void glory_set_camera(GoreWorld *world, GoreCamera camera) {
    set_shot(world, &world_glory(world)->own_shot, camera, false);
    tell_hero(world);
}

void glory_release_camera(GoreWorld *world) {
    world_glory(world)->own_shot.is_set = false;
    tell_hero(world);
}

void glory_set_angle(GoreWorld *world, Vec3 position, Vec3 target, float field_of_view, bool cuts) {
    Glory *glory = world_glory(world);
    Shot *angle = &glory->angle;
    Vec3 forward = v3_direction(v3_sub(target, position), v3(0, 0, -1));
    // It trails the place that is wanted, unless the level hides it there.
    Vec3 trailing = v3_lerp(v3_from_public(angle->camera.position), position, angle_following);
    Vec3 eye = glory->view_key.eye;
    cuts |= !angle->is_set ||
            v3_distance(glory_short_of_level(&world->sim, eye, trailing), trailing) > longest_glide;
    if (!cuts) {
        position = trailing;
        forward = v3_lerp(v3_from_public(angle->camera.forward),
                          v3_direction(v3_sub(target, position), forward), 2 * angle_following);
        field_of_view = glm_lerp(angle->camera.field_of_view, field_of_view, angle_following);
    }
    // The attacker's eye is always clear of the level, and so is all that it has a clear way to.
    position = glory_short_of_level(&world->sim, eye, position);
    set_shot(world, angle, camera_looking(position, forward, field_of_view), cuts);
}

void glory_set_track(GoreWorld *world, GoreCamera camera) {
    set_shot(world, &world_glory(world)->track, camera, false);
}

bool glory_is_first_person(const GoreWorld *world) {
    return !world->scenery.third_person && !world_glory(world)->own_shot.is_set;
}

GoreVec3 glory_sun_direction(const GoreWorld *world) {
    return world->scenery.environment.sun_direction;
}

static const Shot *shown_shot(const GoreWorld *world) {
    const Glory *glory = world_glory(world);
    if (glory->own_shot.is_set) return &glory->own_shot;
    if (world->scenery.third_person && glory->track.is_set) return &glory->track;
    return world->scenery.third_person && glory->angle.is_set ? &glory->angle : NULL;
}

/// From a shot, it glides only if that would neither swing it round the hero nor cross the level.
void glory_plan_return(GoreWorld *world) {
    Glory *glory = world_glory(world);
    const Shot *shot = shown_shot(world);
    if (!shot) return;
    uint32_t playing = glory->playing;
    glory->playing = 0;
    GoreCamera home = gore_world_camera(world);
    glory->playing = playing;
    glory->cuts_home =
        !world->scenery.third_person ||
        v3_dot(v3_from_public(home.forward), v3_from_public(shot->camera.forward)) < -0.2f ||
        !sight_path_is_clear(&world->sim, v3_from_public(shot->camera.position),
                             v3_from_public(home.position), CAMERA_CLEARANCE);
}

static Rigid camera_pose(const GoreCamera *camera) {
    Vec3 up = v3_from_public(camera->up);
    return (Rigid){quat_from_axes(v3_cross(v3_from_public(camera->forward), up), up),
                   v3_from_public(camera->position)};
}

static Quat tremor(const GoreWorld *world, float ticks_ago, float radians) {
    float phase = (float)(world->clock.ticks % 3600) - ticks_ago;
    Vec3 way = v3(sinf(phase * 1.31f), 0.7f * sinf(phase * 0.97f + 1), sinf(phase * 0.73f + 2));
    return quat_about(radians * v3_length(way), v3_direction(way, v3(1, 0, 0)));
}

bool glory_camera(GoreWorld *world, void *state, GoreCamera *camera) {
    const Glory *glory = state;
    const Shot *shot = shown_shot(world);
    if (!glory->playing || (!shot && world->scenery.third_person)) return false;
    float ticks_ago = 1 - world->clock.shown_share;
    ViewKey key = glory_view_at(glory, ticks_ago);
    // A hero with short arms stands nearer than the script's eye, so the lens widens to show as
    // much.
    float asked = v3_distance(key.eye, key.focus);
    key.eye = v3_add(key.eye, key.head_offset);
    float widening = asked / fmaxf(v3_distance(key.eye, key.focus), asked / most_widening);
    if (widening > 1) key.field_of_view = 2 * atanf(tanf(key.field_of_view / 2) * widening);
    Rigid view = view_key_pose(key);
    if (shot) {
        float back = shot->tick == world->clock.ticks ? ticks_ago : 0;
        view = rigid_interpolate(camera_pose(&shot->camera), camera_pose(&shot->last_camera), back);
        key.field_of_view =
            glm_lerp(shot->camera.field_of_view, shot->last_camera.field_of_view, back);
        key.shake *= angle_shake;
    }
    view.rotation = quat_multiply(view.rotation, tremor(world, ticks_ago, key.shake));
    float returned = glory->cuts_home
                         ? 0
                         : glm_smoothstep(0, RETURN_TICKS, (float)glory->return_ticks - ticks_ago);
    view = rigid_interpolate(view, camera_pose(camera), returned);
    *camera = (GoreCamera){v3_to_public(view.position),
                           v3_to_public(quat_rotate(view.rotation, v3(0, 0, -1))),
                           v3_to_public(quat_rotate(view.rotation, v3(0, 1, 0))),
                           glm_lerp(key.field_of_view, camera->field_of_view, returned)};
    return true;
}
