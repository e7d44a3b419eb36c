#include "base/jobs.h"

#include "base/host_state.h"

#include <stdatomic.h>

/// The items that one worker starts with. Each is in a cache line of its own.
typedef struct Share {
    atomic_uint_fast64_t next; ///< The first item that no worker has taken.
    uint32_t end;
    char padding[CACHE_LINE_BYTES];
} Share;

typedef struct Loop {
    Job *job;
    void *context;
    uint32_t grain, workers;
    Share *shares;
} Loop;

/// Work stealing: a worker empties its own share, and then helps with each of the others. So from
/// one loop to the next it mostly has the same items, which are still in its cache.
static void run_worker(const Loop *loop, uint32_t worker) {
    for (uint32_t i = 0; i < loop->workers; i++) {
        Share *share = &loop->shares[(worker + i) % loop->workers];
        for (uint64_t begin; (begin = atomic_fetch_add(&share->next, loop->grain)) < share->end;) {
            uint64_t end = begin + loop->grain < share->end ? begin + loop->grain : share->end;
            loop->job(loop->context, (uint32_t)begin, (uint32_t)end, (int)worker);
        }
    }
}

/// The scheduler calls this on any thread, in whatever state the host keeps that thread.
static void run_task(void *loop, uint32_t worker) {
    HostState host;
    host_state_save(&host);
    run_worker(loop, worker);
    host_state_restore(&host);
}

int jobs_worker_count(const Jobs *jobs) {
    return jobs && jobs->scheduler.run && jobs->threads > 1 ? jobs->threads : 1;
}

void jobs_run(const Jobs *jobs, uint32_t count, uint32_t grain, Job *job, void *context) {
    if (!count) return;
    if (!grain) grain = 1;
    uint64_t chunks = (count - 1) / grain + 1;
    uint32_t workers = (uint32_t)jobs_worker_count(jobs);
    if (chunks < workers) workers = (uint32_t)chunks;
    Share shares[JOBS_MAX_THREADS];
    for (uint32_t i = 0; i < workers; i++) {
        atomic_init(&shares[i].next, chunks * i / workers * grain);
        shares[i].end = i + 1 < workers ? (uint32_t)(chunks * (i + 1) / workers * grain) : count;
    }
    Loop loop = {job, context, grain, workers, shares};
    if (workers == 1) {
        run_worker(&loop, 0);
    } else {
        HOST_CALL(jobs->scheduler.run(jobs->scheduler.context, run_task, &loop, workers));
    }
}
