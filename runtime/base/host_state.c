#include "base/host_state.h"

#include <stddef.h>

/// Null while the host's code runs, so a callback may throw, or move its fibre to another thread.
static _Thread_local HostState *saved;

#ifdef __x86_64__
// fegetenv and fesetenv always rewrite the whole x87 environment, which would cost more than most
// public calls do. These write a register only when it differs.
enum {
    SSE_DEFAULT = 0x1F80,
    X87_DEFAULT = 0x037F,
    EXCEPTION_FLAGS = 0x3F,
    X87_STATUS_FLAGS = 0xFF
};

static void read_floats(HostState *state) {
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(state->sse), "=m"(state->x87_control), "=m"(state->x87_status));
}

static void change_floats(const HostState *from, const HostState *to) {
    if (from->sse != to->sse) __asm__ volatile("ldmxcsr %0" : : "m"(to->sse));
    if (from->x87_control == to->x87_control &&
        ((from->x87_status ^ to->x87_status) & X87_STATUS_FLAGS) == 0)
        return;
    uint32_t x87[7]; // The control word, the status word, and five more.
    __asm__ volatile("fnstenv %0" : "=m"(x87));
    x87[0] = to->x87_control;
    x87[1] = (x87[1] & ~(uint32_t)X87_STATUS_FLAGS) | (to->x87_status & X87_STATUS_FLAGS);
    __asm__ volatile("fldenv %0" : : "m"(x87));
}

static void save_floats(HostState *host) {
    read_floats(host);
    // Gore reads no flag, so they may stay as they are.
    change_floats(host, &(HostState){.sse = SSE_DEFAULT | (host->sse & EXCEPTION_FLAGS),
                                     .x87_control = X87_DEFAULT,
                                     .x87_status = host->x87_status & EXCEPTION_FLAGS});
}

static void restore_floats(const HostState *host) {
    HostState now;
    read_floats(&now);
    change_floats(&now, host);
}
#else
static void save_floats(HostState *host) {
    fegetenv(&host->floats);
    fesetenv(FE_DFL_ENV);
}

static void restore_floats(const HostState *host) {
    fesetenv(&host->floats);
}
#endif

void host_state_save(HostState *host) {
    save_floats(host);
    thread_locale_enter_c(&host->locale);
    saved = host;
}

void host_state_restore(HostState *host) {
    saved = NULL;
    thread_locale_leave_c(&host->locale);
    restore_floats(host);
}

HostState *host_state_resume(void) {
    HostState *host = saved;
    if (host) host_state_restore(host);
    return host;
}
