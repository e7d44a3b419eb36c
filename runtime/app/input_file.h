// Files that the app reads whole: recordings and saved games.
#pragma once

#include <stdio.h>

/// Null, with the reason in `*problem`, unless it is a regular file of at most 1 GiB.
FILE *input_open(const char *path, size_t *size, const char **problem);
/// Bytes that the caller frees; or null, after printing the reason.
char *input_read(const char *path, size_t *size);
