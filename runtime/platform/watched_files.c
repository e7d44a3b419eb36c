#include "platform/watched_files.h"

#include <stdio.h>
#include <string.h>

bool watched_files_add(const GoreAllocator *allocator, const GoreFiles *files, WatchedFiles *list,
                       const char *path) {
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].path, path) == 0) return true;
    }
    WatchedFile file = {.stamp = file_stamp(files, path)};
    snprintf(file.path, sizeof file.path, "%s", path);
    return ARRAY_PUSH(allocator, list, file);
}
