#include "platform/thread_pool.h"

#include "base/allocator.h"
#include "platform/thread.h"

struct ThreadPool {
    const GoreAllocator *allocator;
    Jobs jobs;
    int worker_count;
    Thread *workers[JOBS_MAX_THREADS];
    Monitor *monitor; ///< Guards all that follows.
    GoreTask *task;
    void *batch;
    uint32_t unstarted, running;
    bool closing;
};

static void worker_main(void *context) {
    ThreadPool *pool = context;
    monitor_lock(pool->monitor);
    while (!pool->closing) {
        if (!pool->unstarted) {
            monitor_wait(pool->monitor);
            continue;
        }
        GoreTask *task = pool->task;
        void *batch = pool->batch;
        uint32_t worker = pool->unstarted--;
        pool->running++;
        monitor_unlock(pool->monitor);
        task(batch, worker);
        monitor_lock(pool->monitor);
        if (--pool->running == 0) monitor_wake_all(pool->monitor);
    }
    monitor_unlock(pool->monitor);
}

/// For `jobs_run` alone, whose workers all take items from one counter. When the caller's share
/// ends no items are left, so a thread that has not woken by then is not waited for.
static void run_batch(void *context, GoreTask *task, void *batch, uint32_t workers) {
    ThreadPool *pool = context;
    monitor_lock(pool->monitor);
    pool->task = task;
    pool->batch = batch;
    pool->unstarted = workers - 1;
    monitor_wake_all(pool->monitor);
    monitor_unlock(pool->monitor);
    task(batch, 0);
    monitor_lock(pool->monitor);
    pool->unstarted = 0;
    while (pool->running) monitor_wait(pool->monitor);
    monitor_unlock(pool->monitor);
}

ThreadPool *thread_pool_create(const GoreAllocator *allocator, int threads) {
    ThreadPool *pool = MEMORY_NEW(allocator, ThreadPool, 1);
    if (!pool) return NULL;
    pool->allocator = allocator;
    pool->monitor = monitor_create(allocator);
    if (!pool->monitor) {
        thread_pool_destroy(pool);
        return NULL;
    }
    while (pool->worker_count + 1 < threads && pool->worker_count + 1 < JOBS_MAX_THREADS) {
        Thread *worker = thread_start(allocator, worker_main, pool);
        if (!worker) break;
        pool->workers[pool->worker_count++] = worker;
    }
    pool->jobs = (Jobs){{run_batch, pool}, pool->worker_count + 1};
    return pool;
}

void thread_pool_destroy(ThreadPool *pool) {
    if (!pool) return;
    if (pool->worker_count) {
        monitor_lock(pool->monitor);
        pool->closing = true;
        monitor_wake_all(pool->monitor);
        monitor_unlock(pool->monitor);
    }
    for (int i = 0; i < pool->worker_count; i++) thread_join(pool->allocator, pool->workers[i]);
    monitor_destroy(pool->allocator, pool->monitor);
    memory_free(pool->allocator, pool);
}

const Jobs *thread_pool_jobs(const ThreadPool *pool) {
    return &pool->jobs;
}
