// The state of a thread that changes what code computes: the floating-point environment (traps,
// rounding, flushing to zero, exception flags) and the locale.
//
// Gore's code always runs with IEEE 754's defaults and the C locale, and the host's code always
// with its own. So the state is swapped wherever control passes between the two:
// - into Gore, by the entry point that the build generates for each GORE_API function, by each
//   function of the Lua module, and by each job and thread;
// - back into the host, by HOST_CALL around each callback.
#pragma once

#include "platform/locale/thread_locale.h"

#include <fenv.h>
#include <stdint.h>

typedef struct HostState {
#ifdef __x86_64__
    uint32_t sse;
    uint16_t x87_control, x87_status;
#else
    fenv_t floats;
#endif
    ThreadLocale locale;
} HostState;

/// Keeps the thread's state in `host`, and sets Gore's.
void host_state_save(HostState *host);
/// Puts it back exactly, exception flags included.
void host_state_restore(HostState *host);
/// Restores the state that this thread saved last, and returns it; or null if there is none.
HostState *host_state_resume(void);

/// Runs a statement that calls the host. What the callback changes stays the host's.
#define HOST_CALL(...)                                                                             \
    do {                                                                                           \
        HostState *host_state_ = host_state_resume();                                              \
        __VA_ARGS__;                                                                               \
        if (host_state_) host_state_save(host_state_);                                             \
    } while (0)
