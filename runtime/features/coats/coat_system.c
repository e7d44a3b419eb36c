#include "features/coats/coat_system.h"

#include "body/wounds/coats.h"
#include "world/saving/snapshot.h"
#include "world/world_state.h"

#define BRIGHTEST 100.0f
#define LONGEST_SECONDS 1e5f

DEFINE_DEFAULTS(GoreCoatDef, gore_coat_def, .amount = 1);
DEFINE_DEFAULTS(GoreSpotDef, gore_spot_def);

const Field coat_fields[] = {
    FIELD(GoreCoatDef, amount, FIELD_NUMBER, FIELD_RANGE(0, 1)),
    FIELD(GoreCoatDef, color, FIELD_COLOR, FIELD_RANGE(0, BRIGHTEST),
          FIELD_FLAG(GoreCoatDef, has_color)),
    FIELD(GoreCoatDef, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreCoatDef, has_point)),
    FIELD(GoreCoatDef, radius, FIELD_NUMBER, FIELD_RANGE(0.001f, 1e3f),
          FIELD_FLAG(GoreCoatDef, has_radius)),
    FIELD(GoreCoatDef, seconds, FIELD_NUMBER, FIELD_RANGE(0, LONGEST_SECONDS)),
    FIELD(GoreCoatDef, organs, FIELD_BOOL, .required = false),
    FIELD_NAMED("part"),
    {0},
};

const Field spot_fields[] = {
    FIELD(GoreSpotDef, point, FIELD_VECTOR, ANY_PLACE, FIELD_FLAG(GoreSpotDef, has_point)),
    {0},
};

static bool check_kind(GoreWorld *world, int kind) {
    return number_check("kind", kind, 0, COAT_KIND_COUNT - 1, &world->error);
}

GoreResult gore_actor_coat(GoreWorld *world, GoreActorId actor, const GoreCoatDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreCoatDef coat = gore_coat_def();
    Actor *found = world_actor(world, actor);
    return world_result(world, found && world_require(world, def, "def") &&
                                   world_begin(world, coat_fields, def, &coat) &&
                                   check_kind(world, coat.kind) &&
                                   actor_coat(&world->sim, found, &coat, &world->error));
}

static float mean_amount(const Simulation *sim, Actor *actor, GoreCoatKind kind) {
    float sum = 0, mass = 0;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        float weight = actor->flesh->parts[link].mass;
        sum += weight * coat_amount_at(sim, kind, body_spot_of_link(actor, link));
        mass += weight;
    }
    return mass > 0 ? sum / mass : 0;
}

GoreResult gore_actor_coated(GoreWorld *world, GoreActorId actor, int kind, const GoreSpotDef *spot,
                             float *amount) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSpotDef def = gore_spot_def();
    Actor *found = world_actor(world, actor);
    BodySpot place;
    if (!found || !world_require(world, amount, "amount") || !check_kind(world, kind) ||
        !schema_accept(spot_fields, spot, &def, &world->error))
        return world->error.code;
    if (!def.part && (!def.has_point || !found->coats)) {
        *amount = mean_amount(&world->sim, found, (GoreCoatKind)kind);
        return GORE_OK;
    }
    if (!body_spot_find(&world->sim, found, &def, &place, &world->error)) return world->error.code;
    *amount = coat_amount_at(&world->sim, (GoreCoatKind)kind, place);
    return GORE_OK;
}

GoreResult gore_actor_substance(GoreWorld *world, GoreActorId actor, const GoreSpotDef *spot,
                                const GoreSubstance **substance) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreSpotDef def = gore_spot_def();
    Actor *found = world_actor(world, actor);
    BodySpot place;
    if (!found || !world_require(world, substance, "substance") ||
        !schema_accept(spot_fields, spot, &def, &world->error))
        return world->error.code;
    def.has_point &= found->type->substance_count > 1; // Finding a point needs the pose.
    if (!body_spot_find(&world->sim, found, &def, &place, &world->error)) return world->error.code;
    *substance = &spot_substance(place)->shown;
    return GORE_OK;
}

// Saving

/// A mask of parts, which restoring renumbers. A coat of the whole body stays one.
static void parts_field(Snapshot *snapshot, const SavedActor *saved, uint64_t *parts) {
    const Renumbering *numbers = &saved->rig->parts;
    archive_bits(&snapshot->archive, parts);
    if (!snapshot_is_restoring(snapshot)) return;
    uint64_t now = 0;
    bool whole = true;
    for (int i = 0; i < numbers->count && i < ANATOMY_MAX_PARTS; i++) {
        whole &= (*parts & bit(i)) != 0;
        if ((*parts & bit(i)) && numbers->numbers[i] >= 0) now |= bit(numbers->numbers[i]);
    }
    *parts = whole ? bit(actor_anatomy(saved->actor)->part_count) - 1 : now;
}

