// The section "actors": family by family, each actor's identity, flesh, state, motion and pose.
//
// No script is saved, so none would finish a death that is under way. A dead actor that only a
// script was keeping on its feet, or powering, is saved as a limp ragdoll with the motion it has.
#include "body/lifetime/actor_lifetime.h"
#include "body/lifetime/model_swap.h"
#include "body/pieces/shedding.h"
#include "body/posing/shed_bones.h"
#include "body/ragdolls/ragdoll.h"
#include "world/saving/saved_wounds.h"
#include "world/saving/sections.h"

static const float smallest_wound = 1e-6f, largest_wound = 1e3f; ///< Radii, in metres.
static const float fastest_melt = 1e6f;                          ///< Bodies in a second.
static const float longest_reaction = 60;                        ///< Seconds.

typedef struct Identity {
    const SavedRig *rig;
    Handle id, origin;
    uint32_t number;
    bool joins_family; ///< That of the actor before it.
} Identity;

static void identity_fields(Snapshot *snapshot, Identity *identity) {
    Archive *archive = &snapshot->archive;
    snapshot_rig(snapshot, &identity->rig);
    archive_handle(archive, &identity->id);
    archive_handle(archive, &identity->origin);
    archive_uint(archive, &identity->number, INT32_MAX);
    archive_bool(archive, &identity->joins_family);
}

static void wounds_fields(Snapshot *snapshot, Actor *actor) {
    Archive *archive = &snapshot->archive;
    int count = actor->wound_count;
    archive_count(archive, &count, GORE_MAX_WOUNDS);
    if (count > 0 && !actor->wounds)
        actor->wounds = MEMORY_NEW(&snapshot->sim->blocks.allocator, GoreWound, GORE_MAX_WOUNDS);
    snapshot->out_of_memory |= count > 0 && !actor->wounds;
    for (int i = 0; i < count; i++) {
        GoreWound discarded = {0}, *wound = actor->wounds ? &actor->wounds[i] : &discarded;
        archive_vector(archive, &wound->center, ARCHIVE_PLACE);
        archive_rotation(archive, &wound->rotation);
        archive_floats(archive, &wound->radii, 3, smallest_wound, largest_wound);
        ARCHIVE_ENUM(archive, &wound->kind, GORE_WOUND_CAVITY);
    }
    actor->wound_count = actor->wounds ? count : 0;
}

static void wear_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    for (int saved = 0; saved < rig->parts.count; saved++) {
        int part = archive->reading ? rig->parts.numbers[saved] : saved;
        float discarded = 0, *wear = part >= 0 ? &actor->wear[part] : &discarded;
        if (archive_flag(archive, *wear > 0)) archive_float(archive, wear, 0, INFINITY);
    }
}

static void state_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    archive_bool(archive, &actor->alive);
    archive_bool(archive, &actor->damaged);
    archive_bool(archive, &actor->falls_after_clip);
    archive_float(archive, &actor->health, -ARCHIVE_LARGE, ARCHIVE_LARGE);
    archive_float(archive, &actor->stagger_left, 0, INFINITY);
    archive_float(archive, &actor->facing, -ARCHIVE_PLACE, ARCHIVE_PLACE);
    archive_vector(archive, &actor->position, ARCHIVE_PLACE);
    snapshot_step(snapshot, &actor->died_step);
    snapshot_step(snapshot, &actor->next_ram_step);
    snapshot_step(snapshot, &actor->next_landing_step);
    archive_bits(archive, &actor->random.state);
    archive_float(archive, &actor->melt, 0, 1);
    archive_float(archive, &actor->melt_rate, 0, fastest_melt);
    archive_float(archive, &actor->melt_floor, -ARCHIVE_PLACE, ARCHIVE_PLACE);
    wear_fields(snapshot, rig, actor);
    wounds_fields(snapshot, actor);
    archive_bool(archive, &actor->hidden);
    archive_bits(archive, &actor->user_data);
    snapshot_wound_volume(snapshot, rig, actor);
    archive_end(archive, block);
}

typedef struct SavedShed {
    Shed shed;
    bool has_prop;
    SavedBody body;
} SavedShed;

static void shed_fields(Snapshot *snapshot, const SavedRig *rig, SavedShed *saved) {
    ArchiveBlock block = archive_begin(&snapshot->archive);
    snapshot_number(snapshot, &rig->bones, &saved->shed.bone);
    archive_handle(&snapshot->archive, &saved->shed.prop);
    archive_bool(&snapshot->archive, &saved->has_prop);
    if (saved->has_prop) snapshot_body(snapshot, &saved->body);
    archive_end(&snapshot->archive, block);
}

