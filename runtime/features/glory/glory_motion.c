// Where the attacker's eye and limbs are during a glory kill.
#include "features/glory/glory.h"
#include "world/world_state.h"

/// How near to the level the eye and a free hand may come, in metres.
static const float eye_clearance = 0.15f, limb_clearance = 0.04f;
static const float victim_clearance = 0.3f; ///< Of the eye, from a body that falls at it.
/// The share of the way that the gaze and the lens follow in each tick, and that a shake keeps.
static const float gaze_following = 0.38f, lens_following = 0.18f, shake_kept = 0.86f;

static const Vec3 resting_places[ATTACKER_LIMB_COUNT] = {
    {{-0.3f, -0.5f, -0.22f}}, {{0.3f, -0.5f, -0.22f}}, {{0.2f, -1.15f, -0.3f}}};
static const float resting_curl = 0.6f;

static float travelled(const Travel *travel, double time) {
    float seconds = travel->timing.seconds;
    float share = seconds > 0 ? glm_clamp_zo((float)(time - travel->start) / seconds) : 1;
    switch (travel->timing.ease) {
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

Mark mark_in_world(Vec3 point) {
    return (Mark){.space = MARK_WORLD, .pose = {quat_identity(), point}};
}

Mark mark_on_flesh(Simulation *sim, const Grip *flesh) {
    Mark mark = {MARK_FLESH, rigid_identity(), *flesh, rigid_identity()};
    grip_pose(sim, flesh, 0, &mark.flesh_last_seen);
    return mark;
}

static Rigid mark_pose(Simulation *sim, const Mark *mark, const Moment *moment) {
    Rigid frame = mark->space == MARK_VIEW ? moment->view : rigid_identity();
    if (mark->space == MARK_FLESH && !grip_pose(sim, &mark->flesh, moment->steps_ago, &frame))
        frame = mark->flesh_last_seen;
    return rigid_multiply(frame, mark->pose);
}

static Rigid travel_pose(Simulation *sim, const Travel *travel, const Moment *moment) {
    float share = travelled(travel, moment->time);
    Rigid pose = rigid_interpolate(mark_pose(sim, &travel->from, moment),
                                   mark_pose(sim, &travel->to, moment), share);
    pose.position = v3_add_scaled(pose.position, travel->timing.arc, 4 * share * (1 - share));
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

Glance glory_glance(const Glory *glory, float ticks_ago) {
    const Glance *now = &glory->glance, *last = &glory->last_glance;
    return (Glance){v3_lerp(now->eye, last->eye, ticks_ago),
                    v3_lerp(now->focus, last->focus, ticks_ago),
                    glm_lerp(now->roll, last->roll, ticks_ago),
                    glm_lerp(now->field_of_view, last->field_of_view, ticks_ago),
                    glm_lerp(now->shake, last->shake, ticks_ago)};
}

Rigid glance_view(Glance glance) {
    GoreCamera camera = camera_looking(glance.eye, v3_sub(glance.focus, glance.eye), 0);
    Vec3 up = v3_from_public(camera.up);
    Quat upright = quat_from_axes(v3_cross(v3_from_public(camera.forward), up), up);
    return (Rigid){quat_multiply(upright, quat_about(glance.roll, v3(0, 0, -1))), glance.eye};
}

Moment glory_now(const GoreWorld *world) {
    double time = gore_world_time(world);
    float steps_ago = (float)((double)world->sim.step - time * TICKS_IN_A_SECOND);
    return (Moment){time, glm_clamp_zo(steps_ago), glance_view(world_glory(world)->glance)};
}

static Mark resting_mark(AttackerLimb limb) {
    Vec3 back = limb == ATTACKER_BOOT ? v3(0, 1, 0) : v3(resting_places[limb].x, 0.3f, 0);
    return (Mark){.space = MARK_VIEW,
                  .pose = {limb_rotation(v3(0, 0, -1), back), resting_places[limb]}};
}

void glory_set_out(GoreWorld *world, Vec3 eye, Vec3 aim, float field_of_view) {
    Glory *glory = world_glory(world);
    glory->eye = (Travel){.from = mark_in_world(eye), .to = mark_in_world(eye)};
    glory->focus = (Travel){.from = mark_in_world(aim), .to = mark_in_world(aim)};
    glory->roll = 0;
    glory->aligned_with.space = MARK_WORLD;
    glory->field_of_view = field_of_view;
    glory->glance = glory->last_glance = (Glance){eye, aim, .field_of_view = field_of_view};
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++) {
        Mark rest = resting_mark((AttackerLimb)limb);
        glory->limbs[limb] = (GloryLimb){.travel = {.from = rest, .to = rest},
                                         .curl_from = resting_curl,
                                         .curl_to = resting_curl,
                                         .resting = true};
    }
}

void glory_shift_eye(GoreWorld *world, Vec3 shift, Timing timing) {
    Glory *glory = world_glory(world);
    Vec3 to = v3_add(glory->eye.to.pose.position, shift);
    glory->aligned_with.space = MARK_WORLD;
    glory->eye = (Travel){mark_in_world(glory->glance.eye), mark_in_world(to), timing,
                          gore_world_time(world)};
}

void glory_align_eye(GoreWorld *world, Mark flesh, Vec3 offset, Timing timing) {
    Glory *glory = world_glory(world);
    glory->eye.to.pose.position = flesh.flesh_last_seen.position;
    glory_shift_eye(world, offset, timing);
    glory->aligned_with = flesh;
    glory->eye_offset = offset;
}

void glory_move_focus(GoreWorld *world, Mark to, Timing timing) {
    Glory *glory = world_glory(world);
    Moment now = glory_now(world);
    Vec3 from = travel_pose(&world->sim, &glory->focus, &now).position;
    timing.arc = v3(0, 0, 0);
    glory->focus = (Travel){mark_in_world(from), to, timing, now.time};
}

LimbPose glory_limb_pose(GoreWorld *world, AttackerLimb limb, const Moment *moment) {
    const GloryLimb *state = &world_glory(world)->limbs[limb];
    LimbPose pose = {
        travel_pose(&world->sim, &state->travel, moment),
        glm_lerp(state->curl_from, state->curl_to, travelled(&state->travel, moment->time))};
    if (!state->holding) {
        pose.contact.position = short_of_level(&world->sim, moment->view.position,
                                               pose.contact.position, limb_clearance);
    }
    return pose;
}

void glory_move_limb(GoreWorld *world, AttackerLimb limb, Mark to, float curl, Timing timing) {
    Moment now = glory_now(world);
    LimbPose pose = glory_limb_pose(world, limb, &now);
    Mark from = {.space = MARK_VIEW, .pose = rigid_multiply(rigid_inverse(now.view), pose.contact)};
    world_glory(world)->limbs[limb] = (GloryLimb){
        .travel = {from, to, timing, now.time}, .curl_from = pose.curl, .curl_to = curl};
}

void glory_rest_limb(GoreWorld *world, AttackerLimb limb, Timing timing) {
    if (world_glory(world)->limbs[limb].resting) return;
    glory_move_limb(world, limb, resting_mark(limb), resting_curl, timing);
    world_glory(world)->limbs[limb].resting = true;
}

void glory_pull(GoreWorld *world, AttackerLimb limb, Mark to, float firmness, Timing timing) {
    GloryLimb *state = &world_glory(world)->limbs[limb];
    Mark from = mark_in_world(v3(0, 0, 0));
    state->holding = state->travel.to.space == MARK_FLESH &&
                     grip_pose(&world->sim, &state->travel.to.flesh, 0, &from.pose);
    state->pull = (Travel){from, to, timing, (double)world->sim.step / TICKS_IN_A_SECOND};
    state->firmness = firmness;
}

/// Of two limbs on one link, the one that moved last leads, and the other goes along.
static bool is_led(Simulation *sim, const Glory *glory, int limb) {
    const GloryLimb *own = &glory->limbs[limb];
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        const GloryLimb *other = &glory->limbs[i];
        const Grip *a = &own->travel.to.flesh, *b = &other->travel.to.flesh;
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
    Moment before = {(double)sim->step / TICKS_IN_A_SECOND, 0, glance_view(glory->glance)};
    Moment after = before;
    after.time += PHYSICS_STEP_SECONDS;
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) {
        GloryLimb *limb = &glory->limbs[i];
        if (!limb->holding) continue;
        const Grip *flesh = &limb->travel.to.flesh;
        if (is_led(sim, glory, i)) {
            limb->pull.from.space = limb->pull.to.space = MARK_WORLD;
            grip_pose(sim, flesh, 0, &limb->pull.to.pose);
            limb->pull.timing.seconds = 0;
            continue;
        }
        Rigid from = travel_pose(sim, &limb->pull, &before);
        Rigid to = travel_pose(sim, &limb->pull, &after);
        float clearance = fminf(flesh->radius / 2, eye_clearance);
        from.position = short_of_level(sim, before.view.position, from.position, clearance);
        to.position = short_of_level(sim, before.view.position, to.position, clearance);
        grip_pull(sim, flesh, from, to, limb->firmness);
    }
}

static void remember_flesh(Simulation *sim, Mark *mark) {
    if (mark->space == MARK_FLESH) grip_pose(sim, &mark->flesh, 0, &mark->flesh_last_seen);
}

void glory_advance_view(GoreWorld *world) {
    Glory *glory = world_glory(world);
    Simulation *sim = &world->sim;
    Moment now = glory_now(world);
    Glance *glance = &glory->glance;
    glory->last_glance = *glance;
    remember_flesh(sim, &glory->focus.to);
    for (int i = 0; i < ATTACKER_LIMB_COUNT; i++) remember_flesh(sim, &glory->limbs[i].travel.to);
    if (glory->aligned_with.space == MARK_FLESH) {
        Vec3 flesh = mark_pose(sim, &glory->aligned_with, &now).position;
        glory->eye.to.pose.position = v3_add(flesh, glory->eye_offset);
        if (now.time >= glory->eye.start + glory->eye.timing.seconds)
            glory->aligned_with.space = MARK_WORLD;
    }
    Vec3 eye = travel_pose(sim, &glory->eye, &now).position;
    Actor *victim = pool_get(&sim->actors, glory->victim);
    if (victim) eye = actor_keep_clear(sim, victim, eye, victim_clearance);
    glance->eye = short_of_level(sim, glance->eye, eye, eye_clearance);
    glance->focus =
        v3_lerp(glance->focus, travel_pose(sim, &glory->focus, &now).position, gaze_following);
    glance->roll = glm_lerp(glance->roll, glory->roll, lens_following);
    glance->field_of_view = glm_lerp(glance->field_of_view, glory->field_of_view, lens_following);
    glance->shake *= shake_kept;
}
