/* A growing run of bytes. It starts zeroed. Running out of memory sets `failed` and drops later
 * writes, so that writers check once, at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Buffer;

/* Bytes that belong to someone else. They need not end in NUL. */
typedef struct {
    const char *data;
    size_t length;
} Span;

/* The slow part of buffer_reserve(). */
char *buffer_grow(Buffer *buffer, size_t extra);

/* Room for `extra` more bytes, or NULL. The caller adds what it used to `length`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    bool fits = buffer->data && !buffer->failed && extra <= buffer->capacity - buffer->length;
    return fits ? buffer->data + buffer->length : buffer_grow(buffer, extra);
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    char *end = length ? buffer_reserve(buffer, length) : NULL;
    if (!end) return;
    memcpy(end, bytes, length);
    buffer->length += length;
}

__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_drop_front(Buffer *buffer, size_t length);
void buffer_free(Buffer *buffer);

static inline void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

static inline Span span_of(const char *text) { return (Span){text, strlen(text)}; }
static inline Span span_from(Span span, size_t start) {
    return (Span){span.data + start, span.length - start};
}
static inline bool span_equals(Span a, Span b) {
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}
static inline Span buffer_span(const Buffer *buffer) {
    return (Span){buffer->data ? buffer->data : "", buffer->length};
}
