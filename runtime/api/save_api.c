// The public calls that save and restore.
#include "base/host_state.h"
#include "world/saving/save_file.h"
#include "world/saving/saving.h"
#include "world/world_state.h"

#include <string.h>

DEFINE_DEFAULTS(GoreRestoreDef, gore_restore_def);

static bool save(GoreWorld *world, Actor *actor, const void **bytes, size_t *size) {
    Text sections = {.allocator = &world->allocator}, *file = &world->replies.save;
    bool saved = world_require(world, bytes, "bytes") && world_require(world, size, "size") &&
                 world_save_sections(world, actor, NULL, &sections, &world->error) &&
                 save_file_pack(actor ? SAVE_OF_ACTOR : SAVE_OF_WORLD, sections.characters,
                                sections.length, file, &world->error);
    text_free(&sections);
    if (!saved) return false;
    *bytes = file->characters;
    *size = file->length;
    return true;
}

GoreResult gore_world_save(GoreWorld *world, const void **bytes, size_t *size) {
    if (!world) return GORE_INVALID_ARGUMENT;
    return world_result(world, save(world, NULL, bytes, size));
}

GoreResult gore_actor_save(GoreWorld *world, GoreActorId actor, const void **bytes, size_t *size) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    return world_result(world, found && save(world, found, bytes, size));
}

/// The sections, which the caller frees; or null, with the error set.
static void *unpack(GoreWorld *world, SaveKind kind, const void *bytes, size_t *size) {
    if (*size > 0 && !world_require(world, bytes, "bytes")) return NULL;
    return save_file_unpack(&world->allocator, kind, bytes, *size, size, &world->error);
}

static void report_losses(GoreWorld *world, const char **losses) {
    const GoreLog *log = &world->sim.assets.log;
    const Text *list = &world->replies.losses;
    const char *all =
        list->failed ? "memory ran out, so some of it may be missing\n" : text_string(list);
    if (losses) *losses = all;
    for (const char *line = all; log->write && *line;) {
        int length = (int)strcspn(line, "\n");
        Error warning;
        error_format(&warning, GORE_BAD_FILE, "%.*s", length, line);
        HOST_CALL(log->write(log->context, GORE_LOG_WARNING, warning.message));
        line += length + (line[length] == '\n');
    }
}

GoreResult gore_world_restore(GoreWorld *world, const void *bytes, size_t size,
                              const GoreRestoreDef *def, const char **losses) {
    static const Field no_fields[] = {{0}};
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreRestoreDef accepted = gore_restore_def();
    void *sections = world_begin(world, no_fields, def, &accepted)
                         ? unpack(world, SAVE_OF_WORLD, bytes, &size)
                         : NULL;
    bool restored = sections && world_restore_sections(world, sections, size,
                                                       &world->replies.losses, &world->error);
    memory_free(&world->allocator, sections);
    if (!restored) return world->error.code;
    Error error;
    if (accepted.start_scene && !world->hooks->start_scene(world->scripts, true, &error))
        text_print(&world->replies.losses, "the scene did not start: %s\n", error.message);
    report_losses(world, losses);
    return GORE_OK;
}

GoreResult gore_actor_restore(GoreWorld *world, const void *bytes, size_t size, GoreActorId *actor,
                              const char **losses) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, actor, "actor")) return world->error.code;
    Actor *replaced = actor->generation ? world_actor(world, *actor) : NULL;
    if (actor->generation && !replaced) return world->error.code;
    void *sections = unpack(world, SAVE_OF_ACTOR, bytes, &size);
    const Actor *restored = sections ? actor_restore_sections(world, sections, size, replaced,
                                                              &world->replies.losses, &world->error)
                                     : NULL;
    memory_free(&world->allocator, sections);
    if (!restored) return world->error.code;
    *actor = ID_OF(GoreActorId, restored->id);
    report_losses(world, losses);
    return GORE_OK;
}
