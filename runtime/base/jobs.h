// Spreads a loop over the threads of a scheduler: the host's, or platform/thread_pool.h.
//
// Which thread takes which items differs from run to run. For results that do not, a job writes
// only what belongs to its items. If it allocates, it holds a lock: the host's allocator is called
// from one thread at a time.
#pragma once

#include <gore/types.h>

enum { JOBS_MAX_THREADS = 64, CACHE_LINE_BYTES = 64 };

/// Zeroed, or as a null pointer, it stands for the calling thread alone.
typedef struct Jobs {
    GoreScheduler scheduler;
    int threads; ///< Counts the caller's. At most JOBS_MAX_THREADS.
} Jobs;

/// Works on the items from `begin` up to `end`. No two jobs that run at once have the same
/// `worker`, which is below `jobs_worker_count`: use it to pick scratch memory.
typedef void Job(void *context, uint32_t begin, uint32_t end, int worker);

int jobs_worker_count(const Jobs *jobs);
/// Runs `job` over `count` items, `grain` at a time, and returns when all are done. A worker
/// mostly takes neighbouring items, in order.
void jobs_run(const Jobs *jobs, uint32_t count, uint32_t grain, Job *job, void *context);
