// The sections "props", "constraints" and "forces". A save names a rigid body by its prop, or by
// its actor and part: the physics' own handles differ once it has been made anew.
#include "assets/prop_model.h"
#include "body/posing/links.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

#include <string.h>

SavedBody saved_body_of(const Snapshot *snapshot, const Prop *prop) {
    RigidBodyState state = prop_state(snapshot->sim, prop);
    Target target = {prop->body, NO_LINK};
    return (SavedBody){state.pose, state.velocity, state.spin,
                       prop->loose && physics_is_asleep(snapshot->sim->physics, target)};
}

void snapshot_body(Snapshot *snapshot, SavedBody *body) {
    archive_rigid(&snapshot->archive, &body->pose);
    archive_vector(&snapshot->archive, &body->velocity, ARCHIVE_SPEED);
    archive_vector(&snapshot->archive, &body->spin, ARCHIVE_SPEED);
    archive_bool(&snapshot->archive, &body->asleep);
}

void snapshot_add_sleeper(Snapshot *snapshot, Target target) {
    snapshot->out_of_memory |= !ARRAY_PUSH(snapshot->sim->allocator, &snapshot->sleepers, target);
}

void saved_body_resume(Snapshot *snapshot, const SavedBody *body, const Prop *prop) {
    Target target = {prop->body, NO_LINK};
    if (body->asleep) {
        snapshot_add_sleeper(snapshot, target);
    } else {
        physics_add_velocity(snapshot->sim->physics, target, body->velocity, body->spin);
    }
}

typedef struct SavedProp {
    Handle id;
    GoreBodyDef def;
    SavedBody body;
    Rigid goal;
    uint32_t index_count; ///< Of its model, to tell whether that has changed.
    Bounds bounds;
    bool endless;
    bool mirrored;
    Impulse received;
} SavedProp;

static void prop_fields(Snapshot *snapshot, SavedProp *saved) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    archive_handle(archive, &saved->id);
    archive_int(archive, &saved->def.shape, GORE_SHAPE_BOX, GORE_SHAPE_MODEL);
    snapshot_fields(snapshot, body_fields, &saved->def);
    snapshot_body(snapshot, &saved->body);
    archive_rigid(archive, &saved->goal);
    archive_uint(archive, &saved->index_count, UINT32_MAX);
    archive_vector(archive, &saved->bounds.low, ARCHIVE_LARGE);
    archive_vector(archive, &saved->bounds.high, ARCHIVE_LARGE);
    archive_uint(archive, &saved->def.layers, UINT32_MAX);
    archive_bool(archive, &saved->endless);
    archive_bool(archive, &saved->mirrored);
    archive_vector(archive, &saved->received.linear, PHYSICS_MAX_RECEIVED);
    archive_vector(archive, &saved->received.angular, PHYSICS_MAX_RECEIVED);
    archive_end(archive, block);
}

/// What follows `folder` and a slash in `path`; or null.
static const char *within_folder(const char *folder, const char *path) {
    size_t length = strlen(folder);
    if (length == 0 || strncmp(folder, path, length) != 0) return NULL;
    return folder[length - 1] == '/' ? path + length
           : path[length] == '/'     ? path + length + 1
                                     : NULL;
}

const char *portable_path(const Assets *assets, const char *folder, const char *path) {
    const char *name = within_folder(folder, path);
    for (int i = 0; !name && i < assets->search_paths.count; i++)
        name = within_folder(assets->search_paths.items[i], path);
    return name ? name : path;
}

static void save_prop(Snapshot *snapshot, const char *folder, const Prop *prop) {
    SavedProp saved = {prop->id,
                       prop->def,
                       saved_body_of(snapshot, prop),
                       prop->goal,
                       prop->mesh.index_count,
                       prop->bounds,
                       prop->endless,
                       prop->mirrored,
                       physics_body_received(snapshot->sim->physics, prop->body)};
    const Assets *assets = &snapshot->sim->assets;
    saved.def.model = prop->model ? portable_path(assets, folder, prop->model->model->path) : NULL;
    saved.def.mesh = prop->prop_model ? prop->prop_model->mesh_name : NULL;
    saved.def.weapon = prop->weapon;
    // Its body says these, and a loose one has no goal.
    saved.def.position = saved.def.velocity = (GoreVec3){0};
    saved.def.rotation = quat_to_public(quat_identity());
    if (!prop->moving) saved.goal = rigid_identity();
    archive_flag(&snapshot->archive, true);
    prop_fields(snapshot, &saved);
}

static bool has_changed(const SavedProp *saved, const Prop *prop) {
    const float tolerance = 1e-3f; // Metres.
    return prop->model && (prop->mesh.index_count != saved->index_count ||
                           v3_distance(prop->bounds.low, saved->bounds.low) > tolerance ||
                           v3_distance(prop->bounds.high, saved->bounds.high) > tolerance);
}

