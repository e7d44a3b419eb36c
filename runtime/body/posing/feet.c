#include "body/posing/feet.h"

#include "anatomy/motion/limb_motion.h"
#include "body/posing/links.h"
#include "body/posing/pose_controls_state.h"

/// Shares of a leg's length: how straight it gets, and the most that the hips sink for it.
static const float longest_span = 0.997f, deepest_sink = 0.5f;

static bool is_leg(const Anatomy *anatomy, int part) {
    return part != NO_PART && anatomy->parts[part].zone == ZONE_LEG;
}

int feet_find(const Anatomy *anatomy, int parts[MAX_FEET]) {
    const Part *all = anatomy->parts;
    uint64_t parents = 0;
    for (int part = 1; part < anatomy->part_count; part++) parents |= bit(all[part].parent);
    int count = 0;
    for (int part = 1; part < anatomy->part_count && count < MAX_FEET; part++) {
        if (!is_leg(anatomy, part) || parents & bit(part)) continue;
        int at = count++;
        for (; at > 0 && all[parts[at - 1]].pivot.z < all[part].pivot.z; at--)
            parts[at] = parts[at - 1];
        parts[at] = part;
    }
    return count;
}

float foot_hip_height(const Actor *actor, int part) {
    const float lowest = 0.1f; // Of its height, for legs that sprawl.
    const Anatomy *anatomy = actor_anatomy(actor);
    while (is_leg(anatomy, anatomy->parts[part].parent)) part = anatomy->parts[part].parent;
    return fmaxf(anatomy->parts[part].pivot.y, lowest * anatomy->height) * actor_size(actor);
}

void foot_report_fall(Simulation *sim, const Actor *actor, int part, Vec3 point, float speed) {
    GoreEvent event = actor_event(actor, GORE_EVENT_FOOTFALL);
    event.part = actor_anatomy(actor)->parts[part].name;
    event.point = v3_to_public(point);
    event.speed = speed;
    events_push(&sim->events, event);
}

bool stumble_find_feet(const Actor *actor, Stumble *stumble) {
    const Anatomy *anatomy = actor_anatomy(actor);
    int parts[MAX_FEET], on_side[2] = {0, 0};
    stumble->foot_count = feet_find(anatomy, parts);
    for (int i = 0; i < stumble->foot_count; i++) {
        const Part *foot = &anatomy->parts[parts[i]];
        if (flesh_link_of(actor->flesh, parts[i]) == NO_LINK || !is_leg(anatomy, foot->parent))
            return false;
        int upper = anatomy->parts[foot->parent].parent;
        if (upper == NO_PART || anatomy->parts[upper].parent == NO_PART) return false;
        // Groups alternate along each side and across the body, as in a trot.
        int side = foot->side == SIDE_LEFT;
        stumble->feet[i].part = parts[i];
        stumble->feet[i].group = (side + on_side[side]++) % 2;
    }
    return on_side[0] > 0 && on_side[1] > 0;
}

void stumble_drop(Actor *actor, Stumble *stumble) {
    if (actor->alive &&
        (stumble->phase == STUMBLE_CATCHING || stumble->phase == STUMBLE_SETTLING)) {
        actor->velocity = stumble->resumed_velocity;
        actor->turn = stumble->resumed_turn;
    }
    stumble->phase = STUMBLE_NONE;
}

static Vec3 joint_of(const Anatomy *anatomy, const Mat4 *skin, int part) {
    return m4_point(&skin[anatomy->parts[part].bone], anatomy->parts[part].pivot);
}

static Rigid foot_in_world(const Actor *actor, const Foot *foot, float steps_ago) {
    float ago = steps_ago * PHYSICS_STEP_SECONDS;
    Rigid stance = {quat_about(actor->facing - actor_turn(actor) * ago, v3(0, 1, 0)),
                    v3_add_scaled(actor->position, actor_velocity(actor), -ago)};
    return rigid_multiply(stance, rigid_interpolate(foot->now, foot->before, steps_ago));
}

void stumble_lower_hips(const Actor *actor, float steps_ago, Mat4 *skin) {
    const Stumble *stumble = &actor->posing->stumble;
    if (stumble->phase == STUMBLE_NONE) return;
    const Anatomy *anatomy = actor_anatomy(actor);
    float ago = steps_ago * PHYSICS_STEP_SECONDS, sink = 0;
    for (int i = 0; i < stumble->foot_count; i++) {
        int foot = stumble->feet[i].part, shin = anatomy->parts[foot].parent;
        Vec3 knee = joint_of(anatomy, skin, shin);
        Vec3 hip = joint_of(anatomy, skin, anatomy->parts[shin].parent);
        float length = v3_distance(hip, knee) + v3_distance(knee, joint_of(anatomy, skin, foot));
        float span = length * (longest_span - ramp_value(&stumble->crouch, ago));
        // By Pythagoras, the hip can be this far above the ankle.
        Vec3 leg = v3_sub(hip, foot_in_world(actor, &stumble->feet[i], steps_ago).position);
        float highest = sqrtf(fmaxf(span * span - leg.x * leg.x - leg.z * leg.z, 0));
        sink = fmaxf(sink, fminf(leg.y - highest, deepest_sink * length));
    }
    limb_move(anatomy, skin, anatomy->parts[0].bone, quat_identity(), v3(0, 0, 0),
              v3(0, -sink * ramp_value(&stumble->weight, ago), 0));
}

void stumble_place_feet(const Actor *actor, float steps_ago, Mat4 *skin) {
    const Stumble *stumble = &actor->posing->stumble;
    if (stumble->phase == STUMBLE_NONE) return;
    const Anatomy *anatomy = actor_anatomy(actor);
    float weight = ramp_value(&stumble->weight, steps_ago * PHYSICS_STEP_SECONDS);
    for (int i = 0; i < stumble->foot_count; i++) {
        int part = stumble->feet[i].part, bone = anatomy->parts[part].bone;
        Rigid posed = {skin_rotation(skin, bone), joint_of(anatomy, skin, part)};
        Rigid wanted =
            rigid_interpolate(posed, foot_in_world(actor, &stumble->feet[i], steps_ago), weight);
        limb_reach(anatomy, skin, part, wanted.position);
        limb_move(anatomy, skin, bone,
                  quat_multiply(wanted.rotation, quat_inverse(skin_rotation(skin, bone))),
                  joint_of(anatomy, skin, part), v3(0, 0, 0));
    }
}
