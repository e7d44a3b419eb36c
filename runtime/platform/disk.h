// The system's file calls. Paths are UTF-8 everywhere, and a call that fails sets errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_CAPACITY = 1024 };

typedef struct DiskFacts {
    bool is_file, is_folder; ///< Of what a link leads to.
    uint64_t size;
    uint64_t stamp; ///< Changes whenever the file is written or replaced, and is never 0.
} DiskFacts;

/// False if there is nothing at `path`.
bool disk_facts(const char *path, DiskFacts *facts);
bool disk_is_link(const char *path);

typedef enum DiskAccess {
    DISK_READ,
    DISK_WRITE,
    DISK_WRITE_NEW ///< Fails if the file exists.
} DiskAccess;

/// In binary mode.
FILE *disk_open(const char *path, DiskAccess access);
bool disk_make_folder(const char *path);
/// A file, or an empty folder.
bool disk_remove(const char *path);

/// Gives `visit` each name in a folder but "." and "..", in no order, until it returns false. An
/// empty path is the working folder. False if it cannot be listed.
bool disk_list(const char *folder, bool (*visit)(void *visitor, const char *name), void *visitor);

/// The absolute path of something that exists, with no links and with "/" between its names.
bool disk_real_path(char result[PATH_CAPACITY], const char *path);

bool path_is_absolute(const char *path);
/// Turns the system's own separators into "/", which every system accepts.
void path_use_slashes(char *path);