static void restore_prop(Snapshot *snapshot, const char *folder) {
    Simulation *sim = snapshot->sim;
    SavedProp saved = {.def = gore_body_def()};
    prop_fields(snapshot, &saved);
    char path[PATH_CAPACITY];
    if (saved.def.model && assets_find(&sim->assets, folder, saved.def.model, path))
        saved.def.model = path;
    saved.def.position = v3_to_public(saved.body.pose.position);
    saved.def.rotation = quat_to_public(saved.body.pose.rotation);
    Error error;
    error_format(&error, GORE_LIMIT_REACHED, "its id is beyond the world's limit of %u bodies",
                 sim->props.capacity);
    arena_reset(&sim->scratch);
    Prop *prop = pool_offer(&sim->props, saved.id) ? prop_create(sim, &saved.def, &error) : NULL;
    snapshot->level_changed |= !prop || has_changed(&saved, prop);
    if (!prop) {
        snapshot_lose(snapshot, "a body is left out: %s", error.message);
        return;
    }
    if (has_changed(&saved, prop))
        snapshot_lose(snapshot, "%s has changed, so what lay on it may move", saved.def.model);
    bool is_fixed_box = saved.def.shape == GORE_SHAPE_BOX && !prop->loose && !prop->moving;
    if (saved.endless && is_fixed_box && !prop_make_endless(sim, prop, &error))
        snapshot_lose(snapshot, "the floor is left out: %s", error.message);
    if (saved.mirrored &&
        !prop_mirror(sim, prop, saved.body.pose, v3(0, 0, 0), v3(0, 0, 0), &error))
        snapshot_lose(snapshot, "a body is no longer a mirror: %s", error.message);
    physics_body_set_received(sim->physics, prop->body, saved.received);
    if (prop->loose) saved_body_resume(snapshot, &saved.body, prop);
    if (prop->moving) prop_move(sim, prop, saved.goal);
}

void section_props(Snapshot *snapshot) {
    Pool *props = &snapshot->sim->props;
    const GoreWorld *world = snapshot->world;
    char folder[PATH_CAPACITY];
    path_folder(folder, world->hooks->path(world->scripts));
    snapshot_open(snapshot, "props");
    archive_pool(&snapshot->archive, props);
    if (snapshot_is_restoring(snapshot)) {
        while (archive_flag(&snapshot->archive, false)) restore_prop(snapshot, folder);
    } else {
        for (uint32_t i = 0; i < props->end; i++) {
            const Prop *prop = pool_at(props, i);
            // What was dropped has no definition, and is saved with its actor.
            if (prop && prop->def.size > 0) save_prop(snapshot, folder, prop);
        }
    }
    snapshot_close(snapshot);
}

/// A prop, a part of an actor, or with neither the fixed world.
typedef struct Anchor {
    Handle prop, actor;
    int part;
} Anchor;

static void anchor_fields(Snapshot *snapshot, Anchor *anchor) {
    archive_handle(&snapshot->archive, &anchor->prop);
    if (!archive_flag(&snapshot->archive, !handle_is_null(anchor->actor))) return;
    ArchiveBlock block = archive_begin(&snapshot->archive);
    const SavedActor *saved = snapshot_actor(snapshot, &anchor->actor);
    if (saved) {
        snapshot_number(snapshot, &saved->rig->parts, &anchor->part);
    } else {
        anchor->actor = (Handle){UINT32_MAX, 1}; // It is stale, and not the fixed world.
    }
    archive_end(&snapshot->archive, block);
}

/// False if the snapshot does not hold it. An actor's save takes the level for the fixed world.
static bool anchor_of(const Snapshot *snapshot, Target target, Anchor *anchor) {
    *anchor = (Anchor){.part = NO_PART};
    if (handle_is_null(target.handle)) return true;
    if (target.link == NO_LINK) {
        const Prop *prop = prop_of_body(snapshot->sim, target.handle);
        if (prop && snapshot->is_world) anchor->prop = prop->id;
        return prop && (snapshot->is_world || !(prop->loose || prop->moving));
    }
    for (int i = 0; i < snapshot->actor_count; i++) {
        const Actor *actor = snapshot->actors[i].actor;
        if (!handle_equal(actor->ragdoll, target.handle)) continue;
        *anchor = (Anchor){.actor = actor->id, .part = actor->flesh->parts[target.link].part};
        return true;
    }
    return false;
}

