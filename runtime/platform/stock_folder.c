// The only code that asks the platform's loader anything.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr and dlinfo.
#include "platform/stock_folder.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/// As from lib/x86_64-linux-gnu/lua/5.1/gore.so.
enum { MAX_LEVELS_UP = 5 };

static bool holds(const char *folder, const char *name) {
    char path[PATH_CAPACITY];
    return path_join(path, folder, name) && access(path, R_OK) == 0;
}

static bool is_stock(char result[PATH_CAPACITY], const char *folder, const char *name) {
    return path_join(result, folder, name) && holds(result, "scripts/stock.lua") &&
           holds(result, "content/models");
}

static bool look_above(char result[PATH_CAPACITY], const char *start) {
    char *path = start ? realpath(start, NULL) : NULL;
    bool found = false;
    for (int level = 0; path && path[0] && !found && level < MAX_LEVELS_UP; level++) {
        path[path_file_name(path) - path - 1] = '\0';
        const char *folder = path[0] ? path : "/";
        found = is_stock(result, folder, "share/gore") || is_stock(result, folder, "");
    }
    free(path);
    return found;
}

static bool look_above_library_folders(const GoreAllocator *allocator, char result[PATH_CAPACITY]) {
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
            found = look_above(result, listed[i].dls_name);
    }
    memory_free(allocator, folders);
    dlclose(program);
#else
    (void)allocator;
    (void)result;
#endif
    return found;
}

bool stock_folder_find(const GoreAllocator *allocator, char result[PATH_CAPACITY]) {
    static const char address_in_this_file = 0;
    Dl_info loaded;
    // For a program, the loader gives only the name that it was started by.
    return (dladdr(&address_in_this_file, &loaded) && look_above(result, loaded.dli_fname)) ||
           look_above(result, "/proc/self/exe") || look_above_library_folders(allocator, result) ||
           is_stock(result, "/usr/local", "share/gore");
}
