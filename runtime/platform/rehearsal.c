#include "platform/rehearsal.h"

#include "base/allocator.h"
#include "platform/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void leave_quietly(int signal_number) {
    (void)signal_number;
    _exit(1);
}

/// A crash here must not print, dump core or reach the host's crash reporter.
static _Noreturn void act(void (*run)(void *), void *context, int seconds, int report) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGALRM};
    struct sigaction action = {.sa_handler = leave_quietly};
    for (int i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
    int nowhere = open("/dev/null", O_WRONLY);
    if (report != STDOUT_FILENO) dup2(nowhere, STDOUT_FILENO);
    if (report != STDERR_FILENO) dup2(nowhere, STDERR_FILENO);
    alarm((unsigned)seconds); // In case the host is gone by then.
    run(context);
    _exit(write(report, "", 1) != 1);
}

/// The answer comes by a pipe, as a host that ignores SIGCHLD gets no exit status.
static bool hear(int report, int seconds) {
    struct pollfd waited = {.fd = report, .events = POLLIN};
    double end = stopwatch_wall_seconds() + seconds;
    int ready = 0;
    do {
        double left = end - stopwatch_wall_seconds();
        ready = poll(&waited, 1, left > 0 ? (int)(left * 1000) : 0);
    } while (ready < 0 && errno == EINTR);
    return ready > 0 && read(report, &(char){0}, 1) == 1;
}

bool rehearsal_ends_well(void (*run)(void *context), void *context, int seconds) {
    int ends[2];
    if (pipe(ends) != 0) return true;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    pid_t copy = fork();
    if (copy == 0) act(run, context, seconds, ends[1]);
    close(ends[1]);
    bool ended_well = copy < 0 || hear(ends[0], seconds);
    close(ends[0]);
    if (copy < 0) return true;
    if (!ended_well && waitpid(copy, NULL, WNOHANG) == 0) kill(copy, SIGKILL);
    while (waitpid(copy, NULL, 0) < 0 && errno == EINTR) continue;
    return ended_well;
}