static bool target_of(const Simulation *sim, Anchor anchor, Target *target) {
    const Prop *prop = pool_get(&sim->props, anchor.prop);
    const Actor *actor = pool_get(&sim->actors, anchor.actor);
    *target = (Target){prop ? prop->body : (Handle){0}, NO_LINK};
    if (!actor) return handle_is_null(anchor.actor) && (prop || handle_is_null(anchor.prop));
    *target = (Target){actor->ragdoll, flesh_link_of(actor->flesh, anchor.part)};
    return actor->limp && target->link != NO_LINK;
}

typedef struct SavedConstraint {
    Handle id;
    ConstraintState state;
    Anchor anchors[2];
} SavedConstraint;

static void saved_constraint_fields(Snapshot *snapshot, SavedConstraint *saved) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    archive_handle(archive, &saved->id);
    ARCHIVE_ENUM(archive, &saved->state.kind, CONSTRAINT_ROPE);
    archive_float(archive, &saved->state.length, 0, ARCHIVE_PLACE);
    archive_float(archive, &saved->state.strength, 0, INFINITY);
    for (int end = 0; end < 2; end++) {
        anchor_fields(snapshot, &saved->anchors[end]);
        archive_rigid(archive, &saved->state.frames[end]);
    }
    archive_end(archive, block);
}

static void restore_constraint(Snapshot *snapshot, Pool *ids) {
    Simulation *sim = snapshot->sim;
    SavedConstraint saved = {0};
    saved_constraint_fields(snapshot, &saved);
    Error error = {GORE_NOT_FOUND, "one of its ends is gone"};
    Handle made;
    if (!target_of(sim, saved.anchors[0], &saved.state.targets[0]) ||
        !target_of(sim, saved.anchors[1], &saved.state.targets[1]) ||
        (snapshot->is_world && !pool_offer(ids, saved.id)) ||
        !physics_constraint_restore(sim->physics, &saved.state, &made, &error))
        snapshot_lose(snapshot, "a constraint is left out: %s", error.message);
}

void section_constraints(Snapshot *snapshot) {
    Physics *physics = snapshot->sim->physics;
    Pool *ids = physics_constraint_ids(physics);
    snapshot_open(snapshot, "constraints");
    if (snapshot->is_world) archive_pool(&snapshot->archive, ids);
    while (snapshot_is_restoring(snapshot) && archive_flag(&snapshot->archive, false))
        restore_constraint(snapshot, ids);
    for (uint32_t i = 0; !snapshot_is_restoring(snapshot) && i < ids->end; i++) {
        SavedConstraint saved = {.id = {i, ids->generations[i]}};
        if (!physics_constraint_state(physics, saved.id, &saved.state) ||
            !anchor_of(snapshot, saved.state.targets[0], &saved.anchors[0]) ||
            !anchor_of(snapshot, saved.state.targets[1], &saved.anchors[1]))
            continue;
        archive_flag(&snapshot->archive, true);
        saved_constraint_fields(snapshot, &saved);
    }
    snapshot_close(snapshot);
}

static void force_fields(Snapshot *snapshot, Force *force, Anchor *anchor) {
    const float strongest = 1e9f; // Newtons.
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    anchor_fields(snapshot, anchor);
    archive_vector(archive, &force->point, ARCHIVE_PLACE);
    archive_vector(archive, &force->newtons, strongest);
    archive_float(archive, &force->height, -ARCHIVE_PLACE, ARCHIVE_PLACE);
    archive_float(archive, &force->seconds_left, 0, INFINITY);
    archive_end(archive, block);
}

static void save_force(Snapshot *snapshot, Force force) {
    const Prop *prop = handle_is_null(force.body) ? NULL : prop_of_body(snapshot->sim, force.body);
    bool is_held = prop && snapshot->is_world;
    for (int i = 0; !is_held && i < snapshot->actor_count; i++)
        is_held = handle_equal(snapshot->actors[i].saved_id, force.actor);
    if (!is_held) return;
    archive_flag(&snapshot->archive, true);
    force_fields(snapshot, &force,
                 &(Anchor){prop ? prop->id : (Handle){0}, force.actor, force.part});
}

void section_forces(Snapshot *snapshot) {
    Simulation *sim = snapshot->sim;
    snapshot_open(snapshot, "forces");
    for (int i = 0; !snapshot_is_restoring(snapshot) && i < sim->forces.count; i++)
        save_force(snapshot, sim->forces.items[i]);
    while (snapshot_is_restoring(snapshot) && archive_flag(&snapshot->archive, false)) {
        Force force = {0};
        Anchor anchor = {.part = NO_PART};
        force_fields(snapshot, &force, &anchor);
        const Prop *prop = pool_get(&sim->props, anchor.prop);
        if (prop && prop->loose) force.body = prop->body;
        force.actor = anchor.actor;
        force.part = anchor.part;
        snapshot->out_of_memory |= !ARRAY_PUSH(sim->allocator, &sim->forces, force);
    }
    snapshot_close(snapshot);
}
