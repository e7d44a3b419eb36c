// Files that the app writes. A write can fail at any point up to the close, as on a full disk, so
// writers leave the checking to `output_close`. Each function prints the reason when it fails.
#pragma once

#include "platform/disk.h"

/// Null on failure.
FILE *output_open(const char *path, DiskAccess access);
/// Whether everything so far has been written.
bool output_flush(FILE *file, const char *name);
/// The same, and closes the file either way.
bool output_close(FILE *file, const char *name);
