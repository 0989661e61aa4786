#include "api/text/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/memory/budget.h"

/* Past this a buffer grows in smaller steps, since its spare room counts against the budget. */
enum { FIRST_BYTES = 256, DOUBLES_UP_TO_BYTES = 256 << 10 };

char *buffer_grow(Buffer *buffer, size_t extra) {
    if (buffer->failed) return NULL;
    size_t capacity = buffer->capacity;
    capacity += !capacity ? FIRST_BYTES : capacity < DOUBLES_UP_TO_BYTES ? capacity : capacity / 4;
    if (capacity < buffer->length + extra) capacity = buffer->length + extra;
    char *data = memory_resize(buffer->data, capacity);
    buffer->failed = !data;
    if (!data) return NULL;
    buffer->data = data;
    buffer->capacity = capacity;
    return data + buffer->length;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = buffer_reserve(buffer, length + 1);
    if (!end) return;
    va_start(arguments, format);
    vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

void buffer_drop_front(Buffer *buffer, size_t length) {
    if (!length) return;
    buffer->length -= length;
    memmove(buffer->data, buffer->data + length, buffer->length);
}

void buffer_free(Buffer *buffer) {
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}
