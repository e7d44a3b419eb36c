#include "platform/disk.h"

#include "base/random.h"
#include "platform/windows/wide_text.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

/// An editor, or a virus scanner after it, keeps a file to itself for a moment as it is saved.
enum { BUSY_TRIES = 20, BUSY_MILLISECONDS = 10 };

static HANDLE open_shared(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    return CreateFileW(wide_path(path).text, access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                       flags, NULL);
}

/// A file or a folder, with no access to what it holds.
static HANDLE open_to_ask(const char *path) {
    return open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool follow_link(const char *path, WIN32_FILE_ATTRIBUTE_DATA *about) {
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) return false;
    BY_HANDLE_FILE_INFORMATION end;
    bool known = GetFileInformationByHandle(handle, &end);
    CloseHandle(handle);
    if (known) {
        *about = (WIN32_FILE_ATTRIBUTE_DATA){end.dwFileAttributes, end.ftCreationTime,
                                             end.ftLastAccessTime, end.ftLastWriteTime,
                                             end.nFileSizeHigh,    end.nFileSizeLow};
    }
    return known;
}

// A watched file is not opened for this, since an editor cannot rename its draft over an open file.
bool disk_facts(const char *path, DiskFacts *facts) {
    WIN32_FILE_ATTRIBUTE_DATA about;
    if (!GetFileAttributesExW(wide_path(path).text, GetFileExInfoStandard, &about) ||
        (about.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && !follow_link(path, &about)))
        return fail_with_last_error();
    bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    const DWORD marks[] = {about.nFileSizeLow, about.ftCreationTime.dwLowDateTime,
                           about.ftLastWriteTime.dwLowDateTime,
                           about.ftLastWriteTime.dwHighDateTime};
    *facts = (DiskFacts){!is_folder, is_folder,
                         (uint64_t)about.nFileSizeHigh << 32U | about.nFileSizeLow,
                         hash_bytes(marks, sizeof marks, 0) | 1U};
    return true;
}

// A folder that a cloud drive keeps is a reparse point too, but not one that stands for another
// name.
bool disk_is_link(const char *path) {
    WIN32_FIND_DATAW entry;
    HANDLE found = FindFirstFileW(wide_path(path).text, &entry);
    if (found == INVALID_HANDLE_VALUE) return false;
    FindClose(found);
    return entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

FILE *disk_open(const char *path, DiskAccess access) {
    static const DWORD dispositions[] = {
        [DISK_READ] = OPEN_EXISTING, [DISK_WRITE] = CREATE_ALWAYS, [DISK_WRITE_NEW] = CREATE_NEW};
    bool reads = access == DISK_READ;
    HANDLE handle = NULL;
    for (int tries = 1;; tries++) {
        handle = open_shared(path, reads ? GENERIC_READ : GENERIC_WRITE, dispositions[access],
                             FILE_ATTRIBUTE_NORMAL);
        if (handle != INVALID_HANDLE_VALUE) break;
        if (GetLastError() != ERROR_SHARING_VIOLATION || tries == BUSY_TRIES) {
            fail_with_last_error();
            return NULL;
        }
        Sleep(BUSY_MILLISECONDS);
    }
    int descriptor = _open_osfhandle((intptr_t)handle, reads ? _O_RDONLY : _O_WRONLY);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, reads ? "rb" : "wb");
    if (descriptor < 0) CloseHandle(handle);
    if (descriptor >= 0 && !file) _close(descriptor);
    return file;
}

bool disk_make_folder(const char *path) {
    return CreateDirectoryW(wide_path(path).text, NULL) || fail_with_last_error();
}

bool disk_remove(const char *path) {
    return DeleteFileW(wide_path(path).text) || RemoveDirectoryW(wide_path(path).text) ||
           fail_with_last_error();
}

bool disk_list(const char *folder, bool (*visit)(void *visitor, const char *name), void *visitor) {
    char name[PATH_CAPACITY];
    if (snprintf(name, sizeof name, "%s/*", folder[0] ? folder : ".") >= PATH_CAPACITY)
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide_path(name).text, &entry);
    if (listing == INVALID_HANDLE_VALUE) return fail_with_last_error();
    do {
        bool listed =
            narrow_path(name, entry.cFileName) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
        if (listed && !visit(visitor, name)) break;
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool disk_real_path(char result[PATH_CAPACITY], const char *path) {
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE) return fail_with_last_error();
    WidePath whole;
    DWORD length = GetFinalPathNameByHandleW(handle, whole.text, PATH_CAPACITY, 0);
    CloseHandle(handle);
    // Some virtual drives have no final paths.
    if (!length) length = GetFullPathNameW(wide_path(path).text, PATH_CAPACITY, whole.text, NULL);
    if (!length || length >= PATH_CAPACITY) return fail_with_last_error();
    // It starts as \\?\C:\ or \\?\UNC\server\, and in those forms "/" is no separator.
    wchar_t *start = whole.text;
    if (wcsncmp(start, L"\\\\?\\UNC\\", 8) == 0) {
        start += 6;
        start[0] = L'\\';
    } else if (wcsncmp(start, L"\\\\?\\", 4) == 0) {
        start += 4;
    }
    return narrow_path(result, start) || fail_with_last_error();
}

bool path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

void path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) *path = '/';
}
