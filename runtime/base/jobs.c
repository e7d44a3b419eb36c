#include "base/jobs.h"

#include <stdatomic.h>

typedef struct Loop {
    Job *job;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next; ///< The first item that no lane has taken.
} Loop;

static void run_lane(void *argument, uint32_t lane) {
    Loop *loop = argument;
    for (;;) {
        uint64_t begin = atomic_fetch_add(&loop->next, loop->grain), end = begin + loop->grain;
        if (begin >= loop->count) return;
        loop->job(loop->context, (uint32_t)begin, end < loop->count ? (uint32_t)end : loop->count,
                  (int)lane);
    }
}

int jobs_worker_count(const Jobs *jobs) {
    return jobs && jobs->scheduler.run && jobs->threads > 1 ? jobs->threads : 1;
}

void jobs_run(const Jobs *jobs, uint32_t count, uint32_t grain, Job *job, void *context) {
    if (!count) return;
    Loop loop = {.job = job, .context = context, .count = count, .grain = grain ? grain : 1};
    uint32_t shares = (count - 1) / loop.grain + 1, lanes = (uint32_t)jobs_worker_count(jobs);
    if (shares < lanes) lanes = shares;
    if (lanes == 1) {
        run_lane(&loop, 0);
    } else {
        jobs->scheduler.run(jobs->scheduler.context, run_lane, &loop, lanes);
    }
}
