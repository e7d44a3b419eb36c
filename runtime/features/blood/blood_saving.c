// The section "blood": what each actor wears and is losing; and for a world, the level's stains and
// pools, and the drops that are on their way there. Volumes and pictures are exact.
#include "effects/surface/puddle_cells.h"
#include "features/blood/blood_state.h"
#include "world/saving/snapshot.h"

static const float most_volume = 100;                 ///< Cubic metres.
static const float thinnest = 0.01f, thickest = 1000; ///< Viscosities.
static const float deepest = 1000;                    ///< Metres.
enum { FURTHEST_PATCH = 1 << 23, LAST_FACE = 5 };

static void volume(Archive *archive, float *value) {
    archive_float(archive, value, -most_volume, most_volume);
    if (archive->reading) *value = fmaxf(*value, 0); // Rounding can leave one just under 0.
}

static void liquid_fields(Archive *archive, Liquid *liquid) {
    archive_floats(archive, &liquid->color, 3, 0, 1);
    archive_float(archive, &liquid->viscosity, thinnest, thickest);
}

static void drop_fields(Archive *archive, Drop *drop) {
    archive_vector(archive, &drop->position, ARCHIVE_PLACE);
    archive_vector(archive, &drop->velocity, ARCHIVE_SPEED);
    volume(archive, &drop->volume);
    liquid_fields(archive, &drop->liquid);
}

// On actors

void blood_snapshot_stain(Archive *archive, GoreStain *stain) {
    const float smallest_radius = 1e-4f;
    archive_vector(archive, &stain->start, ARCHIVE_PLACE);
    archive_vector(archive, &stain->end, ARCHIVE_PLACE);
    archive_direction(archive, &stain->normal);
    archive_float(archive, &stain->radius, smallest_radius, deepest);
    archive_float(archive, &stain->wetness, 0, 1);
}

static void stain_fields(Snapshot *snapshot, const SavedRig *rig, GoreStain *stain,
                         Trickle *trickle) {
    Archive *archive = &snapshot->archive;
    blood_snapshot_stain(archive, stain);
    volume(archive, &trickle->volume);
    archive_direction(archive, &trickle->normal);
    snapshot_number(snapshot, &rig->bones, &trickle->bone);
    archive_bool(archive, &trickle->continued);
    if (!archive->reading) return;
    if (trickle->bone < 0) trickle->volume = 0;
    stain->start = v3_to_public(v3_scale(v3_from_public(stain->start), rig->scale));
    stain->end = v3_to_public(v3_scale(v3_from_public(stain->end), rig->scale));
}

static void actor_blood_fields(Snapshot *snapshot, const SavedRig *rig, ActorBlood *blood) {
    const float shortest_drain = 0.01f; // Seconds.
    Archive *archive = &snapshot->archive;
    archive_float(archive, &blood->emptied, 0, 1);
    volume(archive, &blood->draining);
    if (blood->draining > 0)
        archive_float(archive, &blood->drain_time, shortest_drain, ARCHIVE_PLACE);
    volume(archive, &blood->pending);
    archive_float(archive, &blood->viscosity, thinnest, thickest);
    archive_uint(archive, &blood->drop_count, UINT32_MAX);
    liquid_fields(archive, &blood->worn);
    archive_double(archive, &blood->dried, 0, ARCHIVE_PLACE);
    volume(archive, &blood->soaked);
    archive_count(archive, &blood->stain_count, GORE_MAX_STAINS);
    for (int i = 0; i < blood->stain_count; i++)
        stain_fields(snapshot, rig, &blood->stains[i], &blood->trickles[i]);
}

static void save_actors(Snapshot *snapshot, const Blood *blood) {
    for (int i = 0; i < snapshot->actor_count; i++) {
        const SavedActor *saved = &snapshot->actors[i];
        ActorBlood *entry = actor_blood_find(&blood->actors, saved->saved_id);
        if (!entry) continue;
        archive_flag(&snapshot->archive, true);
        ArchiveBlock block = archive_begin(&snapshot->archive);
        snapshot_actor(snapshot, &entry->actor);
        actor_blood_fields(snapshot, saved->rig, entry);
        archive_end(&snapshot->archive, block);
    }
    archive_flag(&snapshot->archive, false);
}

