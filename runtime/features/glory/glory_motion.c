// Where the attacker's eye and limbs are during a glory kill.
#include "features/glory/glory.h"
#include "world/world_state.h"

/// How near to the level the eye and a free hand may come, in metres.
static const float eye_clearance = 0.15f, limb_clearance = 0.04f;
static const float victim_clearance = 0.3f; ///< Of the eye, from a body that falls at it.
/// The share of the way that the gaze and the lens follow in each tick, and that a shake keeps.
static const float gaze_following = 0.38f, lens_following = 0.18f, shake_kept = 0.86f;

static const float eye_sinking = 0.05f; ///< Metres in a tick, from a start above a hero's eyes.

static const Vec3 resting_places[ATTACKER_LIMB_COUNT] = {
    {{-0.3f, -0.5f, -0.22f}}, {{0.3f, -0.5f, -0.22f}}, {{0.2f, -1.15f, -0.3f}}};
static const float resting_curl = 0.6f;

static float eased_progress(const Tween *tween, double time) {
    float seconds = tween->timing.seconds;
    float share = seconds > 0 ? glm_clamp_zo((float)(time - tween->start) / seconds) : 1;
    switch (tween->timing.ease) {
    case EASE_IN:
        return glm_ease_quad_in(share);
    case EASE_OUT:
        return glm_ease_cubic_out(share);
    case EASE_LINEAR:
        return share;
    case EASE_OVERSHOOT:
        return glm_ease_back_out(share);
    default:
        return glm_smoothstep(0, 1, share);
    }
}

Waypoint waypoint_in_world(Vec3 point) {
    return (Waypoint){.space = WAYPOINT_WORLD, .pose = {quat_identity(), point}};
}

Waypoint waypoint_on_flesh(Simulation *sim, const Grip *flesh) {
    Waypoint waypoint = {WAYPOINT_FLESH, rigid_identity(), *flesh, rigid_identity()};
    grip_pose(sim, flesh, 0, &waypoint.flesh_last_seen);
    return waypoint;
}

static Rigid waypoint_pose(Simulation *sim, const Waypoint *waypoint, const Moment *moment) {
    Rigid frame = waypoint->space == WAYPOINT_VIEW ? moment->view : rigid_identity();
    if (waypoint->space == WAYPOINT_FLESH &&
        !grip_pose(sim, &waypoint->flesh, moment->steps_ago, &frame))
        frame = waypoint->flesh_last_seen;
    return rigid_multiply(frame, waypoint->pose);
}

static Rigid tween_pose(Simulation *sim, const Tween *tween, const Moment *moment) {
    float share = eased_progress(tween, moment->time);
    Rigid pose = rigid_interpolate(waypoint_pose(sim, &tween->from, moment),
                                   waypoint_pose(sim, &tween->to, moment), share);
    pose.position = v3_add_scaled(pose.position, tween->timing.arc, 4 * share * (1 - share));
    return pose;
}

/// As far towards `to` as the level lets a sphere go.
static Vec3 short_of_level(const Simulation *sim, Vec3 from, Vec3 to, float radius) {
    CastHit hit;
    bool blocked = v3_distance(from, to) > 1e-5f &&
                   physics_cast_shape(sim->physics, &(Shape){SHAPE_SPHERE, .radius = radius},
                                      (Rigid){quat_identity(), from}, to, &hit);
    return blocked ? v3_lerp(from, to, hit.fraction) : to;
}

Vec3 glory_short_of_level(const Simulation *sim, Vec3 from, Vec3 to) {
    return short_of_level(sim, from, to, eye_clearance);
}

ViewKey glory_view_at(const Glory *glory, float ticks_ago) {
    const ViewKey *now = &glory->view_key, *last = &glory->last_view_key;
    return (ViewKey){v3_lerp(now->eye, last->eye, ticks_ago),
                     v3_lerp(now->focus, last->focus, ticks_ago),
                     glm_lerp(now->roll, last->roll, ticks_ago),
                     glm_lerp(now->field_of_view, last->field_of_view, ticks_ago),
                     glm_lerp(now->shake, last->shake, ticks_ago),
                     v3_lerp(now->head_offset, last->head_offset, ticks_ago)};
}

Rigid view_key_pose(ViewKey view_key) {
    GoreCamera camera = camera_looking(view_key.eye, v3_sub(view_key.focus, view_key.eye), 0);
    Vec3 up = v3_from_public(camera.up);
    Quat upright = quat_from_axes(v3_cross(v3_from_public(camera.forward), up), up);
    return (Rigid){quat_multiply(upright, quat_about(view_key.roll, v3(0, 0, -1))), view_key.eye};
}

