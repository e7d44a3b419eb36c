#include "platform/windows/wide_text.h"

#include <errno.h>
#include <stdlib.h>

WidePath wide_path(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, PATH_CAPACITY)) wide.text[0] = 0;
    return wide;
}

bool narrow_path(char result[PATH_CAPACITY], const wchar_t *path) {
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, result, PATH_CAPACITY, NULL, NULL)) return false;
    path_use_slashes(result);
    return true;
}

char *narrow_copy(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *copy = malloc((size_t)size);
    if (copy) WideCharToMultiByte(CP_UTF8, 0, text, -1, copy, size, NULL, NULL);
    return copy;
}

bool fail_with_last_error(void) {
    switch (GetLastError()) {
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = ENOENT;
    }
    return false;
}
