#include "body/posing/actor_springs.h"

#include "body/posing/actor_pose.h"
#include "body/posing/host_pose.h"

#include <string.h>

enum {
    MAX_SWINGING_ACTORS = 16,
    /// Springs sleep once their body has, and they have been still for the first number of steps or
    /// it has slept for the second.
    STILL_STEPS = 10,
    MAX_SETTLING_STEPS = 120,
    STRAIGHTENING_STEPS = 30, ///< Of a standing actor that is no longer simulated.
};
static const float still_move = 2e-4f;    ///< Metres in a step.
static const float smallest_size = 0.05f; ///< It is simulated within 20 times its height.
static const float straightening = 0.85f; ///< The share of a bend that is left after each step.
static const float teleport_share = 1;    ///< Of its height: a move in one step that is a teleport.

typedef struct Springs {
    int64_t step; ///< In which it was last simulated.
    int still_steps, settling_steps;
    Vec3 root; ///< Where its first part was then.
    SpringState joints[];
} Springs;

static const SpringRig *rig_of(const Actor *actor) {
    return &actor_character(actor)->springs;
}

static size_t size_of(const Actor *actor) {
    return sizeof(Springs) + (size_t)rig_of(actor)->joint_count * sizeof(SpringState);
}

static bool holds_bone(const Flesh *flesh, int bone) {
    for (int i = 0; i < flesh->hull_count; i++) {
        if (flesh->hulls[i].bone == bone && flesh->hulls[i].inner == NO_INNER) return true;
    }
    return false;
}

static bool has_strands(const Actor *actor) {
    const SpringRig *rig = rig_of(actor);
    if (actor->flesh == actor_character(actor)->sliced->whole) return true;
    for (int i = 0; i < rig->strand_count; i++) {
        bool tried = i > 0 && rig->strands[i].anchor == rig->strands[i - 1].anchor;
        if (!tried && holds_bone(actor->flesh, rig->strands[i].anchor)) return true;
    }
    return false;
}

static bool is_asleep(const Actor *actor) {
    const Springs *springs = actor->springs;
    return actor->was_asleep && springs &&
           (springs->still_steps >= STILL_STEPS || springs->settling_steps >= MAX_SETTLING_STEPS);
}

/// The ground under a strand's tip, as seen from the middle of its part. A standing actor has the
/// level of its feet.
static Plane find_floor(const Simulation *sim, const Actor *actor, const SpringStrand *strand,
                        const Mat4 *skin) {
    if (!actor->limp) return actor->chains ? (Plane){0} : (Plane){v3(0, 1, 0), actor->position.y};
    const Part *part =
        &actor_anatomy(actor)->parts[actor_anatomy(actor)->bone_parts[strand->anchor]];
    Vec3 from = m4_point(&skin[part->center_bone], part->center),
         to = actor->springs->joints[strand->tip].tail;
    to.y = fminf(to.y, from.y) - strand->length * actor_size(actor);
    CastHit hit;
    if (!physics_cast_ray(sim->physics, from, to, &hit)) return (Plane){0};
    return (Plane){hit.normal, v3_dot(hit.normal, hit.point)};
}

static void simulate(Simulation *sim, Actor *actor, Arena *scratch) {
    const SpringRig *rig = rig_of(actor);
    const Anatomy *anatomy = actor_anatomy(actor);
    bool fresh = !actor->springs;
    if (fresh) actor->springs = memory_allocate(&sim->blocks.allocator, 1, size_of(actor));
    Springs *springs = actor->springs;
    StrandInput *strands = ARENA_NEW(scratch, StrandInput, rig->strand_count);
    SpringCollider *colliders = ARENA_NEW(scratch, SpringCollider, rig->collider_count);
    if (!springs || !strands || !colliders) return;
    // The actor's cached pose is left alone, so that play cannot depend on who is simulated.
    Mat4 *skin = sim->scratch_skin;
    actor_past_skin(sim, actor, 0, skin);
    Vec3 root = m4_point(&skin[actor->flesh->parts[0].center_bone], actor->flesh->parts[0].center);
    Vec3 travel = v3_sub(root, springs->root);
    bool restart = fresh || springs->step != sim->step - 1 ||
                   !(v3_length(travel) < teleport_share * actor_height(actor));

    for (int i = 0; i < rig->collider_count; i++) {
        const SpringCollider *bound = &rig->colliders[i];
        bool held = bound->bone >= 0 &&
                    flesh_link_of(actor->flesh, anatomy->bone_parts[bound->bone]) != NO_LINK;
        colliders[i].bone = -1;
        if (held)
            colliders[i] = (SpringCollider){bound->bone, m4_point(&skin[bound->bone], bound->from),
                                            m4_point(&skin[bound->bone], bound->to),
                                            bound->radius * actor_size(actor)};
    }
    for (int i = 0; i < rig->strand_count; i++) {
        const SpringStrand *strand = &rig->strands[i];
        bool like_last = i > 0 && strand->anchor == strand[-1].anchor;
        strands[i].attached =
            like_last ? strands[i - 1].attached : holds_bone(actor->flesh, strand->anchor);
        if (strands[i].attached && !restart)
            strands[i].floor = find_floor(sim, actor, strand, skin);
        // A center is there to keep walking from dragging at the hair; a fall should.
        if (rig->joints[strand->root].center >= 0 && !actor->limp) strands[i].carried = travel;
    }
    SpringStep step = {skin,   strands, colliders, sim->gravity, travel, PHYSICS_STEP_SECONDS,
                       restart};
    float fastest = spring_bones_step(rig, &step, springs->joints);
    springs->still_steps = !restart && fastest < still_move ? springs->still_steps + 1 : 0;
    springs->settling_steps = actor->was_asleep ? springs->settling_steps + 1 : 0;
    springs->step = sim->step;
    springs->root = root;
}

