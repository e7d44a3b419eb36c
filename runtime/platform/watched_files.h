// The files that something was made from, so that a save of any of them can be noticed.
#pragma once

#include "base/array.h"
#include "platform/file.h"

typedef struct WatchedFile {
    char path[PATH_CAPACITY];
    uint64_t stamp; ///< When it was read; 0 if it was not there.
} WatchedFile;

typedef ARRAY(WatchedFile) WatchedFiles;

/// Adds a file as it is now, unless it is listed already. Call it before reading the file, so that
/// a save in between counts. False if memory ran out.
bool watched_files_add(const GoreAllocator *allocator, const GoreFiles *files, WatchedFiles *list,
                       const char *path);