static void save_shed(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    archive_count(&snapshot->archive, &actor->shed_count, ACTOR_MAX_SHED);
    for (int i = 0; i < actor->shed_count; i++) {
        const Prop *prop = pool_get(&snapshot->sim->props, actor->shed[i].prop);
        SavedShed saved = {actor->shed[i], .has_prop = prop != NULL};
        if (prop) saved.body = saved_body_of(snapshot, prop);
        shed_fields(snapshot, rig, &saved);
    }
}

static void restore_shed(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Simulation *sim = snapshot->sim;
    int count = 0;
    archive_count(&snapshot->archive, &count, ACTOR_MAX_SHED);
    for (int i = 0; i < count; i++) {
        SavedShed saved = {0};
        shed_fields(snapshot, rig, &saved);
        Error error;
        const Prop *prop = NULL;
        if (saved.shed.bone >= 0 && saved.has_prop) {
            if (snapshot->is_world) pool_offer(&sim->props, saved.shed.prop);
            prop = shed_prop_create(sim, actor, saved.shed.bone, &saved.body.pose, &error);
        }
        if (prop) saved_body_resume(snapshot, &saved.body, prop);
        if (saved.shed.bone < 0 || (saved.has_prop && !prop)) {
            snapshot_lose(snapshot, "a mesh that \"%s\" had shed is left out", rig->enemy);
        } else {
            actor->shed[actor->shed_count++] =
                (Shed){saved.shed.bone, prop ? prop->id : (Handle){0}};
        }
    }
}

/// What a save says of an actor's pose, beyond its motion.
typedef enum Posture {
    POSTURE_STANDING,    ///< Nothing.
    POSTURE_DISMEMBERED, ///< Its pose, for the bones of the parts that it has lost.
    POSTURE_FLINCHING,   ///< Its ragdoll's pose and velocities.
    POSTURE_FALLING,     ///< The same, and it is limp.
    POSTURE_ASLEEP,      ///< Its ragdoll's pose.
} Posture;

static Posture posture_of(const Simulation *sim, const Actor *actor) {
    if (actor->limp)
        return physics_ragdoll_is_asleep(sim->physics, actor->ragdoll) ? POSTURE_ASLEEP
                                                                       : POSTURE_FALLING;
    if (!actor->alive && !actor->falls_after_clip && actor->melt_rate == 0) return POSTURE_FALLING;
    if (actor_is_down(actor)) return POSTURE_FALLING;
    if (actor_is_reacting(actor)) return POSTURE_FLINCHING;
    return actor->flesh->part_count < actor_anatomy(actor)->part_count ? POSTURE_DISMEMBERED
                                                                       : POSTURE_STANDING;
}

/// Each link's, at its middle. A part that had no link is left still.
static void velocities_fields(Snapshot *snapshot, const SavedRig *rig, const Flesh *flesh,
                              RigidVelocity *velocities) {
    Archive *archive = &snapshot->archive;
    int count = flesh->part_count;
    archive_count(archive, &count, ANATOMY_MAX_PARTS);
    for (int link = 0; link < count; link++) {
        int part = archive->reading ? NO_PART : flesh->parts[link].part;
        snapshot_number(snapshot, &rig->parts, &part);
        RigidVelocity discarded = {0}, *velocity = part >= 0 ? &velocities[part] : &discarded;
        archive_vector(archive, &velocity->velocity, ARCHIVE_SPEED);
        archive_vector(archive, &velocity->spin, ARCHIVE_SPEED);
    }
}

static void save_pose(Snapshot *snapshot, const SavedRig *rig, Actor *actor, Posture posture) {
    Simulation *sim = snapshot->sim;
    if (posture == POSTURE_STANDING) return;
    const Mat4 *skin = actor_skin(sim, actor);
    if (posture == POSTURE_FLINCHING) {
        // The skin shows less of the ragdoll as the flinch fades, and the ragdoll is what counts.
        Actor unfaded = *actor;
        unfaded.reaction_left = INFINITY;
        actor_past_skin(sim, &unfaded, 0, sim->scratch_skin);
        skin = sim->scratch_skin;
    }
    pose_save(snapshot, rig, actor->flesh, skin, false);
    if (posture == POSTURE_DISMEMBERED || posture == POSTURE_ASLEEP) return;
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    actor_part_velocities(sim, actor, velocities);
    velocities_fields(snapshot, rig, actor->flesh, velocities);
    archive_float(&snapshot->archive, &actor->reaction_left, -1, longest_reaction);
}

