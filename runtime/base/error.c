#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, GoreResult code, const char *format, ...) {
    Error filled = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *error = filled;
}

const char *gore_result_describe(GoreResult result) {
#define DESCRIPTION(name, description) description,
    static const char *const descriptions[] = {GORE_RESULTS(DESCRIPTION)};
#undef DESCRIPTION
    bool known = (size_t)result < sizeof descriptions / sizeof descriptions[0];
    return known ? descriptions[result] : "unknown result";
}
