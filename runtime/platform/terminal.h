// A program's arguments, environment and standard streams. Only the app may use these, since they
// belong to the whole process.
#pragma once

#include <stdbool.h>

/// What stands between the folders in a variable such as PATH.
extern const char path_list_separator[];

/// Makes the standard streams binary and UTF-8. Returns the arguments in UTF-8 with "/" in paths,
/// valid until the program ends; or null if memory ran out.
char **terminal_start(int *count, char **arguments);
/// A copy in UTF-8 for the caller to free: empty if it is not set, and null if memory ran out.
char *terminal_variable(const char *name);
/// Whether standard error is shown on a terminal that takes escape sequences.
bool terminal_shows_errors(void);
