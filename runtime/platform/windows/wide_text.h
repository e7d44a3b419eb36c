// Windows' own calls take UTF-16. Those that take bytes read them in the host's code page.
#pragma once

#include "platform/disk.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct WidePath {
    wchar_t text[PATH_CAPACITY];
} WidePath;

/// Empty, which names no file, if it does not fit.
WidePath wide_path(const char *path);
/// With "/" between its names. False if it does not fit.
bool narrow_path(char result[PATH_CAPACITY], const wchar_t *path);
/// A copy in UTF-8, for the caller to free; or null.
char *narrow_copy(const wchar_t *text);

/// Sets errno from GetLastError, and returns false.
bool fail_with_last_error(void);
