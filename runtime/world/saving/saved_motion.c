// All that moves a standing actor. It is saved exactly, so the actor goes on as it would have.
#include "body/chains/chains_state.h"
#include "body/posing/host_pose.h"
#include "body/posing/pose_controls_state.h"
#include "world/saving/saved_feet.h"
#include "world/saving/sections.h"

static const float fastest_clip = 1e3f, largest_scale = 1e3f;

static void seconds(Archive *archive, float *value) {
    archive_float(archive, value, 0, (float)SNAPSHOT_MOST_SECONDS);
}

static void rate(Archive *archive, float *value) {
    archive_float(archive, value, -ARCHIVE_PLACE, ARCHIVE_PLACE);
}

/// A clip is known by its role if it has one, and otherwise by its name. Returns false if the enemy
/// no longer has it. A host's pose has neither, and comes back as the rest pose.
static bool clip_fields(Snapshot *snapshot, const Actor *actor, const Clip **clip) {
    const EnemyType *type = actor->type;
    const Character *character = type->character;
    const char *role_name = "", *name = "";
    bool restoring = snapshot_is_restoring(snapshot);
    for (int role = ROLE_COUNT - 1; !restoring && *clip && role >= 0; role--) {
        if (type->roles[role] == *clip) role_name = role_names[role];
    }
    for (int i = 0; !restoring && *clip && !role_name[0] && i < character->clip_count; i++) {
        if (&character->clips[i] == *clip) name = character->clips[i].name;
    }
    // A glory kill's clip has neither too. Its victim falls from its idle.
    bool is_unknown = !restoring && *clip && !role_name[0] && !name[0];
    if (is_unknown && type->roles[ROLE_IDLE] && !host_pose_is_active(actor))
        role_name = role_names[ROLE_IDLE];
    archive_string(&snapshot->archive, &role_name);
    archive_string(&snapshot->archive, &name);
    if (!restoring) return true;
    Error error;
    *clip = name[0] ? character_find_clip(character, name, &error) : NULL;
    if (role_named(role_name) < ROLE_COUNT) *clip = type->roles[role_named(role_name)];
    if (*clip || (!name[0] && !role_name[0])) return true;
    snapshot_lose(snapshot, "\"%s\" no longer has the clip \"%s%s\"", type->name, role_name, name);
    return false;
}

static void playback_fields(Snapshot *snapshot, const Actor *actor, Playback *playback) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    bool found = clip_fields(snapshot, actor, &playback->clip);
    seconds(archive, &playback->time);
    archive_float(archive, &playback->speed, 0, fastest_clip);
    seconds(archive, &playback->age);
    seconds(archive, &playback->fade);
    archive_float(archive, &playback->weight, 0, largest_scale);
    archive_bool(archive, &playback->loop);
    archive_bool(archive, &playback->root_motion);
    archive_end(archive, block);
    if (found) return;
    playback->clip = actor->type->roles[ROLE_IDLE];
    playback->loop = true;
    playback->weight = 0;
}

static void animator_fields(Snapshot *snapshot, Actor *actor) {
    Animator *animator = &actor->animator;
    archive_count(&snapshot->archive, &animator->fade_count, ANIMATOR_MAX_FADES);
    for (int i = 0; i < animator->fade_count; i++)
        playback_fields(snapshot, actor, &animator->fades[i]);
    archive_count(&snapshot->archive, &animator->layer_count, ANIMATOR_MAX_LAYERS);
    int kept = 0;
    for (int i = 0; i < animator->layer_count; i++) {
        Playback layer = animator->layers[i];
        playback_fields(snapshot, actor, &layer);
        if (layer.clip && layer.weight > 0) animator->layers[kept++] = layer;
    }
    animator->layer_count = kept;
}

static void walk_fields(Archive *archive, Walk *walk) {
    ArchiveBlock block = archive_begin(archive);
    ARCHIVE_ENUM(archive, &walk->state, WALK_ARRIVED);
    if (walk->state != WALK_NONE) {
        archive_bool(archive, &walk->follows_attacker);
        archive_bool(archive, &walk->animates);
        archive_vector(archive, &walk->goal, ARCHIVE_PLACE);
        archive_float(archive, &walk->speed, 0, ARCHIVE_SPEED);
        archive_float(archive, &walk->turn, 0, ARCHIVE_SPEED);
        archive_float(archive, &walk->distance, 0, ARCHIVE_PLACE);
    }
    archive_end(archive, block);
}

