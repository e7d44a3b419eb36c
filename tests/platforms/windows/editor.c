// editor HOW FILE TEXT: saves as Windows' editors do. "locked" writes in place and lets nobody else
// in meanwhile; "replace" writes another file, which then takes its place.
#include <string.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 4) return 2;
    int replaces = strcmp(arguments[1], "replace") == 0;
    HANDLE file = CreateFileA(replaces ? "draft.tmp" : arguments[2], GENERIC_WRITE, 0, NULL,
                              CREATE_ALWAYS, 0, NULL);
    DWORD written = 0;
    if (!WriteFile(file, arguments[3], (DWORD)strlen(arguments[3]), &written, NULL)) return 1;
    Sleep(150);
    CloseHandle(file);
    return replaces && !MoveFileExA("draft.tmp", arguments[2], MOVEFILE_REPLACE_EXISTING);
}