static void restore_actors(Snapshot *snapshot, Blood *blood) {
    // One that is being corrected loses what it had.
    for (int i = 0; i < snapshot->actor_count; i++) {
        ActorBlood *entry = actor_blood_find(&blood->actors, snapshot->actors[i].actor->id);
        if (entry) actor_blood_release(entry, &blood->level);
    }
    while (archive_flag(&snapshot->archive, false)) {
        Handle id = {0};
        ArchiveBlock block = archive_begin(&snapshot->archive);
        const SavedActor *saved = snapshot_actor(snapshot, &id);
        ActorBlood *entry =
            saved ? actor_blood_claim(&blood->actors, &blood->level, saved->actor) : NULL;
        snapshot->out_of_memory |= saved && !entry;
        if (entry) actor_blood_fields(snapshot, saved->rig, entry);
        archive_end(&snapshot->archive, block);
    }
}

// On the level

enum { TEXELS = PATCH_TEXELS * PATCH_TEXELS };

/// Where a cell lies: within its square, in steps that are 0 for most, and along its face's axis.
static void spot_fields(Archive *archive, PatchKey key, int index, Spot *spot) {
    enum { STEPS_IN_A_CELL = 64, FURTHEST_STEP = STEPS_IN_A_CELL / 2 - 1 };
    const float step = CELL_SIZE / STEPS_IN_A_CELL;
    const float least_facing = 0.5f; // A face is the axis that its surface faces along most.
    const int cells[2] = {key.x * PATCH_CELLS + index % PATCH_CELLS,
                          key.y * PATCH_CELLS + index / PATCH_CELLS};
    for (int i = 0; i < 2; i++) {
        float middle = ((float)cells[i] + 0.5f) * CELL_SIZE;
        float *place = &spot->point.raw[face_axis(key.face, i)];
        int steps =
            (int)lroundf(glm_clamp((*place - middle) / step, -FURTHEST_STEP, FURTHEST_STEP));
        archive_int(archive, &steps, -FURTHEST_STEP, FURTHEST_STEP);
        *place = middle + (float)steps * step;
    }
    archive_float(archive, &spot->point.raw[key.face / 2], -ARCHIVE_PLACE, ARCHIVE_PLACE);
    archive_direction(archive, &spot->normal);
    if (fabsf(spot->normal.raw[key.face / 2]) >= least_facing) return;
    spot->normal = v3(0, 0, 0);
    spot->normal.raw[key.face / 2] = key.face % 2 ? -1 : 1;
}

/// A cell that has never held blood, and all that a cell finds out about its surroundings, are made
/// anew when they are needed.
static void cell_fields(Snapshot *snapshot, LevelBlood *level, const Patch *patch, int index) {
    Archive *archive = &snapshot->archive;
    Cell saved = patch->puddle->cells[index];
    int stage = saved.stage;
    if (!archive_flag(archive, saved.depth != 0 || saved.spill != 0 || stage > 0)) return;
    saved.spot.owner = patch->key.owner;
    saved.spot.face = patch->key.face;
    spot_fields(archive, patch->key, index, &saved.spot);
    archive_float(archive, &saved.depth, -deepest, deepest);
    archive_float(archive, &saved.spill, 0, deepest);
    liquid_fields(archive, &saved.liquid);
    archive_int64(archive, &saved.fed_step, 0, snapshot->sim->step);
    archive_int(archive, &stage, 0, CELL_STAGES);
    Cell *cell = archive->reading ? puddle_claim_cell(level, &saved.spot) : NULL;
    if (!cell) return;
    cell->depth += saved.depth;
    cell->spill += saved.spill;
    cell->liquid = saved.liquid;
    cell->fed_step = saved.fed_step;
    cell->stage = (uint8_t)stage;
}

static void puddle_fields(Snapshot *snapshot, LevelBlood *level, Patch *patch) {
    // The flood only shapes the outline of what flows from now on, so it is kept coarsely.
    enum { FLOOD_STEP = 512 };
    Archive *archive = &snapshot->archive;
    uint16_t *flood = (uint16_t *)patch->puddle->flood;
    uint8_t plane[TEXELS];
    for (int i = 0; i < TEXELS; i++) plane[i] = (uint8_t)((flood[i] + FLOOD_STEP / 2) / FLOOD_STEP);
    archive_bytes(archive, plane, sizeof plane);
    for (int i = 0; archive->reading && i < TEXELS; i++)
        flood[i] = (uint16_t)(plane[i] * FLOOD_STEP);
    archive_float(archive, &puddle_entry(level, patch->puddle)->still_time, 0, ARCHIVE_LARGE);
    for (int i = 0; i < CELLS_IN_A_PUDDLE; i++) cell_fields(snapshot, level, patch, i);
}

