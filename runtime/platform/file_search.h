// Finding files by names that were written on a file system that ignores case.
#pragma once

#include "platform/file.h"

/// Writes the path of the regular file `relative` within `folder`, matching each name in any case.
/// Backslashes count as separators. False if there is no such file. A host's files cannot be
/// listed, so among those the case must match.
bool file_find_in_any_case(const GoreFiles *files, char result[PATH_CAPACITY], const char *folder,
                           const char *relative);
