// Threads: the only code that knows the platform's.
#pragma once

#include <gore/types.h>

typedef struct Thread Thread;

/// Null if the system or the allocator refuses.
Thread *thread_start(const GoreAllocator *allocator, void (*run)(void *context), void *context);
/// Waits for it to end, and frees it.
void thread_join(const GoreAllocator *allocator, Thread *thread);
/// Lets any other thread that is waiting for this core have it.
void thread_yield(void);

/// A lock, with a condition to wait on while holding it.
typedef struct Monitor Monitor;

Monitor *monitor_create(const GoreAllocator *allocator);
/// Null is allowed.
void monitor_destroy(const GoreAllocator *allocator, Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
/// Gives the lock up until woken, which may also happen for no reason.
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);