static void patch_fields(Snapshot *snapshot, LevelBlood *level, Patch *patch) {
    Archive *archive = &snapshot->archive;
    ShapeTexel *shape = (ShapeTexel *)patch->shape;
    uint8_t planes[2][TEXELS];
    for (int i = 0; i < TEXELS; i++) {
        planes[0][i] = shape[i].outline;
        planes[1][i] = shape[i].thickness;
    }
    archive_bytes(archive, planes, sizeof planes);
    for (int i = 0; archive->reading && i < TEXELS; i++)
        shape[i] = (ShapeTexel){.outline = planes[0][i], .thickness = planes[1][i]};
    archive_bytes(archive, patch->colors, sizeof patch->colors);
    archive_int(archive, &patch->coverage, 0, TEXELS * UINT8_MAX);
    archive_bool(archive, &patch->wet);
    archive_int64(archive, &patch->dryness, 0, (int64_t)level->map.dryness);
    for (int axis = 0; axis < 2; axis++) {
        archive_int(archive, &patch->painted.low[axis], -1, PATCH_TEXELS);
        archive_int(archive, &patch->painted.high[axis], -1, PATCH_TEXELS);
    }
    if (archive->reading) patch->shape_changed = patch->colors_changed = true;
    if (archive_flag(archive, patch->puddle) && puddle_claim(level, patch))
        puddle_fields(snapshot, level, patch);
}

static void key_fields(Archive *archive, Handle *prop, bool *loose, PatchKey *key) {
    archive_handle(archive, prop);
    archive_bool(archive, loose);
    archive_int(archive, &key->face, 0, LAST_FACE);
    archive_int(archive, &key->x, -FURTHEST_PATCH, FURTHEST_PATCH);
    archive_int(archive, &key->y, -FURTHEST_PATCH, FURTHEST_PATCH);
    archive_int(archive, &key->layer, -FURTHEST_PATCH, FURTHEST_PATCH);
}

enum { RINGS = 512, MOST_FOCUSED_PATCHES = 1024 };

/// Which of the rings about `focus` the patch lies in. The last has no outer edge.
static int ring_of(const StainMap *map, const Patch *patch, Vec3 focus) {
    const float ring_width = 0.25f; // Metres.
    const StainedBody *owner = &map->bodies.items[patch->key.owner];
    Vec3 corner;
    corner.raw[face_axis(patch->key.face, 0)] = (float)patch->key.x * PATCH_SIZE;
    corner.raw[face_axis(patch->key.face, 1)] = (float)patch->key.y * PATCH_SIZE;
    corner.raw[face_axis(patch->key.face, 2)] = layer_start(patch->key.layer);
    return (int)fminf(v3_distance(rigid_point(owner->pose, corner), focus) / ring_width, RINGS - 1);
}

/// How many rings together hold no more patches than a focused save keeps.
static int rings_to_keep(const StainMap *map, Vec3 focus) {
    int counts[RINGS] = {0}, rings = 0;
    for (int i = 0; i < map->patches.count; i++)
        counts[ring_of(map, map->patches.items[i], focus)]++;
    for (int room = MOST_FOCUSED_PATCHES; rings < RINGS && counts[rings] <= room; rings++)
        room -= counts[rings];
    return rings;
}

static void save_patches(Snapshot *snapshot, LevelBlood *level) {
    int rings = snapshot->focus ? rings_to_keep(&level->map, *snapshot->focus) : RINGS;
    for (int i = 0; i < level->map.patches.count; i++) {
        Patch *patch = level->map.patches.items[i];
        StainedBody *owner = &level->map.bodies.items[patch->key.owner];
        if (!pool_get(&snapshot->sim->props, owner->prop)) continue;
        if (rings < RINGS && ring_of(&level->map, patch, *snapshot->focus) >= rings) continue;
        archive_flag(&snapshot->archive, true);
        ArchiveBlock block = archive_begin(&snapshot->archive);
        key_fields(&snapshot->archive, &owner->prop, &owner->loose, &patch->key);
        patch_fields(snapshot, level, patch);
        archive_end(&snapshot->archive, block);
    }
    archive_flag(&snapshot->archive, false);
}

