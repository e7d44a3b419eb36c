#include "platform/terminal.h"

#include "platform/windows/wide_text.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

const char path_list_separator[] = ";";

/// The console outlives the program.
static UINT code_page_before;

static void restore_code_page(void) {
    SetConsoleOutputCP(code_page_before);
}

char **terminal_start(int *count, char **arguments) {
    (void)arguments; // They are in the system's code page, which cannot spell most names.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    code_page_before = GetConsoleOutputCP();
    if (code_page_before && SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);

    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **narrow = wide ? calloc((size_t)*count + 1, sizeof *narrow) : NULL;
    for (int i = 0; narrow && i < *count; i++) {
        narrow[i] = narrow_copy(wide[i]);
        if (!narrow[i]) return NULL; // NOLINT(clang-analyzer-unix.Malloc): the program ends.
        path_use_slashes(narrow[i]);
    }
    LocalFree((void *)wide);
    return narrow;
}

char *terminal_variable(const char *name) {
    const wchar_t *value = _wgetenv(wide_path(name).text);
    return narrow_copy(value ? value : L"");
}

bool terminal_shows_errors(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
