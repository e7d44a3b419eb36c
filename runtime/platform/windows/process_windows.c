#include "platform/process.h"

#include "platform/windows/wide_text.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>

enum { PIPE_BYTES = 1 << 16, MOST_BYTES_AT_ONCE = 1 << 30, ATTRIBUTE_WORDS = 16 };

/// A named pipe, since only those go both ways and can be waited on with a limit. It takes one
/// client, which is `*theirs`.
static bool make_channel(HANDLE *ours, HANDLE *theirs) {
    static volatile LONG made;
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\gore-%lu-%lu-%ld", GetCurrentProcessId(),
             GetCurrentThreadId(), InterlockedIncrement(&made));
    *ours = CreateNamedPipeA(
        name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE) return false;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    *theirs =
        CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    if (*theirs == INVALID_HANDLE_VALUE) CloseHandle(*ours);
    return *theirs != INVALID_HANDLE_VALUE;
}

/// Starts the program with `channel` as its standard input, and with no other handle of the host's.
static HANDLE spawn(const char *path, HANDLE channel) {
    uint64_t attributes[ATTRIBUTE_WORDS];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW start = {
        .StartupInfo = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = channel},
        .lpAttributeList = (LPPROC_THREAD_ATTRIBUTE_LIST)attributes};
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return NULL;
    PROCESS_INFORMATION started = {0};
    if (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  (void *)&channel, sizeof channel, NULL, NULL) &&
        CreateProcessW(wide_path(path).text, NULL, NULL, NULL, TRUE,
                       DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                       &start.StartupInfo, &started))
        CloseHandle(started.hThread);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return started.hProcess;
}

bool process_start(Process *process, const char *path, int timeout_seconds, Error *error) {
    HANDLE ours = NULL, theirs = NULL;
    if (!make_channel(&ours, &theirs))
        return FAIL(error, GORE_LIMIT_REACHED, "cannot start %s: error %lu", path, GetLastError());
    HANDLE started = spawn(path, theirs);
    DWORD failure = GetLastError();
    CloseHandle(theirs);
    *process = (Process){(intptr_t)started, (intptr_t)ours, timeout_seconds};
    if (started) return true;
    CloseHandle(ours);
    return FAIL(error, GORE_BAD_FILE, "cannot start %s: error %lu", path, failure);
}

static HANDLE as_handle(intptr_t number) {
    return (HANDLE)number; // NOLINT(performance-no-int-to-ptr)
}

/// Reads or writes once. Returns how many bytes passed: 0 if the program has ended or timed out.
static size_t exchange(const Process *process, bool writes, void *bytes, size_t size) {
    HANDLE channel = as_handle(process->channel);
    OVERLAPPED wait = {.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL)};
    if (!wait.hEvent) return 0;
    DWORD asked = size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE, passed = 0;
    BOOL done = writes ? WriteFile(channel, bytes, asked, NULL, &wait)
                       : ReadFile(channel, bytes, asked, NULL, &wait);
    if (done || GetLastError() == ERROR_IO_PENDING) {
        if (WaitForSingleObject(wait.hEvent, process->timeout_seconds * 1000) != WAIT_OBJECT_0)
            CancelIoEx(channel, &wait);
        if (!GetOverlappedResult(channel, &wait, &passed, TRUE)) passed = 0;
    }
    CloseHandle(wait.hEvent);
    return passed;
}

size_t process_read(const Process *process, void *bytes, size_t capacity) {
    return exchange(process, false, bytes, capacity);
}

bool process_write(const Process *process, const void *bytes, size_t size) {
    char *next = (char *)bytes;
    for (size_t sent; size > 0 && (sent = exchange(process, true, next, size)); size -= sent)
        next += sent;
    return size == 0;
}

void process_stop(const Process *process) {
    TerminateProcess(as_handle(process->id), 1);
    CloseHandle(as_handle(process->id));
    CloseHandle(as_handle(process->channel));
}

static void exit_on_signal(int signal_number) {
    (void)signal_number;
    _exit(1);
}

static LONG WINAPI exit_on_crash(EXCEPTION_POINTERS *crash) {
    (void)crash;
    TerminateProcess(GetCurrentProcess(), 1);
    return EXCEPTION_EXECUTE_HANDLER;
}

bool process_connect_to_parent(FILE **input, FILE **output, int cpu_seconds) {
    if (GetFileType(GetStdHandle(STD_INPUT_HANDLE)) != FILE_TYPE_PIPE) return false;
    // A crash is an answer to the parent, and not a case for the system's crash reporter.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(exit_on_crash);
    signal(SIGABRT, exit_on_signal);
    // In case the parent is gone while this spins. The limit counts 100 nanoseconds.
    JOBOBJECT_BASIC_LIMIT_INFORMATION limit = {.PerProcessUserTimeLimit.QuadPart =
                                                   cpu_seconds * 10000000LL,
                                               .LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectBasicLimitInformation, &limit, sizeof limit);
    AssignProcessToJobObject(job, GetCurrentProcess());

    _setmode(_fileno(stdin), _O_BINARY);
    *input = stdin;
    *output = _fdopen(_dup(_fileno(stdin)), "wb");
    return *output != NULL;
}
