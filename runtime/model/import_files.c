// Finding and reading a model's files, wherever the artist's machine had them.
#include "model/import.h"

#include "platform/file_search.h"

#include <string.h>

enum { MAX_WATCHED_FILES = 256 };

/// A file that cannot be added to the watch list still loads; it is just not hot-reloaded.
static void watch_file(const Import *import, const char *path) {
    if (import->read && import->read->count < MAX_WATCHED_FILES)
        watched_files_add(import->scratch.allocator, import->files, import->read, path);
}

bool import_read_file(Import *import, Arena *arena, const char *path, Bytes *bytes) {
    static const char lfs_header[] = "version https://git-lfs.";
    watch_file(import, path);
    if (!file_read(import->files, arena, path, IMPORT_MAX_FILE_BYTES, bytes, import->error))
        return false;
    if (bytes->size == 0) return IMPORT_FAIL(import, "%s: the file is empty", path);
    if (strncmp((const char *)bytes->data, lfs_header, strlen(lfs_header)) == 0) {
        return IMPORT_FAIL(
            import, "%s: this is a Git LFS pointer, not the file itself; run \"git lfs pull\"",
            path);
    }
    return import_charge(import, bytes->size, 1);
}

bool import_find_file(const Import *import, const char *name, char path[PATH_CAPACITY]) {
    static const char *const usual_folders[] = {"textures", "../textures"};
    char folder[PATH_CAPACITY], relative[PATH_CAPACITY], candidate[PATH_CAPACITY];
    path_folder(folder, import->model->path);
    if (!path_join(path, folder, name)) return false;
    watch_file(import, path);
    if (file_stamp(import->files, path)) return true;

    // "C:\art\hero\skin.png" may now be "art/hero/skin.png", "hero/skin.png" or "skin.png".
    bool found = false;
    for (const char *tail = name; !found && *tail; tail++) {
        bool starts_a_name = !strchr("/\\", *tail) && (tail == name || strchr("/\\", tail[-1]));
        found = starts_a_name && file_find_in_any_case(import->files, candidate, folder, tail);
    }
    for (int i = 0; !found && i < COUNT_OF(usual_folders); i++) {
        found = path_join(relative, usual_folders[i], path_file_name(name)) &&
                file_find_in_any_case(import->files, candidate, folder, relative);
    }
    if (found) memcpy(path, candidate, PATH_CAPACITY);
    return found;
}
