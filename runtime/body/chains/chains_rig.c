// Choosing a chain's joints: for an enemy, and for what is left of one that has been cut.
#include "body/chains/chains_state.h"
#include "body/posing/host_pose.h"

#include "animation/pose.h"
#include "base/text.h"
#include "body/posing/actor_pose.h"

#include <string.h>

enum { FEWEST_JOINTS_TO_REVIVE = 3 };

static const float usual_turn_radius = 1.0f / 12; ///< Of the chain's length.
static const float least_length = 1e-3f;          ///< Metres.

int chains_find_bone(const Actor *actor, const char *field, const char *name, Error *error) {
    const Anatomy *anatomy = actor_anatomy(actor);
    Suggestion suggestion = {.word = name};
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) {
        if (strcmp(anatomy->skeleton.bones[bone].name, name) == 0) return bone;
        suggestion_consider(&suggestion, anatomy->skeleton.bones[bone].name);
    }
    error_format(error, GORE_NOT_FOUND, "\"%s\": %s has no bone \"%s\"%s", field,
                 path_file_name(anatomy->model->path), name, suggestion_phrase(&suggestion));
    return -1;
}

/// A chain's bones, up from its head to its top and down to its tail.
typedef struct BoneLine {
    int bones[GORE_MAX_CHAIN_JOINTS];
    int count, top; ///< The count is 0 if no short enough line joins the two.
} BoneLine;

static BoneLine trace_line(const Bone *bones, int head, int tail) {
    BoneLine line = {0};
    int top = head, other = tail, count = 1;
    for (; top != other && top >= 0 && other >= 0; count++) {
        int *deeper = top > other ? &top : &other; // A parent comes before its children.
        *deeper = bones[*deeper].parent;
    }
    if (top != other || count > GORE_MAX_CHAIN_JOINTS) return line;
    line.count = count;
    for (int bone = head; bone != top; bone = bones[bone].parent) line.bones[line.top++] = bone;
    for (int i = count - 1, bone = tail; i >= line.top; i--, bone = bones[bone].parent)
        line.bones[i] = bone;
    return line;
}

bool chains_axis_under(const Actor *actor, int bone, Vec3 *axis) {
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    BoneLine line = trace_line(bones, actor->chains->head_bone, actor->chains->tail_bone);
    int joint = -1;
    for (int i = 0; i < line.count; i++) {
        if (line.bones[i] == bone) return false;
        if (line.bones[i] == bones[bone].parent) joint = i;
    }
    if (joint < 0) return false;
    int link = joint + 1 < line.count ? joint : joint - 1;
    Vec3 way = v3_sub(m4_column(&bones[line.bones[link]].bind, 3),
                      m4_column(&bones[line.bones[link + 1]].bind, 3));
    *axis = v3_direction(m4_direction(&bones[line.bones[joint]].inverse_bind, way), v3(0, 0, 1));
    return true;
}

/// Finds each joint's link and basis, the anchor and the length, from the rest pose.
static void measure_joints(Simulation *sim, Chains *chains, const Actor *actor) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    Mat4 origin = glms_scale_uni(m4_identity(), actor_size(actor));
    Rigid rest[GORE_MAX_CHAIN_JOINTS] = {0};
    pose_set_rest(skeleton, sim->pose);
    pose_to_skin(skeleton, sim->pose, &origin, sim->scratch_skin);
    chains->trail.length = 0;
    for (int i = 0; i < chains->joint_count; i++) {
        int bone = chains->joints[i].bone;
        Mat4 matrix = m4_multiply(sim->scratch_skin[bone], skeleton->bones[bone].bind);
        rest[i] = m4_to_rigid(&matrix);
        if (i > 0) chains->trail.length += v3_distance(rest[i].position, rest[i - 1].position);
    }
    chains->trail.length = fmaxf(chains->trail.length, least_length);
    chains->anchor = rest[0].position;
    Quat frame = quat_identity();
    for (int i = 0; i < chains->joint_count; i++) {
        ChainJoint *joint = &chains->joints[i];
        bool child_is_ahead = i > 0 && i < chains->top;
        joint->link = child_is_ahead || i + 1 == chains->joint_count ? i - 1 : i;
        frame =
            chain_aim(frame, v3_sub(rest[joint->link].position, rest[joint->link + 1].position));
        joint->basis = quat_multiply(quat_inverse(frame), rest[i].rotation);
    }
}

