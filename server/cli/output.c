#include "server/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/text/text.h"

enum { LOOK_EVERY_MS = 100, LOOKS_AFTER_A_STOP = 10 };

static atomic_int stop_signal;

static void on_signal(int number) { stop_signal = number; }

int output_stop_signal(void) { return stop_signal; }

void output_listen_for_signals(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* nohup has its way. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    /* Both then come as errors from write(). */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* After a stop, a text that is begun is finished in a larger pipe, if the reader makes no room. */
static bool wait_for_room(int descriptor, bool has_begun, size_t rest, int *patience) {
    for (;;) {
        bool is_stopped = stop_signal != 0;
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, LOOK_EVERY_MS) > 0)
            return true;
        if (!is_stopped) continue;
        if (!has_begun || --*patience < 0) return false;
        int size = fcntl(descriptor, F_GETPIPE_SZ);
        if (size > 0) fcntl(descriptor, F_SETPIPE_SZ, size + (int)rest);
    }
}

static bool take_back(int descriptor, size_t bytes) {
    struct stat file;
    off_t end = lseek(descriptor, 0, SEEK_CUR), start = end - (off_t)bytes;
    return fstat(descriptor, &file) == 0 && file.st_size == end &&
           ftruncate(descriptor, start) == 0 && lseek(descriptor, start, SEEK_SET) == start;
}

Written output_write(int descriptor, Span text) {
    struct stat file;
    bool is_file = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
    size_t done = 0;
    int error = 0, patience = LOOKS_AFTER_A_STOP;
    while (done < text.length && !error) {
        size_t rest = text.length - done;
        if (!is_file && !wait_for_room(descriptor, done > 0, rest, &patience)) break;
        /* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
        ssize_t count =
            write(descriptor, text.data + done, is_file || rest < PIPE_BUF ? rest : PIPE_BUF);
        if (count >= 0) done += (size_t)count;
        else if (errno != EINTR && errno != EAGAIN) error = errno;
    }
    if (done == text.length) return (Written){.is_whole = true};
    return (Written){false, error, is_file && take_back(descriptor, done) ? 0 : done};
}

Written output_write_shown(int descriptor, Span text) {
    Buffer shown = {0};
    text_append_shown(&shown, text);
    Written written =
        shown.failed ? (Written){.error = ENOMEM} : output_write(descriptor, buffer_span(&shown));
    buffer_free(&shown);
    return written;
}

Written output_print(Span text, bool is_on_terminal) {
    return (is_on_terminal ? output_write_shown : output_write)(STDOUT_FILENO, text);
}

size_t output_unfinished_bytes(void) {
    struct stat output;
    bool is_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
    FILE *earlier = is_file ? fopen("/dev/stdout", "re") : NULL;
    if (!earlier) return 0;
    off_t end = output.st_size;
    while (end > 0 && fseeko(earlier, end - 1, SEEK_SET) == 0 && fgetc(earlier) != '\n') end--;
    fclose(earlier);
    return (size_t)(output.st_size - end);
}
