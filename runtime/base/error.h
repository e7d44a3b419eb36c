// A failure's code and the message that explains it.
#pragma once

#include <gore/types.h>

enum { ERROR_MESSAGE_CAPACITY = 1024 };

typedef struct Error {
    GoreResult code;
    char message[ERROR_MESSAGE_CAPACITY];
} Error;

/// Fills `error`. The arguments may include its old message, to put context in front of that.
__attribute__((format(printf, 3, 4))) void error_format(Error *error, GoreResult code,
                                                        const char *format, ...);

/// Fills `error` and yields false, so that a function can `return FAIL(...)`.
#define FAIL(error, code, ...) (error_format(error, code, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, GORE_OUT_OF_MEMORY, "out of memory")
