#include "tests/support/testing.h"

#include "platform/thread_pool.h"

#include <stdatomic.h>

enum { ITEMS = 1003, WORKERS = 4 };

typedef struct Tally {
    int visits[ITEMS];
    atomic_int in_lane[WORKERS], clashes;
} Tally;

static void visit(void *context, uint32_t begin, uint32_t end, int worker) {
    Tally *tally = context;
    if (atomic_fetch_add(&tally->in_lane[worker], 1)) tally->clashes++;
    for (uint32_t i = begin; i < end; i++) tally->visits[i]++;
    tally->in_lane[worker]--;
}

static void check_each_item_is_visited_once_a_batch(const Jobs *jobs, int batches) {
    Tally tally = {0};
    for (int i = 0; i < batches; i++) jobs_run(jobs, ITEMS, (uint32_t)i % 40, visit, &tally);
    for (int i = 0; i < ITEMS; i++) assert_int_equal(tally.visits[i], batches);
    assert_int_equal(tally.clashes, 0);
}

TEST(a_pool_visits_each_item_once_and_shares_no_lane) {
    ThreadPool *pool = thread_pool_create(&test_allocator, WORKERS);
    const Jobs *jobs = thread_pool_jobs(pool);
    assert_int_equal(jobs_worker_count(jobs), WORKERS);
    check_each_item_is_visited_once_a_batch(jobs, 500);
    thread_pool_destroy(pool);
    check_each_item_is_visited_once_a_batch(NULL, 3);
}

static void run_backwards(void *context, GoreTask *task, void *batch, uint32_t count) {
    *(uint32_t *)context += count;
    while (count) task(batch, --count);
}

TEST(the_hosts_scheduler_takes_the_place_of_the_pool) {
    uint32_t tasks = 0;
    const Jobs *jobs = &(Jobs){{run_backwards, &tasks}, WORKERS};
    check_each_item_is_visited_once_a_batch(jobs, 5);
    assert_int_equal(tasks, 5 * WORKERS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_visits_each_item_once_and_shares_no_lane),
        cmocka_unit_test(the_hosts_scheduler_takes_the_place_of_the_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