/// For springs that were not simulated in this step. A corpse's keep their bends, and a standing
/// actor's straighten.
static void step_unsimulated(Simulation *sim, Actor *actor) {
    Springs *springs = actor->springs;
    int64_t idle_steps = sim->step - springs->step;
    if (!actor->was_asleep) springs->still_steps = springs->settling_steps = 0;
    if (actor->limp && idle_steps > 1) return;
    for (int i = 0; i < rig_of(actor)->joint_count; i++) {
        SpringState *state = &springs->joints[i];
        state->previous_bend = state->bend;
        if (!actor->limp) state->bend = v3_scale(state->bend, straightening);
    }
    if (actor->limp || idle_steps < STRAIGHTENING_STEPS) return;
    memory_free(&sim->blocks.allocator, springs);
    actor->springs = NULL;
}

static float apparent_size(const Simulation *sim, const Actor *actor) {
    RigidBodyState root = {.pose = {.position = actor->position}};
    if (actor->limp) physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root);
    Sphere bounds = {root.pose.position, actor_height(actor)};
    const Viewer *viewer = &sim->viewer;
    bool behind = viewer->exists &&
                  v3_dot(v3_sub(bounds.center, viewer->eye), viewer->forward) < -bounds.radius;
    return behind ? 0 : viewer_apparent_size(viewer, bounds);
}

void springs_step(Simulation *sim) {
    // 1. An insertion sort keeps the largest. A host that animates an actor moves its hair too.
    Candidate chosen[MAX_SWINGING_ACTORS + 1];
    int count = 0;
    bool any_state = false;
    FOR_EACH_ACTOR(sim, actor) {
        any_state |= actor->springs != NULL;
        if (rig_of(actor)->joint_count == 0 || is_asleep(actor) || host_pose_is_active(actor))
            continue;
        float size = apparent_size(sim, actor);
        if (size < smallest_size || !has_strands(actor)) continue;
        int place = count;
        for (; place > 0 && chosen[place - 1].priority < size; place--)
            chosen[place] = chosen[place - 1];
        chosen[place] = (Candidate){actor, size};
        count += count < MAX_SWINGING_ACTORS;
    }
    // 2. Those are simulated, and the rest keep or lose their bends.
    for (int i = 0; i < count; i++) {
        arena_reset(&sim->spring_scratch);
        simulate(sim, chosen[i].actor, &sim->spring_scratch);
    }
    if (sim->hero && rig_of(sim->hero)->joint_count > 0) {
        arena_reset(&sim->spring_scratch);
        simulate(sim, sim->hero, &sim->spring_scratch);
    }
    if (!any_state) return;
    FOR_EACH_ACTOR(sim, actor) {
        if (actor->springs && actor->springs->step != sim->step) step_unsimulated(sim, actor);
    }
}

float actor_springs_apply(const Actor *actor, float steps_ago, Mat4 *skin) {
    if (!actor->springs) return 0;
    spring_bones_apply(rig_of(actor), actor->springs->joints, steps_ago,
                       actor_anatomy(actor)->skeleton.bone_count, skin);
    return rig_of(actor)->longest;
}

void actor_springs_inherit(Simulation *sim, Actor *piece, const Actor *from) {
    piece->springs =
        from->springs ? memory_allocate(&sim->blocks.allocator, 1, size_of(from)) : NULL;
    if (piece->springs) memcpy(piece->springs, from->springs, size_of(from));
}

bool actor_springs_are_awake(const Simulation *sim, const Actor *actor) {
    return actor->springs && actor->springs->step == sim->step;
}

void actor_springs_move(Actor *actor, Rigid motion) {
    Springs *springs = actor->springs;
    springs->root = rigid_point(motion, springs->root);
    for (int i = 0; i < rig_of(actor)->joint_count; i++) {
        SpringState *joint = &springs->joints[i];
        joint->tail = rigid_point(motion, joint->tail);
        joint->previous_tail = rigid_point(motion, joint->previous_tail);
    }
}
