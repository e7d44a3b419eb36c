#include "platform/loader.h"

#include "platform/windows/wide_text.h"

#include <aclapi.h>

const char program_extension[] = ".exe";

static bool path_of(HMODULE module, char result[PATH_CAPACITY]) {
    WidePath path;
    DWORD length = GetModuleFileNameW(module, path.text, PATH_CAPACITY);
    return length > 0 && length < PATH_CAPACITY && narrow_path(result, path.text);
}

bool loader_program_path(char result[PATH_CAPACITY]) {
    return path_of(NULL, result);
}

bool loader_module_path(char result[PATH_CAPACITY]) {
    HMODULE module = NULL;
    return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              program_extension, &module) &&
           path_of(module, result);
}

// Gore is always a DLL or a program here, so those two paths are all there is to go by.
bool loader_find_folder(const GoreAllocator *allocator,
                        bool (*visit)(void *visitor, const char *folder), void *visitor) {
    (void)allocator;
    (void)visit;
    (void)visitor;
    return false;
}

/// Null where the file system keeps no owners. Give `*held` to LocalFree.
static PSID owner_of(const char *path, PSECURITY_DESCRIPTOR *held) {
    PSID owner = NULL;
    WidePath wide = wide_path(path);
    GetNamedSecurityInfoW(wide.text, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL,
                          NULL, held);
    return owner;
}

bool loader_trusts(const char *program, const char *known) {
    PSECURITY_DESCRIPTOR held[2] = {NULL, NULL};
    PSID owner = owner_of(program, &held[0]), other = owner_of(known, &held[1]);
    BOOL is_user = FALSE;
    bool trusted = !owner || (other && EqualSid(owner, other)) ||
                   IsWellKnownSid(owner, WinBuiltinAdministratorsSid) ||
                   IsWellKnownSid(owner, WinLocalSystemSid) ||
                   (CheckTokenMembership(NULL, owner, &is_user) && is_user);
    LocalFree(held[0]);
    LocalFree(held[1]);
    return trusted;
}