Moment glory_now(const GoreWorld *world) {
    double time = gore_world_time(world);
    float steps_ago = (float)((double)world->sim.step - time * TICKS_IN_A_SECOND);
    return (Moment){time, glm_clamp_zo(steps_ago), view_key_pose(world_glory(world)->view_key)};
}

static Waypoint resting_waypoint(AttackerLimb limb) {
    Vec3 back = limb == ATTACKER_BOOT ? v3(0, 1, 0) : v3(resting_places[limb].x, 0.3f, 0);
    return (Waypoint){.space = WAYPOINT_VIEW,
                      .pose = {limb_rotation(v3(0, 0, -1), back), resting_places[limb]}};
}

void glory_reset_motion(GoreWorld *world, Vec3 eye, Vec3 aim, float field_of_view) {
    Glory *glory = world_glory(world);
    glory->eye = (Tween){.from = waypoint_in_world(eye), .to = waypoint_in_world(eye)};
    glory->focus = (Tween){.from = waypoint_in_world(aim), .to = waypoint_in_world(aim)};
    glory->roll = 0;
    glory->aligned_with.space = WAYPOINT_WORLD;
    glory->field_of_view = field_of_view;
    glory->view_key = glory->last_view_key = (ViewKey){eye, aim, .field_of_view = field_of_view};
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++) {
        Waypoint rest = resting_waypoint((AttackerLimb)limb);
        glory->limbs[limb] = (GloryLimb){.tween = {.from = rest, .to = rest},
                                         .curl_from = resting_curl,
                                         .curl_to = resting_curl,
                                         .resting = true};
    }
}

void glory_shift_eye(GoreWorld *world, Vec3 shift, Timing timing) {
    Glory *glory = world_glory(world);
    Vec3 to = v3_add(glory->eye.to.pose.position, shift);
    glory->aligned_with.space = WAYPOINT_WORLD;
    glory->eye = (Tween){waypoint_in_world(glory->view_key.eye), waypoint_in_world(to), timing,
                         gore_world_time(world)};
}

void glory_align_eye(GoreWorld *world, Waypoint flesh, Vec3 offset, Timing timing) {
    Glory *glory = world_glory(world);
    glory->eye.to.pose.position = flesh.flesh_last_seen.position;
    glory_shift_eye(world, offset, timing);
    glory->aligned_with = flesh;
    glory->eye_offset = offset;
}

void glory_turn_victim(GoreWorld *world, float angle, float seconds) {
    Glory *glory = world_glory(world);
    double steps = ceil((double)seconds * TICKS_IN_A_SECOND - 1e-4) + 1;
    glory->turn = angle / (float)steps * TICKS_IN_A_SECOND;
    glory->turn_end = ((double)world->sim.step + steps - 0.5) / TICKS_IN_A_SECOND;
}

void glory_move_focus(GoreWorld *world, Waypoint to, Timing timing) {
    Glory *glory = world_glory(world);
    Moment now = glory_now(world);
    Vec3 from = tween_pose(&world->sim, &glory->focus, &now).position;
    timing.arc = v3(0, 0, 0);
    glory->focus = (Tween){waypoint_in_world(from), to, timing, now.time};
}

LimbPose glory_limb_pose(GoreWorld *world, AttackerLimb limb, const Moment *moment) {
    const GloryLimb *state = &world_glory(world)->limbs[limb];
    LimbPose pose = {
        tween_pose(&world->sim, &state->tween, moment),
        glm_lerp(state->curl_from, state->curl_to, eased_progress(&state->tween, moment->time))};
    if (!state->holding) {
        pose.contact.position = short_of_level(&world->sim, moment->view.position,
                                               pose.contact.position, limb_clearance);
    }
    return pose;
}

float glory_limb_effort(const GloryLimb *limb, double time) {
    return glm_lerp(limb->effort_from, limb->resting ? 0 : 1,
                    glm_clamp_zo(eased_progress(&limb->tween, time)));
}

void glory_move_limb(GoreWorld *world, AttackerLimb limb, Waypoint to, float curl, Timing timing) {
    Moment now = glory_now(world);
    LimbPose pose = glory_limb_pose(world, limb, &now);
    Waypoint from = {.space = WAYPOINT_VIEW,
                     .pose = rigid_multiply(rigid_inverse(now.view), pose.contact)};
    GloryLimb *state = &world_glory(world)->limbs[limb];
    *state = (GloryLimb){.tween = {from, to, timing, now.time},
                         .curl_from = pose.curl,
                         .curl_to = curl,
                         .effort_from = glory_limb_effort(state, now.time)};
}

