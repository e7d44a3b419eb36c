#include "base/jobs.h"

#include "base/allocator.h"
#include "base/thread.h"

#include <stdatomic.h>

typedef struct Batch {
    Job *job;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next;
} Batch;

struct Jobs {
    const GoreAllocator *allocator;
    GoreScheduler scheduler;
    int lanes, thread_count;
    Thread *threads[JOBS_MOST_THREADS];
    Monitor *monitor; ///< Guards all that follows.
    Batch *batch;
    uint32_t open_lanes, busy_lanes;
    bool closing;
};

static void run_lane(void *argument, uint32_t lane) {
    Batch *batch = argument;
    for (;;) {
        uint64_t begin = atomic_fetch_add(&batch->next, batch->grain), end = begin + batch->grain;
        if (begin >= batch->count) return;
        batch->job(batch->context, (uint32_t)begin,
                   end < batch->count ? (uint32_t)end : batch->count, (int)lane);
    }
}

static void serve(void *context) {
    Jobs *jobs = context;
    monitor_lock(jobs->monitor);
    while (!jobs->closing) {
        if (!jobs->open_lanes) {
            monitor_wait(jobs->monitor);
            continue;
        }
        Batch *batch = jobs->batch;
        uint32_t lane = jobs->open_lanes--;
        jobs->busy_lanes++;
        monitor_unlock(jobs->monitor);
        run_lane(batch, lane);
        monitor_lock(jobs->monitor);
        if (--jobs->busy_lanes == 0) monitor_wake_all(jobs->monitor);
    }
    monitor_unlock(jobs->monitor);
}

static void run_in_pool(Jobs *jobs, Batch *batch, uint32_t lanes) {
    monitor_lock(jobs->monitor);
    jobs->batch = batch;
    jobs->open_lanes = lanes - 1;
    monitor_wake_all(jobs->monitor);
    monitor_unlock(jobs->monitor);
    run_lane(batch, 0);
    monitor_lock(jobs->monitor);
    // No items are left, so a thread that has not woken yet is not waited for.
    jobs->open_lanes = 0;
    while (jobs->busy_lanes) monitor_wait(jobs->monitor);
    monitor_unlock(jobs->monitor);
}

Jobs *jobs_create(const GoreAllocator *allocator, int threads, const GoreScheduler *scheduler) {
    Jobs *jobs = MEMORY_NEW(allocator, Jobs, 1);
    if (!jobs) return NULL;
    jobs->allocator = allocator;
    jobs->lanes = threads < 1 ? 1 : threads > JOBS_MOST_THREADS ? JOBS_MOST_THREADS : threads;
    if (scheduler) jobs->scheduler = *scheduler;
    if (jobs->scheduler.run || jobs->lanes == 1) return jobs;
    jobs->monitor = monitor_create(allocator);
    if (!jobs->monitor) {
        jobs_destroy(jobs);
        return NULL;
    }
    while (jobs->thread_count < jobs->lanes - 1) {
        Thread *thread = thread_start(allocator, serve, jobs);
        if (!thread) break;
        jobs->threads[jobs->thread_count++] = thread;
    }
    jobs->lanes = jobs->thread_count + 1;
    return jobs;
}

void jobs_destroy(Jobs *jobs) {
    if (!jobs) return;
    if (jobs->thread_count) {
        monitor_lock(jobs->monitor);
        jobs->closing = true;
        monitor_wake_all(jobs->monitor);
        monitor_unlock(jobs->monitor);
    }
    for (int i = 0; i < jobs->thread_count; i++) thread_join(jobs->allocator, jobs->threads[i]);
    monitor_destroy(jobs->allocator, jobs->monitor);
    memory_free(jobs->allocator, jobs);
}

int jobs_lanes(const Jobs *jobs) {
    return jobs ? jobs->lanes : 1;
}

void jobs_run(Jobs *jobs, uint32_t count, uint32_t grain, Job *job, void *context) {
    if (!count) return;
    Batch batch = {.job = job, .context = context, .count = count, .grain = grain ? grain : 1};
    uint32_t shares = (count - 1) / batch.grain + 1, lanes = (uint32_t)jobs_lanes(jobs);
    if (shares < lanes) lanes = shares;
    if (lanes == 1) {
        run_lane(&batch, 0);
    } else if (jobs->scheduler.run) {
        jobs->scheduler.run(jobs->scheduler.context, run_lane, &batch, lanes);
    } else {
        run_in_pool(jobs, &batch, lanes);
    }
}