static bool restore_pose(Snapshot *snapshot, const SavedRig *rig, Actor *actor, Posture posture,
                         Mat4 *skin, Error *error) {
    Simulation *sim = snapshot->sim;
    const Anatomy *anatomy = actor_anatomy(actor);
    const Flesh *flesh = actor->flesh;
    if (posture == POSTURE_STANDING) return true;
    if (!actor_reserve_followers(sim, actor)) return FAIL_MEMORY(error);
    pose_restore(snapshot, rig, flesh, skin, false);
    for (int i = 0; rig->reshaped && i < actor->shed_count; i++) {
        int bone = actor->shed[i].bone;
        skin[bone] = m4_multiply(skin[bone], bone_collapse_matrix(anatomy, bone));
    }
    if (posture < POSTURE_FALLING) actor_fix_lost_bones(actor, skin);
    if (posture == POSTURE_DISMEMBERED) return true;

    RigidVelocity velocities[ANATOMY_MAX_PARTS] = {0};
    if (posture != POSTURE_ASLEEP) {
        velocities_fields(snapshot, rig, flesh, velocities);
        archive_float(&snapshot->archive, &actor->reaction_left, -1, longest_reaction);
    }
    for (int link = 0; link < flesh->part_count; link++) {
        const FleshPart *part = &flesh->parts[link];
        velocities[part->part].origin = link_pose(anatomy, part, skin).position;
    }
    Handle ragdoll;
    if (!ragdoll_create(sim, actor->type, flesh, skin, velocities, &ragdoll, error)) return false;
    if (posture == POSTURE_FLINCHING) {
        actor->ragdoll = ragdoll;
    } else {
        actor_attach_ragdoll(sim, actor, ragdoll, skin);
    }
    if (posture == POSTURE_ASLEEP && !rig->remeshed)
        snapshot_add_sleeper(snapshot, (Target){ragdoll, 0});
    return true;
}

/// For a living actor that is saved as a ragdoll. One that was getting up starts to again.
static void down_fields(Snapshot *snapshot, const SavedRig *rig, Actor *actor) {
    Down down = actor->down.phase == DOWN_FALLEN ? actor->down : (Down){.phase = DOWN_FALLEN};
    archive_float(&snapshot->archive, &down.age, 0, ARCHIVE_LARGE);
    archive_float(&snapshot->archive, &down.seconds_left, 0, INFINITY);
    snapshot_motion(snapshot, rig, actor);
    if (snapshot->archive.reading) actor->down = down;
}

void actors_save(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    histories_save(snapshot);
    snapshot_open(snapshot, "actors");
    if (snapshot->is_world) archive_pool(archive, &snapshot->sim->actors);
    archive_count(archive, &snapshot->actor_count, INT32_MAX);
    for (int i = 0; i < snapshot->actor_count; i++) {
        const SavedActor *saved = &snapshot->actors[i];
        Actor *actor = saved->actor;
        Identity identity = {saved->rig, actor->id, actor->origin, actor->number,
                             i > 0 && saved[-1].actor->next_in_family == actor};
        Posture posture = posture_of(snapshot->sim, actor);
        ArchiveBlock block = archive_begin(archive);
        identity_fields(snapshot, &identity);
        flesh_save(snapshot, saved);
        state_fields(snapshot, saved->rig, actor);
        save_shed(snapshot, saved->rig, actor);
        ARCHIVE_ENUM(archive, &posture, POSTURE_ASLEEP);
        if (posture < POSTURE_FALLING) snapshot_motion(snapshot, saved->rig, actor);
        save_pose(snapshot, saved->rig, actor, posture);
        if (actor->alive && posture >= POSTURE_FALLING) down_fields(snapshot, saved->rig, actor);
        archive_end(archive, block);
    }
    snapshot_close(snapshot);
    histories_forget(snapshot);
}

