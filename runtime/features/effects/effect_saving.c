// The section "effect": decals, and the lights that have no end. Like emitters, beams and other
// lights are left to the scripts that run them.
#include "assets/pictures.h"
#include "features/effects/effect_state.h"
#include "world/saving/sections.h"
#include "world/world_state.h"

static bool is_kept(const Effect *effect) {
    return effect->kind == EFFECT_DECAL ||
           (effect->kind == EFFECT_LIGHT && isinf(effect->envelope.seconds));
}

static void envelope_fields(Archive *archive, Envelope *envelope, float seconds) {
    const float strongest = 100;
    int count = (int)envelope->strength.count;
    archive_int(archive, &count, 1, GORE_MAX_CURVE_VALUES);
    envelope->strength.count = (uint32_t)count;
    envelope->seconds = seconds;
    archive_floats(archive, envelope->strength.values, count, 0, strongest);
    archive_double(archive, &envelope->born, 0, SNAPSHOT_MOST_SECONDS);
    archive_double(archive, &envelope->fade_start, 0, SNAPSHOT_MOST_SECONDS);
    archive_float(archive, &envelope->fade_seconds, 0, ARCHIVE_LARGE);
    archive_float(archive, &envelope->fade_from, 0, strongest);
    archive_float(archive, &envelope->fade_to, 0, strongest);
    archive_bool(archive, &envelope->ends_with_fade);
}

/// False if the flesh that it rode on is gone.
static bool locator_fields(Snapshot *snapshot, Locator *locator) {
    Archive *archive = &snapshot->archive;
    Mount *mount = &locator->mount;
    archive_vector(archive, &locator->point, ARCHIVE_PLACE);
    archive_handle(archive, &locator->prop);
    if (!archive_flag(archive, !handle_is_null(mount->actor))) return true;
    const SavedActor *saved = snapshot_actor(snapshot, &mount->actor);
    if (!saved) return false;
    snapshot_number(snapshot, &saved->rig->parts, &mount->part);
    snapshot_number(snapshot, &saved->rig->bones, &mount->bone);
    archive_vector(archive, &mount->point, ARCHIVE_PLACE);
    if (archive->reading) {
        mount->point = v3_scale(mount->point, saved->rig->scale);
        mount->holder_volume = saved->actor->flesh->volume;
    }
    return mount->part >= 0 && mount->bone >= 0;
}

/// False if its picture is gone.
static bool decal_snapshot(Snapshot *snapshot, Effect *effect) {
    Archive *archive = &snapshot->archive;
    Assets *assets = &snapshot->sim->assets;
    char folder[PATH_CAPACITY], path[PATH_CAPACITY];
    path_folder(folder, snapshot->world->hooks->path(snapshot->world->scripts));
    if (archive->reading) effect->decal = gore_decal_def();
    effect->decal.texture =
        archive->reading ? "" : portable_path(assets, folder, effect->texture->model->path);
    snapshot_fields(snapshot, decal_fields, &effect->decal);
    envelope_fields(archive, &effect->envelope, effect->decal.seconds);
    int count = effect->patches.count;
    archive_count(archive, &count, MOST_DECAL_PATCHES);
    for (int i = 0; i < count; i++) {
        DecalPatch patch = archive->reading ? (DecalPatch){.projector = rigid_identity()}
                                            : effect->patches.items[i];
        archive_handle(archive, &patch.prop);
        archive_rigid(archive, &patch.projector);
        if (archive->reading && !ARRAY_PUSH(assets->allocator, &effect->patches, patch))
            snapshot->out_of_memory = true;
    }
    if (!archive->reading) return true;
    Error error;
    assets_find(assets, folder, effect->decal.texture, path);
    effect->texture = assets_picture(assets, path, &error);
    if (!effect->texture) snapshot_lose(snapshot, "a decal is left out: %s", error.message);
    return effect->texture != NULL;
}

/// False if it cannot be restored.
static bool effect_fields(Snapshot *snapshot, Effect *effect) {
    Archive *archive = &snapshot->archive;
    ArchiveBlock block = archive_begin(archive);
    archive_handle(archive, &effect->id);
    ARCHIVE_ENUM(archive, &effect->kind, EFFECT_DECAL);
    archive_bits(archive, &effect->number);
    bool is_whole = effect->kind == EFFECT_DECAL && decal_snapshot(snapshot, effect);
    if (effect->kind == EFFECT_LIGHT) {
        if (archive->reading) effect->light = gore_light_def();
        snapshot_fields(snapshot, light_fields, &effect->light);
        envelope_fields(archive, &effect->envelope, INFINITY);
        is_whole = locator_fields(snapshot, &effect->start);
    }
    archive_end(archive, block);
    return is_whole;
}

static void restore_one(Snapshot *snapshot, Effects *effects) {
    Effect read = {.envelope = envelope_start(0, INFINITY, (GoreCurve){{1}, 1})};
    if (effect_fields(snapshot, &read) && pool_offer(&effects->pool, read.id)) {
        Effect *place = pool_acquire(&effects->pool, &read.id);
        *place = read;
        return;
    }
    read.id = (Handle){0};
    effect_destroy(snapshot->world, &read);
}

void effects_snapshot(GoreWorld *world, void *state, Snapshot *snapshot) {
    Effects *effects = state;
    Archive *archive = &snapshot->archive;
    if (!snapshot->is_world || !archive_flag(archive, effects->made > 0)) return;
    if (!effects_reserve(world)) {
        snapshot->out_of_memory = true;
        return;
    }
    archive_bits(archive, &effects->made);
    archive_pool(archive, &effects->pool);
    if (archive->reading) {
        while (archive_flag(archive, false)) restore_one(snapshot, effects);
        return;
    }
    FOR_EACH_EFFECT(effects, effect) {
        if (!is_kept(effect)) continue;
        archive_flag(archive, true);
        effect_fields(snapshot, effect);
    }
    archive_flag(archive, false);
}
