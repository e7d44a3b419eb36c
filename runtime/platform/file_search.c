#include "platform/file_search.h"

#include "base/ascii.h"

#include <stdio.h>
#include <string.h>

/// A model may lie in a home or download folder, so a listing is bounded.
enum { MAX_LISTED_DEPTH = 4, MAX_LISTED_FILES = 20000 };

typedef struct Spellings {
    const char *wanted;
    char best[PATH_CAPACITY];
} Spellings;

/// Of several spellings it takes the exact one, or else the first in byte order, so that the order
/// of the listing does not matter.
static bool weigh_spelling(void *visitor, const char *name) {
    Spellings *spellings = visitor;
    if (ascii_compare(name, spellings->wanted) != 0) return true;
    bool exact = strcmp(name, spellings->wanted) == 0;
    if (exact || !spellings->best[0] || strcmp(name, spellings->best) < 0)
        snprintf(spellings->best, sizeof spellings->best, "%s", name);
    return !exact;
}

/// Respells `name` as `folder` has it.
static bool respell(const char *folder, char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    Spellings spellings = {.wanted = name};
    if (!disk_list(folder, weigh_spelling, &spellings) || !spellings.best[0]) return false;
    memcpy(name, spellings.best, strlen(name));
    return true;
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

typedef struct TreeWalk {
    Arena *arena;
    FileList *list;
    const ListedFile *parent;
    int limit;
    bool listed;
} TreeWalk;

static bool list_child(void *visitor, const char *name) {
    TreeWalk *walk = visitor;
    char path[PATH_CAPACITY];
    if (name[0] != '.' && path_join(path, walk->parent->path, name))
        walk->listed = list_path(walk->arena, walk->list, path, walk->parent->depth + 1);
    return walk->listed && walk->list->count < walk->limit;
}

// Breadth first, with the list as its own queue.
bool file_list_tree(const GoreFiles *files, Arena *arena, const char *folder, const char *relative,
                    FileList *list) {
    char path[PATH_CAPACITY];
    if (files_use_host_hooks(files) || !respell_path(path, folder, relative)) return true;
    TreeWalk walk = {arena, list, .limit = list->count + MAX_LISTED_FILES};
    walk.listed = list_path(arena, list, path, -1);
    for (walk.parent = list->last;
         walk.listed && walk.parent && walk.parent->depth < MAX_LISTED_DEPTH &&
         list->count < walk.limit;
         walk.parent = walk.parent->next)
        disk_list(walk.parent->path, list_child, &walk);
    return walk.listed;
}