/// Reads all that follows its flesh. `skin` is room for a pose.
static bool restore_body(Snapshot *snapshot, const Identity *identity, Actor *actor, Mat4 *skin,
                         Error *error) {
    const SavedRig *rig = identity->rig;
    state_fields(snapshot, rig, actor);
    // It keeps the share of its health that it had, as it does through a reload.
    if (rig->health != rig->type->health && rig->health > 0)
        actor->health =
            (float)fmin((double)actor->health * rig->type->health / rig->health, ARCHIVE_LARGE);
    if (rig->remeshed) actor_refit_wounds(actor, actor_anatomy(actor), rig->scale);
    restore_shed(snapshot, rig, actor);
    Posture posture = POSTURE_STANDING;
    ARCHIVE_ENUM(&snapshot->archive, &posture, POSTURE_ASLEEP);
    bool is_piece = !handle_equal(identity->id, identity->origin);
    if (is_piece && (actor->alive || posture < POSTURE_FALLING))
        return FAIL(error, GORE_BAD_FILE, "a piece cannot stand");
    if (posture < POSTURE_FALLING) snapshot_motion(snapshot, rig, actor);
    if (!restore_pose(snapshot, rig, actor, posture, skin, error)) return false;
    if (actor->alive && posture >= POSTURE_FALLING) down_fields(snapshot, rig, actor);
    return true;
}

/// Null, with the error set, if it cannot be.
static Actor *restore_actor(Snapshot *snapshot, const Identity *identity, ReplayedEdits replayed,
                            Mat4 *skin, Error *error) {
    Simulation *sim = snapshot->sim;
    if (snapshot->is_world && (identity->number == 0 || !pool_offer(&sim->actors, identity->id))) {
        error_format(error, GORE_LIMIT_REACHED, "its id is beyond the world's limit of %u actors",
                     sim->actors.capacity);
        return NULL;
    }
    Actor *actor = actor_create(sim, identity->rig->type, error);
    if (!actor) return NULL;
    if (snapshot->is_world) actor->number = identity->number;
    actor->flesh = flesh_restore(snapshot, replayed, identity->rig, &actor->history);
    if (!actor->flesh) error_format(error, GORE_NOT_FOUND, "its model no longer comes apart so");
    if (actor->flesh && restore_body(snapshot, identity, actor, skin, error)) {
        actor->origin = identity->origin;
        return actor;
    }
    actor_destroy(sim, actor);
    return NULL;
}

void actors_restore(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    Simulation *sim = snapshot->sim;
    ReplayedEdits replayed = histories_replay(snapshot);
    snapshot_open(snapshot, "actors");
    if (snapshot->is_world) {
        archive_pool(archive, &sim->actors);
        // The pool may yet grow: a bullet-cam's hit lands in a later section, and makes pieces.
        snapshot->by_slot = SNAPSHOT_NEW(snapshot, SavedActor *, (int)sim->actors.capacity);
    }
    int count = 0;
    archive_count(archive, &count, INT32_MAX);
    snapshot->actors = SNAPSHOT_NEW(snapshot, SavedActor, (int)fmin(count, sim->actors.capacity));
    Mat4 *skin = SNAPSHOT_NEW(snapshot, Mat4, MODEL_MAX_BONES);
    Actor *last_in_family = NULL;
    for (int i = 0; snapshot->actors && skin && i < count; i++) {
        Identity identity = {0};
        Error error;
        ArchiveBlock block = archive_begin(archive);
        identity_fields(snapshot, &identity);
        Actor *actor =
            identity.rig ? restore_actor(snapshot, &identity, replayed, skin, &error) : NULL;
        archive_end(archive, block);
        if (!identity.joins_family || !snapshot->is_world) last_in_family = NULL;
        if (identity.rig && !actor) {
            snapshot_lose(snapshot, "%s\"%s\" number %u is left out: %s",
                          handle_equal(identity.id, identity.origin) ? "" : "the piece of ",
                          identity.rig->enemy, identity.number, error.message);
        }
        // The others of an actor's save are its pieces, which do not come back without it.
        if (!actor && i == 0 && !snapshot->is_world) break;
        if (!actor) continue;
        if (last_in_family) {
            actor->next_in_family = last_in_family->next_in_family;
            last_in_family->next_in_family = actor;
        }
        last_in_family = actor;
        SavedActor *saved = &snapshot->actors[snapshot->actor_count++];
        *saved = (SavedActor){actor, identity.id, identity.rig};
        if (snapshot->by_slot) snapshot->by_slot[actor->id.index] = saved;
    }
    snapshot_close(snapshot);
    replayed_edits_free(snapshot, replayed);
}
