// POSIX threads and not C11's, which the thread sanitizer cannot follow.
#include "platform/thread.h"

#include "base/allocator.h"
#include "base/host_state.h"

#include <pthread.h>
#include <sched.h>

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *thread_main(void *argument) {
    Thread *thread = argument;
    HostState host; // A new thread starts in the process's locale.
    host_state_save(&host);
    thread->run(thread->context);
    host_state_restore(&host);
    return NULL;
}

Thread *thread_start(const GoreAllocator *allocator, void (*run)(void *context), void *context) {
    Thread *thread = MEMORY_NEW(allocator, Thread, 1);
    if (!thread) return NULL;
    *thread = (Thread){.run = run, .context = context};
    if (pthread_create(&thread->handle, NULL, thread_main, thread) == 0) return thread;
    memory_free(allocator, thread);
    return NULL;
}

void thread_join(const GoreAllocator *allocator, Thread *thread) {
    pthread_join(thread->handle, NULL);
    memory_free(allocator, thread);
}

void thread_yield(void) {
    sched_yield();
}

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

Monitor *monitor_create(const GoreAllocator *allocator) {
    Monitor *monitor = MEMORY_NEW(allocator, Monitor, 1);
    if (monitor && pthread_mutex_init(&monitor->lock, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0) return monitor;
        pthread_mutex_destroy(&monitor->lock);
    }
    memory_free(allocator, monitor);
    return NULL;
}

void monitor_destroy(const GoreAllocator *allocator, Monitor *monitor) {
    if (!monitor) return;
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    memory_free(allocator, monitor);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
