// Finding files that have moved, or whose names were written on a file system that ignores case.
#pragma once

#include "platform/file.h"

/// Writes the path of the regular file `relative` within `folder`, matching each name in any case.
/// Backslashes count as separators. False if there is no such file. A host's files cannot be
/// listed, so among those the case must match.
bool file_find_in_any_case(const GoreFiles *files, char result[PATH_CAPACITY], const char *folder,
                           const char *relative);

typedef struct ListedFile {
    struct ListedFile *next;
    const char *path;
    int depth; ///< How many subfolders down it is.
} ListedFile;

/// A zeroed one is empty.
typedef struct FileList {
    ListedFile *first, *last;
    int count;
} FileList;

/// Adds the folder `relative` within `folder`, matched in any case, and what lies in it and in a
/// few levels of subfolders, nearest first. It stops at some thousands, and a host's files cannot
/// be listed at all. False if memory ran out.
bool file_list_tree(const GoreFiles *files, Arena *arena, const char *folder, const char *relative,
                    FileList *list);