static void goal_fields(Snapshot *snapshot, const SavedRig *rig, Goal *goal) {
    archive_rigid(&snapshot->archive, &goal->change);
    if (archive_flag(&snapshot->archive, goal->space == AS_ANIMATED)) {
        goal->space = AS_ANIMATED;
    } else {
        snapshot_number(snapshot, &rig->parts, &goal->space);
    }
}

/// Whether the control suits the body, as pose_controls.c demands when it is made.
static bool control_fits(const Anatomy *anatomy, const Control *control) {
    if (control->bone < 0) return false;
    int parts_above = 0, part = anatomy->bone_parts[control->bone];
    for (int at = anatomy->parts[part].parent; at != NO_PART; at = anatomy->parts[at].parent)
        parts_above++;
    enum { PARTS_ABOVE_A_HAND = 3 };
    return control->kind != CONTROL_REACH ||
           (parts_above >= PARTS_ABOVE_A_HAND && anatomy->parts[part].bone == control->bone);
}

static void posing_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    int count = actor->posing ? actor->posing->count : 0, kept = 0;
    archive_count(archive, &count, GORE_MAX_POSES);
    if (count > 0 && !actor->posing) {
        actor->posing = MEMORY_NEW(snapshot->sim->allocator, Posing, 1);
        snapshot->out_of_memory |= !actor->posing;
    }
    if (!actor->posing) return;
    for (int i = 0; i < count; i++) {
        Control control = actor->posing->controls[i];
        ArchiveBlock block = archive_begin(archive);
        ARCHIVE_ENUM(archive, &control.kind, CONTROL_KINDS - 1);
        snapshot_number(snapshot, &rig->bones, &control.bone);
        goal_fields(snapshot, rig, &control.from);
        goal_fields(snapshot, rig, &control.to);
        archive_float(archive, &control.weight.from, 0, 1);
        archive_float(archive, &control.weight.to, 0, 1);
        seconds(archive, &control.weight.age);
        seconds(archive, &control.weight.seconds);
        archive_end(archive, block);
        if (!archive->reading || control_fits(actor_anatomy(actor), &control))
            actor->posing->controls[kept++] = control;
    }
    actor->posing->count = kept;
}

static void transform_fields(Archive *archive, Transform *transform) {
    archive_rotation(archive, &transform->rotation);
    archive_vector(archive, &transform->translation, ARCHIVE_PLACE);
    archive_vector(archive, &transform->scale, largest_scale);
}

static void path_fields(Snapshot *snapshot, Spline *path, int64_t *start) {
    snapshot->out_of_memory |= !spline_archive(&snapshot->archive, path, snapshot->sim->allocator);
    if (path->knots) snapshot_step(snapshot, start);
}

static void child_fields(Snapshot *snapshot, const SavedRig *rig, ChainChild *child) {
    ArchiveBlock block = archive_begin(&snapshot->archive);
    snapshot_number(snapshot, &rig->bones, &child->bone);
    rate(&snapshot->archive, &child->angle);
    rate(&snapshot->archive, &child->spin);
    path_fields(snapshot, &child->path, &child->path_start);
    archive_end(&snapshot->archive, block);
}

static void children_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    const GoreAllocator *allocator = snapshot->sim->allocator;
    Chains *chains = actor->chains;
    int count = chains->children.count;
    archive_count(&snapshot->archive, &count, MODEL_MAX_BONES);
    for (int i = 0; i < count; i++) {
        if (!snapshot_is_restoring(snapshot)) {
            child_fields(snapshot, rig, &chains->children.items[i]);
            continue;
        }
        ChainChild child = {0};
        child_fields(snapshot, rig, &child);
        bool fits = child.bone >= 0 && chains_axis_under(actor, child.bone, &child.axis);
        if (!fits || !ARRAY_PUSH(allocator, &chains->children, child))
            spline_destroy(&child.path, allocator);
    }
}

