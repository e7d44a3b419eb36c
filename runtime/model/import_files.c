// Finding and reading a model's files, wherever the artist's machine had them.
#include "model/import.h"

#include "base/ascii.h"
#include "base/math.h"

#include <stdio.h>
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
    // A host's files match only in their own case.
    static const char *const usual_folders[] = {"textures", "../textures", "Textures",
                                                "../Textures"};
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

/// The length of a file name without its extension.
static size_t stem_length(const char *file_name) {
    const char *dot = strrchr(file_name, '.');
    return dot ? (size_t)(dot - file_name) : strlen(file_name);
}

static bool is_decodable_image(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"};
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) return true;
    }
    return false;
}

/// How likely a file is to be the picture that the model calls `wanted`; 0 if it is not.
static int rate_candidate(const Import *import, const ListedFile *file, const char *wanted) {
    enum { SAME_STEM = 1, IN_MODELS_FOLDER = 2, SAME_NAME = 4 };
    const char *name = path_file_name(file->path);
    size_t stem = stem_length(wanted);
    bool same_name = ascii_compare(name, wanted) == 0;
    if (!same_name && (stem_length(name) != stem || ascii_compare_prefix(name, wanted, stem) != 0 ||
                       !is_decodable_image(name)))
        return 0;
    if (!file_stamp(import->files, file->path)) return 0;
    // Exporters name a model's own folder after it, as in "Knight.fbm" or "Knight_textures".
    char folder[PATH_CAPACITY];
    path_folder(folder, file->path);
    if (folder[0]) folder[strlen(folder) - 1] = '\0';
    const char *model = path_file_name(import->model->path);
    bool is_own = ascii_compare_prefix(path_file_name(folder), model, stem_length(model)) == 0;
    return (same_name ? SAME_NAME : SAME_STEM) + (is_own ? IN_MODELS_FOLDER : 0);
}

static bool list_nearby_files(Import *import) {
    static const char *const roots[] = {"", "../textures", "../../textures"};
    char folder[PATH_CAPACITY];
    path_folder(folder, import->model->path);
    for (int i = 0; i < COUNT_OF(roots); i++) {
        if (!file_list_tree(import->files, &import->scratch, folder, roots[i],
                            &import->nearby_files))
            return FAIL_MEMORY(import->error);
    }
    return true;
}

bool import_find_image(Import *import, const char *name, char path[PATH_CAPACITY]) {
    if (import_find_file(import, name, path)) return true;
    if (import->nearby_files.count == 0 && !list_nearby_files(import)) return false;
    const ListedFile *best = NULL;
    int best_rating = 0, ties = 0;
    for (const ListedFile *file = import->nearby_files.first; file; file = file->next) {
        int rating = rate_candidate(import, file, path_file_name(name));
        if (rating == 0 || rating < best_rating) continue;
        ties = rating == best_rating ? ties + 1 : 0;
        // The order of a listing differs between machines, so it must not decide.
        if (ties == 0 || file->depth < best->depth ||
            (file->depth == best->depth && strcmp(file->path, best->path) < 0))
            best = file;
        best_rating = rating;
    }
    if (!best) return FAIL(import->error, GORE_NOT_FOUND, "the file is missing");
    snprintf(path, PATH_CAPACITY, "%s", best->path);
    return ties == 0 ||
           import_warn(import, "texture \"%s\" could be any of several files; %s is used", name,
                       path);
}