void chains_destroy(Simulation *sim, Actor *actor) {
    Chains *chains = actor->chains;
    for (int i = 0; i < chains->children.count; i++)
        spline_destroy(&chains->children.items[i].path, sim->allocator);
    ARRAY_FREE(sim->allocator, &chains->children);
    spline_destroy(&chains->path, sim->allocator);
    memory_free(sim->allocator, chains);
    actor->chains = NULL;
}

/// Null if memory ran out.
static Chains *allocate(Simulation *sim, const Actor *actor, const BoneLine *line) {
    Chains *chains = MEMORY_NEW(sim->allocator, Chains, 1);
    if (!chains) return NULL;
    chains->character_key = actor_character(actor)->key;
    chains->head_bone = line->bones[0];
    chains->tail_bone = line->bones[line->count - 1];
    chains->joint_count = line->count;
    chains->top = line->top;
    for (int i = 0; i < line->count; i++) chains->joints[i].bone = line->bones[i];
    return chains;
}

static bool holds_bone(const Flesh *flesh, int bone) {
    for (int i = 0; i < flesh->hull_count; i++) {
        if (flesh->hulls[i].bone == bone && flesh->hulls[i].inner == NO_INNER) return true;
    }
    return false;
}

/// The joints at the front that move flesh which the actor has lost.
static int count_lost_joints(const Chains *chains, const Actor *actor) {
    const Flesh *whole = actor_character(actor)->sliced->whole;
    int first_held = 0;
    bool lost_any = false;
    for (; first_held + 2 < chains->joint_count; first_held++) {
        int bone = chains->joints[first_held].bone;
        if (holds_bone(actor->flesh, bone)) break;
        lost_any |= holds_bone(whole, bone);
    }
    return lost_any ? first_held : 0;
}

/// Drops `lost` joints from the front, and takes up the pose `skin`, with the actor at the first.
static void start_at_joint(Simulation *sim, Actor *actor, int lost, const Mat4 *skin) {
    Chains *chains = actor->chains;
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    chains->joint_count -= lost;
    chains->top = chains->top > lost ? chains->top - lost : 0;
    memmove(chains->joints, chains->joints + lost,
            (size_t)chains->joint_count * sizeof(ChainJoint));
    measure_joints(sim, chains, actor);
    int first = chains->joints[0].bone;
    actor->position = m4_point(&skin[first], m4_column(&skeleton->bones[first].bind, 3));
    Vec3 forward = m4_direction(&skin[first], v3(0, 0, 1));
    actor->facing = atan2f(forward.x, forward.z);
    actor->velocity = v3_scale(v3_direction(forward, v3(0, 0, 1)), v3_length(actor->velocity));
    actor->turn = 0;
    spline_destroy(&chains->path, sim->allocator);
    chains_start_from(sim, actor, skin);
}

void chains_resume(Simulation *sim, Actor *actor, const Mat4 *skin) {
    start_at_joint(sim, actor, count_lost_joints(actor->chains, actor), skin);
}

/// Its pose, less any flinch, which goes on being added to it.
static const Mat4 *animated_skin(Simulation *sim, Actor *actor) {
    actor_animated_skin(sim, actor, 0, actor->skin);
    actor->skin_is_current = false;
    return actor->skin;
}

void chains_refit(Simulation *sim, Actor *actor) {
    if (actor->chains->fitted_mass == actor->flesh->mass) return;
    actor->chains->fitted_mass = actor->flesh->mass;
    int lost = count_lost_joints(actor->chains, actor);
    if (lost > 0) start_at_joint(sim, actor, lost, animated_skin(sim, actor));
}

