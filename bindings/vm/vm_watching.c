// Noticing saves. The files that a load read, and the places where it looked for one in vain, are
// polled whenever the host asks; no thread or service of the system is needed.
#include "bindings/vm/vm.h"

#include "api/background_loading.h"

#include <stdio.h>

enum {
    /// Editors empty a file, or move it away, before they write it. One that stays so for this many
    /// polls was meant to.
    POLLS_OF_AN_EMPTY_FILE = 30,
    /// A second write can leave the stamp as it was, since some disks count time in steps of two
    /// seconds. So the file that was saved last is read again for this many polls; but only now
    /// and then, because on Windows an editor cannot replace a file while it is being read.
    POLLS_OF_THE_CONTENTS = 151,
    POLLS_BETWEEN_READS = 75,
    LARGEST_FILE_READ_AGAIN = 256 << 10,
};

/// What one poll of all the files found.
typedef struct Poll {
    uint64_t stamps;
    const char *changed; ///< The path of one that has changed, or null.
    bool unfinished;     ///< One that has changed is empty or gone.
} Poll;

const GoreFiles *vm_files(const Scripts *scripts) {
    return &world_assets(scripts->world)->files;
}

void vm_watch_file(lua_State *lua, const char *path) {
    Scripts *scripts = vm_scripts(lua);
    if (!watched_files_add(world_allocator(scripts->world), vm_files(scripts), &scripts->watched,
                           path))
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

static void poll_files(Scripts *scripts, const WatchedFile *files, int count, Poll *poll) {
    for (int i = 0; i < count; i++) {
        uint64_t stamp = file_stamp(vm_files(scripts), files[i].path);
        poll->stamps = hash_bytes(&stamp, sizeof stamp, poll->stamps);
        if (stamp == files[i].stamp) continue;
        poll->changed = files[i].path;
        poll->unfinished |= !stamp || contents_of(scripts, files[i].path, 0);
    }
}

static Poll poll_all(Scripts *scripts) {
    const Assets *assets = world_assets(scripts->world);
    LastSave *saved = &scripts->last_save;
    Poll poll = {0};
    poll_files(scripts, scripts->watched.items, scripts->watched.count, &poll);
    for (int i = 0; i < assets->models.count; i++) {
        const ModelAsset *model = assets->models.items[i];
        if (!model->outdated) poll_files(scripts, model->files.items, model->files.count, &poll);
    }
    if (poll.changed || saved->polls_left == 0) return poll;
    bool is_due = saved->polls_left % POLLS_BETWEEN_READS == 1;
    uint64_t contents =
        is_due ? contents_of(scripts, saved->path, LARGEST_FILE_READ_AGAIN) : saved->contents;
    if (contents == saved->contents) {
        saved->polls_left--;
        return poll;
    }
    return (Poll){.stamps = contents, .changed = saved->path};
}

/// The old scripts and models play on while saved models load in the background.
static void reload_once_loaded(Scripts *scripts) {
    if (!background_reload_is_loading(scripts->world)) vm_reload(scripts);
}

void vm_watch(Scripts *scripts) {
    if (background_reload_has_started(scripts->world)) {
        reload_once_loaded(scripts);
        return;
    }
    world_assets(scripts->world)->keeps_unused = true;
    Poll poll = poll_all(scripts);
    bool as_before = poll.changed && poll.stamps == scripts->last_seen;
    scripts->stable_polls = as_before ? scripts->stable_polls + 1 : 0;
    scripts->last_seen = poll.stamps;
    if (scripts->stable_polls < (poll.unfinished ? POLLS_OF_AN_EMPTY_FILE : 1)) return;

    LastSave saved = {.contents = contents_of(scripts, poll.changed, LARGEST_FILE_READ_AGAIN)};
    saved.polls_left = saved.contents ? POLLS_OF_THE_CONTENTS : 0;
    snprintf(saved.path, sizeof saved.path, "%s", poll.changed);
    scripts->last_save = saved;
    scripts->last_seen = 0;
    reload_once_loaded(scripts);
}
