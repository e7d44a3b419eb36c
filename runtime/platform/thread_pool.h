// Gore's own worker threads, for a host that has no scheduler.
#pragma once

#include "base/jobs.h"

typedef struct ThreadPool ThreadPool;

/// Null if memory ran out. `threads` counts the caller's; fewer may start.
ThreadPool *thread_pool_create(const GoreAllocator *allocator, int threads);
/// Null is allowed.
void thread_pool_destroy(ThreadPool *pool);
/// Valid until the pool is destroyed.
const Jobs *thread_pool_jobs(const ThreadPool *pool);
