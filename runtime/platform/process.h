// Running one of our own helper programs, and exchanging bytes with it. The host is not forked, and
// none of its signal handlers, locks or fork handlers is involved.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct Process {
    intptr_t id, channel; ///< The system's.
    int timeout_seconds;  ///< The longest wait for any one read or write.
} Process;

/// On success, call `process_stop` in the end.
bool process_start(Process *process, const char *path, int timeout_seconds, Error *error);
/// Waits for some bytes, and returns how many it got: 0 if the program has ended or timed out.
size_t process_read(const Process *process, void *bytes, size_t capacity);
/// False if the program has ended or timed out.
bool process_write(const Process *process, const void *bytes, size_t size);
/// Ends the program if it is still running.
void process_stop(const Process *process);

/// For the helper program: opens its end of the exchange. From then on, what a library prints goes
/// nowhere, and the program ends silently if it crashes or has used `cpu_seconds`.
bool process_connect_to_parent(FILE **input, FILE **output, int cpu_seconds);