static void stroke_fields(Snapshot *snapshot, const SavedActor *saved, Coat *coat) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    ARCHIVE_ENUM(archive, &coat->kind, COAT_KIND_COUNT - 1);
    archive_float(archive, &coat->amount, 0, 1);
    archive_floats(archive, &coat->color, 3, 0, 2 * BRIGHTEST);
    archive_bool(archive, &coat->cools);
    archive_bool(archive, &coat->organs);
    parts_field(snapshot, saved, &coat->parts);
    archive_bool(archive, &coat->spreads);
    archive_bool(archive, &coat->bounded);
    archive_vector(archive, &coat->center, ARCHIVE_PLACE);
    archive_float(archive, &coat->radius, 0, ARCHIVE_PLACE);
    snapshot_step(snapshot, &coat->start_step);
    archive_float(archive, &coat->seconds, 0, LONGEST_SECONDS);
    archive_end(archive, block);
    if (!archive->reading) return;
    coat->center = v3_scale(coat->center, saved->rig->scale);
    coat->radius *= saved->rig->scale;
}

static void list_fields(Snapshot *snapshot, const SavedActor *saved, Coats *coats) {
    archive_count(&snapshot->archive, &coats->count, GORE_MAX_COATS);
    for (int i = 0; i < coats->count; i++) stroke_fields(snapshot, saved, &coats->items[i]);
}

static void prop_coat_fields(Archive *archive, Handle *prop, int *kind, PropCoat *coat) {
    ArchiveBlock block = archive_begin(archive);
    archive_handle(archive, prop);
    archive_int(archive, kind, 0, PROP_COAT_KINDS - 1);
    archive_float(archive, &coat->amount, 0, 1);
    archive_floats(archive, &coat->color, 3, 0, 2 * BRIGHTEST);
    archive_end(archive, block);
}

/// Those of the props that have come off actors.
static void prop_fields(Snapshot *snapshot) {
    Archive *archive = &snapshot->archive;
    Pool *props = &snapshot->sim->props;
    for (uint32_t i = 0; !archive->reading && i < props->end; i++) {
        Prop *prop = pool_at(props, i);
        for (int kind = 0; prop && kind < PROP_COAT_KINDS; kind++) {
            if (prop->coats[kind].amount == 0) continue;
            archive_flag(archive, true);
            prop_coat_fields(archive, &prop->id, &kind, &prop->coats[kind]);
        }
    }
    while (archive->reading && archive_flag(archive, false)) {
        Handle id = {0};
        int kind = 0;
        PropCoat coat = {0};
        prop_coat_fields(archive, &id, &kind, &coat);
        Prop *prop = pool_get(props, id);
        if (prop) prop->coats[kind] = coat;
    }
}

static void save(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)world, (void)state;
    for (SavedActor *saved = snapshot->actors; saved < snapshot->actors + snapshot->actor_count;
         saved++) {
        if (!saved->actor->coats || saved->actor->coats->count == 0) continue;
        archive_flag(&snapshot->archive, true);
        ArchiveBlock block = archive_begin(&snapshot->archive);
        snapshot_actor(snapshot, &saved->actor->id);
        list_fields(snapshot, saved, saved->actor->coats);
        archive_end(&snapshot->archive, block);
    }
    archive_flag(&snapshot->archive, false);
    if (snapshot->is_world) prop_fields(snapshot);
}

static void restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    (void)state;
    // One that is being corrected loses what it had.
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (snapshot->actors[i].actor->coats) *snapshot->actors[i].actor->coats = (Coats){0};
    }
    while (archive_flag(&snapshot->archive, false)) {
        Handle id = {0};
        ArchiveBlock block = archive_begin(&snapshot->archive);
        const SavedActor *saved = snapshot_actor(snapshot, &id);
        Coats *coats = saved ? actor_claim_coats(&world->sim, saved->actor) : NULL;
        snapshot->out_of_memory |= saved && !coats;
        if (coats) list_fields(snapshot, saved, coats);
        archive_end(&snapshot->archive, block);
    }
    if (snapshot->is_world) prop_fields(snapshot);
}

const System coat_system = {.name = "coats", .save = save, .restore = restore};
