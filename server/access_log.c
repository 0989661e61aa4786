#include "server/access_log.h"

#include <limits.h>
#include <poll.h>
#include <unistd.h>

enum { MAX_PENDING_BYTES = 1 << 20, GATHER_MICROSECONDS = 2000, PATIENCE_MS = 200 };

static bool is_closing(AccessLog *log) {
    pthread_mutex_lock(&log->mutex);
    bool closing = log->closing;
    pthread_mutex_unlock(&log->mutex);
    return closing;
}

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking, and keeps them together. */
static void write_out(AccessLog *log, Span lines) {
    while (lines.length) {
        if (poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, PATIENCE_MS) == 0) {
            if (is_closing(log)) return;
            continue;
        }
        size_t most = lines.length < PIPE_BUF ? lines.length : PIPE_BUF;
        const char *last_end = memrchr(lines.data, '\n', most);
        ssize_t count =
            write(STDOUT_FILENO, lines.data, last_end ? (size_t)(last_end - lines.data) + 1 : most);
        if (count < 0) return;
        lines = span_from(lines, (size_t)count);
    }
}

static void *writer_main(void *argument) {
    AccessLog *log = argument;
    for (bool last = false; !last; usleep(GATHER_MICROSECONDS)) {
        pthread_mutex_lock(&log->mutex);
        while (!log->pending.length && !log->closing) pthread_cond_wait(&log->filled, &log->mutex);
        Buffer spare = {log->writing.data, 0, log->writing.capacity, false};
        log->writing = log->pending;
        log->pending = spare;
        last = log->closing;
        pthread_mutex_unlock(&log->mutex);
        write_out(log, buffer_span(&log->writing));
    }
    return NULL;
}

bool access_log_open(AccessLog *log) {
    pthread_mutex_init(&log->mutex, NULL);
    pthread_cond_init(&log->filled, NULL);
    return pthread_create(&log->thread, NULL, writer_main, log) == 0;
}

void access_log_add(AccessLog *log, Span line) {
    pthread_mutex_lock(&log->mutex);
    if (log->pending.length + line.length > MAX_PENDING_BYTES) log->dropped++;
    else buffer_append(&log->pending, line.data, line.length);
    pthread_cond_signal(&log->filled);
    pthread_mutex_unlock(&log->mutex);
}

void access_log_close(AccessLog *log) {
    pthread_mutex_lock(&log->mutex);
    log->closing = true;
    pthread_cond_signal(&log->filled);
    pthread_mutex_unlock(&log->mutex);
    pthread_join(log->thread, NULL);
    buffer_free(&log->pending);
    buffer_free(&log->writing);
}
