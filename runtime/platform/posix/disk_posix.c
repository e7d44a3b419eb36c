#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath.
#include "platform/disk.h"

#include "base/random.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool disk_facts(const char *path, DiskFacts *facts) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    const int64_t marks[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    *facts = (DiskFacts){S_ISREG(status.st_mode), S_ISDIR(status.st_mode), (uint64_t)status.st_size,
                         hash_bytes(marks, sizeof marks, 0) | 1U};
    return true;
}

bool disk_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

FILE *disk_open(const char *path, DiskAccess access) {
    return fopen(path, access == DISK_READ ? "rb" : access == DISK_WRITE ? "wb" : "wbx");
}

bool disk_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool disk_remove(const char *path) {
    return remove(path) == 0;
}

bool disk_list(const char *folder, bool (*visit)(void *visitor, const char *name), void *visitor) {
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !visit(visitor, name)) break;
    }
    closedir(listing);
    return true;
}

bool disk_real_path(char result[PATH_CAPACITY], const char *path) {
    char *whole = realpath(path, NULL);
    if (!whole) return false;
    bool fits = snprintf(result, PATH_CAPACITY, "%s", whole) < PATH_CAPACITY;
    free(whole);
    if (!fits) errno = ENAMETOOLONG;
    return fits;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

void path_use_slashes(char *path) { // NOLINT(readability-non-const-parameter)
    (void)path;
}
