#include "platform/thread_pool.h"

#include "base/allocator.h"
#include "base/host_state.h"
#include "platform/stopwatch.h"
#include "platform/thread.h"

#include <stdatomic.h>

/// A step starts dozens of batches, each of which may be over before a sleeping thread has woken.
/// So a thread that has to wait spins for this long first.
static const double spin_seconds = 1e-4;

typedef struct PoolThread {
    ThreadPool *pool;
    Thread *thread;
    uint32_t index; ///< Of the share that it runs. The caller's is 0.
} PoolThread;

struct ThreadPool {
    const GoreAllocator *allocator;
    Jobs jobs;
    int thread_count;
    PoolThread threads[JOBS_MAX_THREADS];
    Monitor *monitor; ///< Only to sleep on.
    // The batch. It changes only while `turn` is even.
    GoreTask *task;
    void *batch;
    uint32_t shares;
    atomic_uint turn;    ///< Rises as a batch opens, and as it closes: odd while it is open.
    atomic_uint running; ///< Threads that may be in the batch.
    atomic_uint sleepers;
    atomic_bool closing;
};

typedef bool Condition(ThreadPool *pool, unsigned last_turn);

static bool has_news(ThreadPool *pool, unsigned last_turn) {
    unsigned turn = pool->turn;
    return (turn % 2 == 1 && turn != last_turn) || pool->closing;
}

static bool is_idle(ThreadPool *pool, unsigned last_turn) {
    (void)last_turn;
    return pool->running == 0;
}

static void wait_until(ThreadPool *pool, Condition *holds, unsigned last_turn) {
    if (holds(pool, last_turn)) return;
    for (double end = stopwatch_wall_seconds() + spin_seconds; stopwatch_wall_seconds() < end;) {
        if (holds(pool, last_turn)) return;
        if (holds == has_news) thread_yield(); // Nobody is waiting for a thread with no work.
    }
    monitor_lock(pool->monitor);
    pool->sleepers++;
    while (!holds(pool, last_turn)) monitor_wait(pool->monitor);
    pool->sleepers--;
    monitor_unlock(pool->monitor);
}

/// Call it after making a condition hold. A sleeper is counted before it tests its condition, so
/// either it sees the change or it is seen here.
static void wake_sleepers(ThreadPool *pool) {
    if (pool->sleepers == 0) return;
    monitor_lock(pool->monitor);
    monitor_wake_all(pool->monitor);
    monitor_unlock(pool->monitor);
}

/// A thread counts itself in before it reads the turn, and the caller closes the batch before it
/// reads the count. So either the thread finds the batch closed, or the caller waits for it.
static void thread_main(void *context) {
    const PoolThread *self = context;
    ThreadPool *pool = self->pool;
    for (unsigned last_turn = 0;;) {
        wait_until(pool, has_news, last_turn);
        if (pool->closing) return;
        pool->running++;
        last_turn = pool->turn;
        if (last_turn % 2 == 1 && self->index < pool->shares) pool->task(pool->batch, self->index);
        if (--pool->running == 0 && pool->turn % 2 == 0) wake_sleepers(pool);
    }
}

/// For `jobs_run` alone, whose workers help each other. When the caller's task ends no items are
/// left, so a thread that has not woken by then is not waited for.
static void run_batch(void *context, GoreTask *task, void *batch, uint32_t shares) {
    ThreadPool *pool = context;
    pool->task = task;
    pool->batch = batch;
    pool->shares = shares;
    pool->turn++;
    wake_sleepers(pool);
    task(batch, 0);
    pool->turn++;
    HostState
        host; // A scheduler is called in the host's state, in which the clock's sums may trap.
    host_state_save(&host);
    wait_until(pool, is_idle, 0);
    host_state_restore(&host);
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
    while (pool->thread_count + 1 < threads && pool->thread_count + 1 < JOBS_MAX_THREADS) {
        PoolThread *next = &pool->threads[pool->thread_count];
        *next = (PoolThread){.pool = pool, .index = (uint32_t)pool->thread_count + 1};
        next->thread = thread_start(allocator, thread_main, next);
        if (!next->thread) break;
        pool->thread_count++;
    }
    pool->jobs = (Jobs){{run_batch, pool}, pool->thread_count + 1};
    return pool;
}

void thread_pool_destroy(ThreadPool *pool) {
    if (!pool) return;
    pool->closing = true;
    wake_sleepers(pool);
    for (int i = 0; i < pool->thread_count; i++)
        thread_join(pool->allocator, pool->threads[i].thread);
    monitor_destroy(pool->allocator, pool->monitor);
    memory_free(pool->allocator, pool);
}

const Jobs *thread_pool_jobs(const ThreadPool *pool) {
    return &pool->jobs;
}
