// Spreads a loop over threads: a pool of our own, or the host's scheduler.
//
// Which thread takes which items differs from run to run. For results that do not, a job writes
// only what belongs to its items. If it allocates, it holds a lock: the host's allocator is called
// from one thread at a time.
#pragma once

#include <gore/types.h>

enum { JOBS_MOST_THREADS = 64 };

typedef struct Jobs Jobs;

/// Works on the items from `begin` up to `end`. No two jobs that run at once have the same `lane`,
/// which is below `jobs_lanes`: use it to pick scratch memory.
typedef void Job(void *context, uint32_t begin, uint32_t end, int lane);

/// Null if memory ran out. `threads` counts the caller's; fewer may start. `scheduler` may be null.
Jobs *jobs_create(const GoreAllocator *allocator, int threads, const GoreScheduler *scheduler);
/// Null is allowed, here and below, and stands for the calling thread alone.
void jobs_destroy(Jobs *jobs);
int jobs_lanes(const Jobs *jobs);
/// Runs `job` over `count` items, `grain` at a time, and returns when all are done.
void jobs_run(Jobs *jobs, uint32_t count, uint32_t grain, Job *job, void *context);
