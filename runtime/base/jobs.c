#include "base/jobs.h"

#include "base/host_state.h"

#include <stdatomic.h>

typedef struct Loop {
    Job *job;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next; ///< The first item that no worker has taken.
} Loop;

static void run_worker(void *argument, uint32_t worker) {
    Loop *loop = argument;
    for (;;) {
        uint64_t begin = atomic_fetch_add(&loop->next, loop->grain), end = begin + loop->grain;
        if (begin >= loop->count) return;
        loop->job(loop->context, (uint32_t)begin, end < loop->count ? (uint32_t)end : loop->count,
                  (int)worker);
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
    Loop loop = {.job = job, .context = context, .count = count, .grain = grain ? grain : 1};
    uint32_t chunks = (count - 1) / loop.grain + 1, workers = (uint32_t)jobs_worker_count(jobs);
    if (chunks < workers) workers = chunks;
    if (workers == 1) {
        run_worker(&loop, 0);
    } else {
        HOST_CALL(jobs->scheduler.run(jobs->scheduler.context, run_task, &loop, workers));
    }
}
