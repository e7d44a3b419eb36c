#include "platform/installation.h"

#include "platform/loader.h"

#include <string.h>

enum {
    MAX_LEVELS_UP = 5,      ///< As from lib/x86_64-linux-gnu/lua/5.1/gore.so.
    MAX_LEVELS_IN_BUILD = 2 ///< As from build/release/lua/gore.so.
};

typedef struct Search Search;
struct Search {
    /// Whether what is sought is in `folder`, which is `level` above the start. Fills `result`.
    bool (*look_in)(const Search *search, const char *folder, int level);
    const char *name, *stock_folder;
    char *result;
    const char *start;
};

static bool look_above(void *visitor, const char *start) {
    Search *search = visitor;
    char path[PATH_CAPACITY];
    if (!start || !disk_real_path(path, start)) return false;
    search->start = start;
    bool found = search->look_in(search, path, 0);
    for (int level = 1; !found && level <= MAX_LEVELS_UP; level++) {
        char *slash = strrchr(path, '/');
        if (!slash) break;
        *slash = '\0';
        found = search->look_in(search, path[0] ? path : "/", level);
    }
    return found;
}

static bool run_search(const GoreAllocator *allocator, Search search) {
    char path[PATH_CAPACITY];
    return (loader_module_path(path) && look_above(&search, path)) ||
           (loader_program_path(path) && look_above(&search, path)) ||
           look_above(&search, search.stock_folder) ||
           loader_find_folder(allocator, look_above, &search);
}

static bool holds(const char *folder, const char *name) {
    char path[PATH_CAPACITY];
    return path_join(path, folder, name) && disk_facts(path, &(DiskFacts){0});
}

static bool is_stock(char result[PATH_CAPACITY], const char *folder, const char *name) {
    return path_join(result, folder, name) && holds(result, "scripts/stock.lua") &&
           holds(result, "content/models");
}

static bool look_for_stock(const Search *search, const char *folder, int level) {
    (void)level;
    return is_stock(search->result, folder, "share/gore") || is_stock(search->result, folder, "");
}

bool stock_folder_find(const GoreAllocator *allocator, char result[PATH_CAPACITY]) {
    return run_search(allocator, (Search){.look_in = look_for_stock, .result = result});
}

/// The search passes through folders such as /tmp, where another user could have left a program.
static bool is_trusted_program(const Search *search, const char *folder) {
    return path_join(search->result, folder, search->name) && file_stamp(NULL, search->result) &&
           loader_trusts(search->result, search->start);
}

static bool look_for_program(const Search *search, const char *folder, int level) {
    char installed[PATH_CAPACITY];
    return (level <= MAX_LEVELS_IN_BUILD && is_trusted_program(search, folder)) ||
           (path_join(installed, folder, "libexec/gore") && is_trusted_program(search, installed));
}

bool helper_program_find(const GoreAllocator *allocator, const char *name, const char *stock_folder,
                         char result[PATH_CAPACITY]) {
    char file[PATH_CAPACITY];
    snprintf(file, sizeof file, "%s%s", name, program_extension);
    return run_search(allocator, (Search){.look_in = look_for_program,
                                          .name = file,
                                          .stock_folder = stock_folder,
                                          .result = result});
}
