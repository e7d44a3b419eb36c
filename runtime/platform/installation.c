// The only code that asks the platform's loader anything.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr and dlinfo.
#include "platform/installation.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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
    uid_t start_owner;
};

static bool look_above(Search *search, const char *start) {
    struct stat status;
    char *path = start && stat(start, &status) == 0 ? realpath(start, NULL) : NULL;
    if (!path) return false;
    search->start_owner = status.st_uid;
    bool found = search->look_in(search, path, 0);
    for (int level = 1; path[0] && !found && level <= MAX_LEVELS_UP; level++) {
        path[path_file_name(path) - path - 1] = '\0';
        found = search->look_in(search, path[0] ? path : "/", level);
    }
    free(path);
    return found;
}

static bool look_above_library_folders(const GoreAllocator *allocator, Search *search) {
    bool found = false;
#ifdef __GLIBC__
    void *program = dlopen(NULL, RTLD_LAZY);
    if (!program) return false;
    Dl_serinfo size, *folders = NULL;
    if (dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0 && size.dls_cnt > 0)
        folders = memory_allocate(allocator, 1, size.dls_size);
    if (folders && dlinfo(program, RTLD_DI_SERINFOSIZE, folders) == 0 &&
        dlinfo(program, RTLD_DI_SERINFO, folders) == 0) {
        const Dl_serpath *listed = folders->dls_serpath;
        for (unsigned i = 0; !found && i < folders->dls_cnt; i++)
            found = look_above(search, listed[i].dls_name);
    }
    memory_free(allocator, folders);
    dlclose(program);
#else
    (void)allocator;
    (void)search;
#endif
    return found;
}

static bool run_search(const GoreAllocator *allocator, Search search) {
    static const char address_in_this_file = 0;
    Dl_info loaded;
    // For a program, the loader gives only the name that it was started by.
    return (dladdr(&address_in_this_file, &loaded) && look_above(&search, loaded.dli_fname)) ||
           look_above(&search, "/proc/self/exe") || look_above(&search, search.stock_folder) ||
           look_above_library_folders(allocator, &search) || look_above(&search, "/usr/local");
}

static bool holds(const char *folder, const char *name) {
    char path[PATH_CAPACITY];
    return path_join(path, folder, name) && access(path, R_OK) == 0;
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
    struct stat status;
    return path_join(search->result, folder, search->name) && stat(search->result, &status) == 0 &&
           S_ISREG(status.st_mode) &&
           (status.st_uid == 0 || status.st_uid == geteuid() ||
            status.st_uid == search->start_owner);
}

static bool look_for_program(const Search *search, const char *folder, int level) {
    char installed[PATH_CAPACITY];
    return (level <= MAX_LEVELS_IN_BUILD && is_trusted_program(search, folder)) ||
           (path_join(installed, folder, "libexec/gore") && is_trusted_program(search, installed));
}

bool helper_program_find(const GoreAllocator *allocator, const char *name, const char *stock_folder,
                         char result[PATH_CAPACITY]) {
    return run_search(allocator, (Search){.look_in = look_for_program,
                                          .name = name,
                                          .stock_folder = stock_folder,
                                          .result = result});
}
