// Files and paths. `files` is the host's own access, or
// null for the disk.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "platform/disk.h"

typedef struct Bytes {
    unsigned char *data; ///< Followed by a zero byte, so that text is a C string.
    size_t size;
} Bytes;

/// Reads a whole regular file of at most `limit` bytes into `arena`. Errors name the file.
bool file_read(const GoreFiles *files, Arena *arena, const char *path, size_t limit, Bytes *bytes,
               Error *error);

/// Whether `files` stands in for the disk.
bool files_use_host_hooks(const GoreFiles *files);

/// Always to the disk.
bool file_write(const char *path, const void *bytes, size_t size, Error *error);

/// Turns text as editors save it (UTF-8 with or without a BOM, or UTF-16) into plain UTF-8.
bool file_decode_text(Arena *arena, Bytes *bytes, Error *error);

/// A number that changes whenever the file is written or replaced; 0 if there is no such file.
uint64_t file_stamp(const GoreFiles *files, const char *path);

/// Writes `folder/name`, or `name` alone if it is absolute. Backslashes count as separators.
/// False if the result does not fit.
bool path_join(char result[PATH_CAPACITY], const char *folder, const char *name);
/// Writes the folder that holds `path`: empty for a bare file name.
void path_folder(char result[PATH_CAPACITY], const char *path);
/// What follows the last separator.
const char *path_file_name(const char *path);
/// Whether `path` ends in `extension` (such as ".glb"), in any case.
bool path_has_extension(const char *path, const char *extension);
