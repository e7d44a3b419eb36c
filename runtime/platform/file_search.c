#include "platform/file_search.h"

#include "base/ascii.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

/// A model may lie in a home or download folder, so a listing is bounded.
enum { MAX_LISTED_DEPTH = 4, MAX_LISTED_FILES = 20000 };

/// Respells `name` as `folder` has it. Of several spellings it takes the exact one, or else the
/// first in byte order, so that the order of the listing does not matter.
static bool respell(const char *folder, char *name) {
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) return false;
    char best[PATH_CAPACITY] = "";
    for (struct dirent *entry; strcmp(best, name) != 0 && (entry = readdir(listing));) {
        if (ascii_compare(entry->d_name, name) != 0) continue;
        if (!best[0] || strcmp(entry->d_name, name) == 0 || strcmp(entry->d_name, best) < 0) {
            snprintf(best, sizeof best, "%s", entry->d_name);
        }
    }
    closedir(listing);
    if (best[0]) memcpy(name, best, strlen(name));
    return best[0] != '\0';
}

static bool respell_path(char result[PATH_CAPACITY], const char *folder, const char *relative) {
    char parent[PATH_CAPACITY], name[PATH_CAPACITY];
    snprintf(result, PATH_CAPACITY, "%s", folder);
    while (*relative) {
        size_t length = strcspn(relative, "/\\");
        snprintf(name, sizeof name, "%.*s", (int)length, relative);
        snprintf(parent, sizeof parent, "%s", result);
        if (length > 0 && !(respell(parent, name) && path_join(result, parent, name))) return false;
        relative += length + (relative[length] != '\0');
    }
    return true;
}

bool file_find_in_any_case(const GoreFiles *files, char result[PATH_CAPACITY], const char *folder,
                           const char *relative) {
    bool named = files_use_host_hooks(files) ? path_join(result, folder, relative)
                                             : respell_path(result, folder, relative);
    return named && file_stamp(files, result) != 0;
}

static bool list_path(Arena *arena, FileList *list, const char *path, int depth) {
    ListedFile *file = ARENA_NEW(arena, ListedFile, 1);
    if (!file) return false;
    *file = (ListedFile){.path = arena_print(arena, "%s", path), .depth = depth};
    if (!file->path) return false;
    *(list->last ? &list->last->next : &list->first) = file;
    list->last = file;
    list->count++;
    return true;
}

// Breadth first, with the list as its own queue.
bool file_list_tree(const GoreFiles *files, Arena *arena, const char *folder, const char *relative,
                    FileList *list) {
    char path[PATH_CAPACITY];
    if (files_use_host_hooks(files) || !respell_path(path, folder, relative)) return true;
    int limit = list->count + MAX_LISTED_FILES;
    bool listed = list_path(arena, list, path, -1);
    for (const ListedFile *parent = list->last;
         listed && parent && parent->depth < MAX_LISTED_DEPTH && list->count < limit;
         parent = parent->next) {
        DIR *listing = opendir(parent->path[0] ? parent->path : ".");
        if (!listing) continue;
        for (struct dirent *entry; listed && list->count < limit && (entry = readdir(listing));) {
            if (entry->d_name[0] != '.' && path_join(path, parent->path, entry->d_name))
                listed = list_path(arena, list, path, parent->depth + 1);
        }
        closedir(listing);
    }
    return listed;
}