bool chains_create(Simulation *sim, Actor *actor, const GoreChainDef *def, Error *error) {
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    int head = chains_find_bone(actor, "head", def->head, error);
    int tail = head < 0 ? -1 : chains_find_bone(actor, "tail", def->tail, error);
    if (tail < 0) return false;
    BoneLine line = trace_line(skeleton->bones, head, tail);
    if (line.count < 2) {
        return FAIL(error, GORE_INVALID_ARGUMENT,
                    "from \"head\" (%s) to \"tail\" (%s) must be a line of 2 to %d bones",
                    def->head, def->tail, GORE_MAX_CHAIN_JOINTS);
    }
    Chains *chains = allocate(sim, actor, &line);
    if (!chains) return FAIL_MEMORY(error);
    const Mat4 *skin = animated_skin(sim, actor);
    host_pose_destroy(actor);
    measure_joints(sim, chains, actor);
    chains->trail.turn_radius =
        def->has_turn_radius ? def->turn_radius : usual_turn_radius * chains->trail.length;
    Vec3 shift =
        chains_exist(actor) ? v3_sub(chains->anchor, actor->chains->anchor) : chains->anchor;
    actor->position = rigid_point(chains_placement(actor), shift);
    if (actor->chains) chains_destroy(sim, actor);
    actor->chains = chains;
    chains_start_from(sim, actor, skin);
    chains_refit(sim, actor);
    return true;
}

/// Gives `piece` the chain and the orbits of `from`. False if memory ran out.
static bool inherit(Simulation *sim, Actor *piece, const Chains *from) {
    BoneLine line =
        trace_line(actor_anatomy(piece)->skeleton.bones, from->head_bone, from->tail_bone);
    Chains *chains = piece->chains = line.count > 0 ? allocate(sim, piece, &line) : NULL;
    if (!chains) return false;
    chains->trail.turn_radius = from->trail.turn_radius;
    for (int i = 0; i < from->children.count; i++) {
        ChainChild child = from->children.items[i];
        child.path = (Spline){0};
        if (ARRAY_PUSH(sim->allocator, &chains->children, child)) continue;
        chains_destroy(sim, piece);
        return false;
    }
    return true;
}

static void stand_up(Simulation *sim, Actor *piece, const Actor *origin, float health) {
    physics_ragdoll_destroy(sim->physics, piece->ragdoll);
    piece->ragdoll = (Handle){0};
    for (int bone = 0; bone < actor_anatomy(piece)->skeleton.bone_count; bone++)
        piece->followers[bone].leader = -1;
    piece->origin = piece->id;
    piece->limp = false;
    piece->alive = true;
    piece->health = health;
    piece->animator = origin->animator;
    piece->velocity = origin->limp ? v3(0, 0, 0) : origin->velocity;
}

bool chains_revive(Simulation *sim, Actor *piece, float health, bool *revived, Error *error) {
    const Actor *origin = pool_get(&sim->actors, piece->origin);
    *revived = false;
    if (!actor_is_piece(piece) || piece->melt_rate > 0 || !origin || !chains_exist(origin) ||
        actor_character(origin) != actor_character(piece)) {
        return true;
    }
    if (!inherit(sim, piece, origin->chains)) return FAIL_MEMORY(error);
    int held = 0;
    for (int i = 0; i < piece->chains->joint_count; i++)
        held += holds_bone(piece->flesh, piece->chains->joints[i].bone);
    if (held < FEWEST_JOINTS_TO_REVIVE) {
        chains_destroy(sim, piece);
        return true;
    }
    const Mat4 *skin = actor_skin(sim, piece);
    stand_up(sim, piece, origin, health);
    start_at_joint(sim, piece, count_lost_joints(piece->chains, piece), skin);
    *revived = true;
    return true;
}