/// Where the joints are, and have been.
static void trail_fields(Snapshot *snapshot, Chains *chains) {
    Archive *archive = &snapshot->archive;
    for (int i = 0; i < chains->joint_count; i++) {
        if (i == chains->top) continue;
        transform_fields(archive, &chains->joints[i].before);
        transform_fields(archive, &chains->joints[i].now);
    }
    archive_rigid(archive, &chains->top_before);
    archive_rigid(archive, &chains->top_now);
    archive_int(archive, &chains->trail.count, 2, CHAIN_TRAIL_CAPACITY);
    for (int i = 0; i < chains->trail.count; i++) archive_rigid(archive, &chains->trail.points[i]);
    archive_vector(archive, &chains->head_offset, ARCHIVE_PLACE);
    archive_rigid(archive, &chains->last_placement);
}

/// Makes the chain as a script would, but leaves the actor as it stands.
static bool remake_chains(Simulation *sim, Actor *actor, int head, int tail) {
    if (head < 0 || tail < 0) return false;
    const Bone *bones = actor_anatomy(actor)->skeleton.bones;
    GoreChainDef def = {.head = bones[head].name, .tail = bones[tail].name};
    const Actor before = *actor;
    Error ignored;
    bool made = chains_create(sim, actor, &def, &ignored);
    actor->position = before.position;
    actor->velocity = before.velocity;
    actor->facing = before.facing;
    actor->turn = before.turn;
    return made;
}

static void chains_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    const float least_turn_radius = 1e-6f;
    Archive *archive = &snapshot->archive;
    int head = actor->chains ? actor->chains->head_bone : -1;
    int tail = actor->chains ? actor->chains->tail_bone : -1;
    snapshot_number(snapshot, &rig->bones, &head);
    snapshot_number(snapshot, &rig->bones, &tail);
    if (archive->reading && !remake_chains(snapshot->sim, actor, head, tail)) {
        snapshot_lose(snapshot, "\"%s\" no longer has the bones of its chain", actor->type->name);
        return;
    }
    Chains *chains = actor->chains;
    if (!chains) return;
    archive_float(archive, &chains->trail.turn_radius, least_turn_radius, ARCHIVE_PLACE);
    archive_float(archive, &chains->weight_from, 0, 1);
    archive_float(archive, &chains->weight_to, 0, 1);
    seconds(archive, &chains->fade);
    seconds(archive, &chains->fade_age);
    path_fields(snapshot, &chains->path, &chains->path_start);
    children_fields(snapshot, rig, actor);
    // On another skeleton the trail starts afresh, and is moved to the actor in the next step.
    int joint_count = chains->joint_count;
    archive_int(archive, &joint_count, 0, GORE_MAX_CHAIN_JOINTS);
    ArchiveBlock block = archive_begin(archive);
    if (!rig->reshaped && joint_count == chains->joint_count) trail_fields(snapshot, chains);
    archive_end(archive, block);
}

void snapshot_motion(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock motion = archive_begin(archive);
    archive_vector(archive, &actor->position, ARCHIVE_PLACE);
    // All of a dying body's velocity is saved as one, and comes back as its momentum.
    Vec3 velocity =
        actor->alive ? actor->velocity : v3_add(actor->velocity, actor->carried_velocity);
    archive_vector(archive, &velocity, ARCHIVE_SPEED);
    if (archive->reading) actor->velocity = velocity;
    rate(archive, &actor->facing);
    rate(archive, &actor->turn);
    walk_fields(archive, &actor->walk);
    animator_fields(snapshot, actor);
    ArchiveBlock posing = archive_begin(archive);
    posing_fields(snapshot, rig, actor);
    archive_end(archive, posing);
    if (archive->reading && actor->chains) chains_destroy(snapshot->sim, actor);
    if (archive_flag(archive, chains_exist(actor))) {
        ArchiveBlock chains = archive_begin(archive);
        chains_fields(snapshot, rig, actor);
        archive_end(archive, chains);
    }
    snapshot_feet(snapshot, actor);
    archive_vector(archive, &actor->animator.root_velocity, ARCHIVE_PLACE);
    rate(archive, &actor->animator.root_turn);
    archive_end(archive, motion);
    if (!archive->reading) return;
    actor->animator.hips = actor_anatomy(actor)->parts[0].bone;
    actor->carried_velocity = v3(0, 0, 0);
    if (!actor->alive) actor_keep_momentum(actor);
    actor->skin_is_current = false;
}