/// The blood on a body that was left out goes with it.
static void restore_patch(Snapshot *snapshot, LevelBlood *level) {
    Handle id = {0};
    bool loose = false;
    PatchKey key = {0};
    key_fields(&snapshot->archive, &id, &loose, &key);
    const Prop *prop = pool_get(&snapshot->sim->props, id);
    if (!prop || handle_is_null(prop->body)) return;
    Spot spot;
    Patch *patch = NULL;
    if (stain_map_spot(&level->map, &(CastHit){.body = prop->body}, &spot)) {
        key.owner = spot.owner;
        level->map.bodies.items[spot.owner].loose = false; // Or its pools would be refused.
        patch = stain_map_claim(&level->map, key);
    }
    snapshot->out_of_memory |= !patch;
    if (!patch) return;
    patch_fields(snapshot, level, patch);
    level->map.bodies.items[spot.owner].loose = loose || prop->loose;
}

static void drops_fields(Snapshot *snapshot, Blood *blood) {
    Archive *archive = &snapshot->archive;
    LevelBlood *level = &blood->level;
    archive_count(archive, &level->bead_count, MOST_BEADS);
    for (Bead *bead = level->beads; bead < level->beads + level->bead_count; bead++) {
        drop_fields(archive, &bead->drop);
        archive_bool(archive, &bead->falling);
        if (!bead->falling) archive_direction(archive, &bead->normal);
        archive_float(archive, &bead->age, 0, ARCHIVE_PLACE);
        archive_float(archive, &bead->slickness, 0, 1);
    }
    int count = blood->fluid.particles.count;
    archive_count(archive, &count, MOST_FLUID_PARTICLES);
    for (int i = 0; i < count; i++) {
        FluidParticle particle =
            archive->reading ? (FluidParticle){0} : blood->fluid.particles.items[i];
        drop_fields(archive, &particle.drop);
        archive_float(archive, &particle.age, 0, ARCHIVE_PLACE);
        archive_float(archive, &particle.time_on_level, 0, ARCHIVE_PLACE);
        particle.previous = particle.drop.position;
        if (archive->reading &&
            !ARRAY_PUSH(snapshot->sim->allocator, &blood->fluid.particles, particle))
            snapshot->out_of_memory = true;
    }
}

static void totals_fields(Snapshot *snapshot, Blood *blood) {
    const double driest = 1e9;
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    snapshot_fields(snapshot, blood_budget_fields, &blood->budget);
    archive_bits(archive, &blood->level.random.state);
    archive_double(archive, &blood->level.map.dryness, 0, driest);
    archive_double(archive, &blood->level.settled, -ARCHIVE_LARGE, ARCHIVE_LARGE);
    archive_double(archive, &blood->level.lost, -ARCHIVE_LARGE, ARCHIVE_LARGE);
    archive_float(archive, &blood->level.load, 0, ARCHIVE_PLACE);
    drops_fields(snapshot, blood);
    archive_end(archive, block);
}

void blood_save(GoreWorld *world, void *state, Snapshot *snapshot) {
    Blood *blood = state;
    (void)world;
    save_actors(snapshot, blood);
    if (!snapshot->is_world) return;
    totals_fields(snapshot, blood);
    save_patches(snapshot, &blood->level);
}

void blood_restore(GoreWorld *world, void *state, Snapshot *snapshot) {
    Blood *blood = state;
    (void)world;
    restore_actors(snapshot, blood);
    if (!snapshot->is_world || archive_left(&snapshot->archive) == 0) return;
    totals_fields(snapshot, blood);
    // A budget that was lowered leaves the stains that there were.
    blood->level.map.most_patches = GORE_MAX_BLOOD_PATCHES;
    while (archive_flag(&snapshot->archive, false)) {
        ArchiveBlock block = archive_begin(&snapshot->archive);
        restore_patch(snapshot, &blood->level);
        archive_end(&snapshot->archive, block);
    }
    blood_apply_budget(blood);
}
