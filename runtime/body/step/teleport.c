#include "body/step/teleport.h"

#include "body/chains/chains_state.h"
#include "body/crowds/despawning.h"
#include "body/posing/actor_pose.h"
#include "body/posing/actor_springs.h"
#include "body/posing/host_pose.h"
#include "body/posing/pose_controls_state.h"
#include "body/props/props.h"
#include "body/ragdolls/power.h"

/// The world-space targets of reaches and looks.
static void move_targets(Posing *posing, Rigid motion) {
    for (Control *control = posing->controls; control < posing->controls + posing->count;
         control++) {
        Goal *goals[] = {&control->from, &control->to};
        for (int i = 0; i < COUNT_OF(goals) && control->kind != CONTROL_TURN; i++) {
            if (goals[i]->space == IN_WORLD)
                goals[i]->change.position = rigid_point(motion, goals[i]->change.position);
        }
    }
}

/// Its path needs no change, since only differences along that are used.
static void move_chains(Chains *chains, Rigid motion) {
    chain_trail_transform(&chains->trail, motion);
    chains->head_offset = quat_rotate(motion.rotation, chains->head_offset);
    chains->top_before = rigid_multiply(motion, chains->top_before);
    chains->top_now = rigid_multiply(motion, chains->top_now);
    chains->last_placement = rigid_multiply(motion, chains->last_placement);
}

/// Everything of an actor's that is in the world's space, but for its ragdoll. `motion` turns only
/// about +Y.
static void move_actor(Actor *actor, Rigid motion) {
    float turn = quat_to_rotation_vector(motion.rotation).y;
    actor->position = rigid_point(motion, actor->position);
    actor->velocity = quat_rotate(motion.rotation, actor->velocity);
    actor->carried_velocity = quat_rotate(motion.rotation, actor->carried_velocity);
    actor->facing = remainderf(actor->facing + turn, 2 * PI);
    actor->walk.goal = rigid_point(motion, actor->walk.goal);
    actor->melt_floor += motion.position.y;
    // A sinking body is drawn from the last skin that it had.
    Mat4 matrix = m4_from_rigid(motion);
    for (int bone = 0; bone < actor_anatomy(actor)->skeleton.bone_count; bone++)
        actor->skin[bone] = m4_multiply(matrix, actor->skin[bone]);
    actor->bounds.center = rigid_point(motion, actor->bounds.center);
    if (actor->posing) move_targets(actor->posing, motion);
    if (actor->chains) move_chains(actor->chains, motion);
    if (actor->springs) actor_springs_move(actor, motion);
    if (actor->power) power_move(actor, motion);
    if (actor->host_pose) host_pose_move(actor, motion);
}

void actor_teleport(Simulation *sim, Actor *actor, Rigid motion) {
    physics_ragdoll_move(sim->physics, actor->ragdoll, motion);
    move_actor(actor, motion);
    if (actor->support.state == SUPPORT_STANDING)
        actor->support = (Support){.state = SUPPORT_PLACED};
    actor->skin_is_current = actor->was_asleep = false;
}

static bool is_within(Vec3 point, float limit) {
    return glms_vec3_max(glms_vec3_abs(point)) <= limit;
}

bool simulation_can_translate(Simulation *sim, Vec3 offset, float limit) {
    FOR_EACH_ACTOR(sim, actor) {
        if (!is_within(v3_add(actor_bounds(sim, actor).center, offset), limit)) return false;
    }
    for (uint32_t i = 0; i < sim->props.end; i++) {
        const Prop *prop = pool_at(&sim->props, i);
        if (!prop) continue;
        Vec3 position = v3_add(prop_state(sim, prop).pose.position, offset);
        if (!is_within(prop->endless ? v3(0, position.y, 0) : position, limit)) return false;
    }
    return true;
}

void simulation_translate(Simulation *sim, Vec3 offset) {
    Rigid motion = {quat_identity(), offset};
    physics_translate(sim->physics, offset);
    FOR_EACH_ACTOR(sim, actor) move_actor(actor, motion);
    for (int i = 0; i < sim->despawns.count; i++) move_actor(&sim->despawns.items[i].body, motion);
    for (uint32_t i = 0; i < sim->props.end; i++) {
        Prop *prop = pool_at(&sim->props, i);
        if (!prop) continue;
        Rigid *poses[] = {&prop->pose, &prop->previous_pose, &prop->goal};
        for (int j = 0; j < COUNT_OF(poses); j++)
            poses[j]->position = v3_add(poses[j]->position, offset);
    }
    for (int i = 0; i < PUSH_LOG_CAPACITY; i++)
        sim->push_log.pushes[i].point = v3_add(sim->push_log.pushes[i].point, offset);
    sim->viewer.eye = v3_add(sim->viewer.eye, offset);
}