void glory_rest_limb(GoreWorld *world, AttackerLimb limb, Timing timing) {
    if (world_glory(world)->limbs[limb].resting) return;
    glory_move_limb(world, limb, resting_waypoint(limb), resting_curl, timing);
    world_glory(world)->limbs[limb].resting = true;
}

void glory_pull(GoreWorld *world, AttackerLimb limb, Waypoint to, float firmness, Timing timing) {
    GloryLimb *state = &world_glory(world)->limbs[limb];
    Waypoint from = waypoint_in_world(v3(0, 0, 0));
    state->holding = state->tween.to.space == WAYPOINT_FLESH &&
                     grip_pose(&world->sim, &state->tween.to.flesh, 0, &from.pose);
    state->pull = (Tween){from, to, timing, (double)world->sim.step / TICKS_IN_A_SECOND};
    state->firmness = firmness;
}

/// Of two limbs on one link, the one that moved last leads, and the other goes along.
static bool is_led(Simulation *sim, const Glory *glory, int limb) {
    const GloryLimb *own = &glory->limbs[limb];
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        const GloryLimb *other = &glory->limbs[i];
        const Grip *a = &own->tween.to.flesh, *b = &other->tween.to.flesh;
        bool later =
            other->pull.start == own->pull.start ? i > limb : other->pull.start > own->pull.start;
        if (other->holding && later && a->part == b->part &&
            grip_holder(sim, a) == grip_holder(sim, b)) {
            return true;
        }
    }
    return false;
}

void glory_apply_pulls(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Simulation *sim = &world->sim;
    Moment before = {(double)sim->step / TICKS_IN_A_SECOND, 0, view_key_pose(glory->view_key)};
    Moment after = before;
    after.time += PHYSICS_STEP_SECONDS;
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        GloryLimb *limb = &glory->limbs[i];
        if (!limb->holding) continue;
        const Grip *flesh = &limb->tween.to.flesh;
        if (is_led(sim, glory, i)) {
            limb->pull.from.space = limb->pull.to.space = WAYPOINT_WORLD;
            grip_pose(sim, flesh, 0, &limb->pull.to.pose);
            limb->pull.timing.seconds = 0;
            continue;
        }
        Rigid from = tween_pose(sim, &limb->pull, &before);
        Rigid to = tween_pose(sim, &limb->pull, &after);
        from.position.y =
            fminf(from.position.y, fmaxf(glory->highest_hold, limb->pull.from.pose.position.y));
        to.position.y =
            fminf(to.position.y, fmaxf(glory->highest_hold, limb->pull.from.pose.position.y));
        float clearance = fminf(flesh->radius / 2, eye_clearance);
        from.position = short_of_level(sim, before.view.position, from.position, clearance);
        to.position = short_of_level(sim, before.view.position, to.position, clearance);
        grip_pull(sim, flesh, from, to, limb->firmness);
    }
}

static void remember_flesh(Simulation *sim, Waypoint *waypoint) {
    if (waypoint->space == WAYPOINT_FLESH)
        grip_pose(sim, &waypoint->flesh, 0, &waypoint->flesh_last_seen);
}

void glory_advance_view(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Simulation *sim = &world->sim;
    Moment now = glory_now(world);
    ViewKey *view_key = &glory->view_key;
    glory->last_view_key = *view_key;
    remember_flesh(sim, &glory->focus.to);
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) remember_flesh(sim, &glory->limbs[i].tween.to);
    if (glory->aligned_with.space == WAYPOINT_FLESH) {
        Vec3 flesh = waypoint_pose(sim, &glory->aligned_with, &now).position;
        glory->eye.to.pose.position = v3_add(flesh, glory->eye_offset);
        if (now.time >= glory->eye.start + glory->eye.timing.seconds)
            glory->aligned_with.space = WAYPOINT_WORLD;
    }
    Vec3 eye = tween_pose(sim, &glory->eye, &now).position;
    if (eye.y > glory->highest_eye)
        eye.y = fmaxf(glory->highest_eye, fminf(eye.y, view_key->eye.y - eye_sinking));
    Actor *victim = glory_victim(world);
    if (victim) eye = actor_keep_clear(sim, victim, eye, victim_clearance);
    view_key->eye = short_of_level(sim, view_key->eye, eye, eye_clearance);
    view_key->focus =
        v3_lerp(view_key->focus, tween_pose(sim, &glory->focus, &now).position, gaze_following);
    view_key->roll = glm_lerp(view_key->roll, glory->roll, lens_following);
    view_key->field_of_view =
        glm_lerp(view_key->field_of_view, glory->field_of_view, lens_following);
    view_key->shake *= shake_kept;
}
