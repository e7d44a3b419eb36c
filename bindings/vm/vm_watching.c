// Noticing saves. The files that a load read, and the places where it looked for one in vain, are
// looked at whenever the host asks; no thread or service of the system is needed.
#include "bindings/vm/vm.h"

#include <stdio.h>

enum {
    /// Editors empty a file, or move it away, before they write it. One that stays so for this many
    /// looks was meant to.
    LOOKS_AT_AN_EMPTY_FILE = 30,
    /// A second write can leave the stamp as it was, since some disks count time in steps of two
    /// seconds. So the file that was saved last is read again for this many looks.
    LOOKS_AT_THE_CONTENTS = 150,
    LARGEST_FILE_READ_AGAIN = 256 << 10,
};

/// What one look at all the files found.
typedef struct Look {
    uint64_t stamps;
    const char *changed; ///< The path of one that has changed, or null.
    bool unfinished;     ///< One that has changed is empty or gone.
} Look;

const GoreFiles *vm_files(const Scripts *scripts) {
    return &scripts->world->sim.assets.files;
}

void vm_watch_file(lua_State *lua, const char *path) {
    Scripts *scripts = vm_scripts(lua);
    if (!watched_files_add(&scripts->world->allocator, vm_files(scripts), &scripts->watched, path))
        vm_fail(lua, NULL, "not enough memory");
}

/// A hash of the file, or 0 if it cannot be read or has more than `limit` bytes.
static uint64_t contents_of(Scripts *scripts, const char *path, size_t limit) {
    Bytes bytes;
    Error ignored;
    arena_reset(&scripts->scratch);
    if (!file_read(vm_files(scripts), &scripts->scratch, path, limit, &bytes, &ignored)) return 0;
    return hash_bytes(bytes.data, bytes.size, 0) | 1U;
}

static void look_at(Scripts *scripts, const WatchedFile *files, int count, Look *look) {
    for (int i = 0; i < count; i++) {
        uint64_t stamp = file_stamp(vm_files(scripts), files[i].path);
        look->stamps = hash_bytes(&stamp, sizeof stamp, look->stamps);
        if (stamp == files[i].stamp) continue;
        look->changed = files[i].path;
        look->unfinished |= !stamp || contents_of(scripts, files[i].path, 0);
    }
}

static Look look_at_all(Scripts *scripts) {
    const Assets *assets = &scripts->world->sim.assets;
    LastSave *saved = &scripts->last_save;
    Look look = {0};
    look_at(scripts, scripts->watched.items, scripts->watched.count, &look);
    for (int i = 0; i < assets->models.count; i++) {
        const ModelAsset *model = assets->models.items[i];
        if (!model->outdated) look_at(scripts, model->files.items, model->files.count, &look);
    }
    if (look.changed || saved->looks_left == 0) return look;
    uint64_t contents = contents_of(scripts, saved->path, LARGEST_FILE_READ_AGAIN);
    if (contents == saved->contents) {
        saved->looks_left--;
        return look;
    }
    return (Look){.stamps = contents, .changed = saved->path};
}

void scripts_watch(Scripts *scripts) {
    scripts->world->sim.assets.keeps_unused = true;
    Look look = look_at_all(scripts);
    bool as_before = look.changed && look.stamps == scripts->last_seen;
    scripts->looks_alike = as_before ? scripts->looks_alike + 1 : 0;
    scripts->last_seen = look.stamps;
    if (scripts->looks_alike < (look.unfinished ? LOOKS_AT_AN_EMPTY_FILE : 1)) return;

    LastSave saved = {.contents = contents_of(scripts, look.changed, LARGEST_FILE_READ_AGAIN)};
    saved.looks_left = saved.contents ? LOOKS_AT_THE_CONTENTS : 0;
    snprintf(saved.path, sizeof saved.path, "%s", look.changed);
    scripts->last_save = saved;
    scripts->last_seen = 0;
    vm_reload(scripts);
}
