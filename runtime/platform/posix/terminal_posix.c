#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char path_list_separator[] = ":";

char **terminal_start(int *count, char **arguments) { // NOLINT(readability-non-const-parameter)
    (void)count;
    return arguments;
}

char *terminal_variable(const char *name) {
    const char *value = getenv(name);
    return strdup(value ? value : "");
}

bool terminal_shows_errors(void) {
    return isatty(STDERR_FILENO);
}
