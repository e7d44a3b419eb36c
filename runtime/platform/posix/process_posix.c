#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for closefrom and environ.
#include "platform/process.h"

#include "base/allocator.h"
#include "platform/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/// Starts the program with `channel` as its standard input. Returns 0, or an errno.
static int spawn(pid_t *id, const char *path, int channel) {
    posix_spawn_file_actions_t files;
    int failure = posix_spawn_file_actions_init(&files);
    if (failure) return failure;
    failure = posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
    for (int file = STDOUT_FILENO; !failure && file <= STDERR_FILENO; file++)
        failure = posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_WRONLY, 0);
    char *const arguments[] = {(char *)path, NULL};
    if (!failure) failure = posix_spawn(id, path, &files, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

bool process_start(Process *process, const char *path, int timeout_seconds, Error *error) {
    // Not pipes: writing to a pipe whose reader has crashed would raise SIGPIPE in the host.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, GORE_LIMIT_REACHED, "cannot start %s: %s", path, strerror(errno));
    pid_t id = 0;
    int failure = spawn(&id, path, ends[1]);
    close(ends[1]);
    *process = (Process){id, ends[0], timeout_seconds};
    if (!failure) return true;
    close(ends[0]);
    return FAIL(error, GORE_BAD_FILE, "cannot start %s: %s", path, strerror(failure));
}

/// The host's signals, such as a profiler's, interrupt the wait but do not extend it.
static bool wait_for(const Process *process, short event) {
    struct pollfd waited = {.fd = (int)process->channel, .events = event};
    double end = stopwatch_wall_seconds() + process->timeout_seconds;
    int ready = 0;
    do {
        double left = end - stopwatch_wall_seconds();
        ready = poll(&waited, 1, left > 0 ? (int)(left * 1000) : 0);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

size_t process_read(const Process *process, void *bytes, size_t capacity) {
    while (wait_for(process, POLLIN)) {
        ssize_t size = recv((int)process->channel, bytes, capacity, MSG_DONTWAIT);
        if (size >= 0) return (size_t)size;
        if (errno != EAGAIN) break;
    }
    return 0;
}

bool process_write(const Process *process, const void *bytes, size_t size) {
    const char *next = bytes;
    while (size > 0 && wait_for(process, POLLOUT)) {
        ssize_t sent = send((int)process->channel, next, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && errno != EAGAIN) return false;
        if (sent < 0) continue;
        next += sent;
        size -= (size_t)sent;
    }
    return size == 0;
}

void process_stop(const Process *process) {
    // A host that reaps every child may have reaped this one, and its id may then be another's.
    pid_t id = (pid_t)process->id;
    if (waitpid(id, NULL, WNOHANG) == 0) {
        kill(id, SIGKILL);
        while (waitpid(id, NULL, 0) < 0 && errno == EINTR) continue;
    }
    close((int)process->channel);
}

static void exit_silently(int signal_number) {
    (void)signal_number;
    _exit(1);
}

bool process_connect_to_parent(FILE **input, FILE **output, int cpu_seconds) {
    // A crash is an answer to the parent, and not a case for the system's crash reporter.
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGXCPU};
    static char signal_stack[1 << 16]; // The crash may be a stack overflow.
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_handler = exit_silently, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
    sigemptyset(&action.sa_mask);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    // In case the parent is gone while this spins.
    setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)cpu_seconds, (rlim_t)cpu_seconds + 1});
    closefrom(STDERR_FILENO + 1); // The host's files, which it may be waiting to see closed.

    struct sockaddr address;
    if (getsockname(STDIN_FILENO, &address, &(socklen_t){sizeof address}) != 0) return false;
    *input = stdin;
    *output = fdopen(STDIN_FILENO, "wb");
    return *output != NULL;
}
