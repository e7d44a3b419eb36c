#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr and dlinfo.
#include "platform/loader.h"

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

const char program_extension[] = "";

bool loader_program_path(char result[PATH_CAPACITY]) {
    return disk_real_path(result, "/proc/self/exe");
}

// For a program, the loader gives only the name that it was started by.
bool loader_module_path(char result[PATH_CAPACITY]) {
    Dl_info loaded;
    return dladdr(program_extension, &loaded) && disk_real_path(result, loaded.dli_fname);
}

bool loader_find_folder(const GoreAllocator *allocator,
                        bool (*visit)(void *visitor, const char *folder), void *visitor) {
    bool found = false;
#ifdef __GLIBC__
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size, *folders = NULL;
    if (program && dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0 && size.dls_cnt > 0)
        folders = memory_allocate(allocator, 1, size.dls_size);
    if (folders && dlinfo(program, RTLD_DI_SERINFOSIZE, folders) == 0 &&
        dlinfo(program, RTLD_DI_SERINFO, folders) == 0) {
        const Dl_serpath *listed = folders->dls_serpath;
        for (unsigned i = 0; !found && i < folders->dls_cnt; i++)
            found = visit(visitor, listed[i].dls_name);
    }
    memory_free(allocator, folders);
    if (program) dlclose(program);
#else
    (void)allocator;
#endif
    return found || visit(visitor, "/usr/local");
}

bool loader_trusts(const char *program, const char *known) {
    struct stat status, other;
    return stat(program, &status) == 0 &&
           (status.st_uid == 0 || status.st_uid == geteuid() ||
            (stat(known, &other) == 0 && status.st_uid == other.st_uid));
}
