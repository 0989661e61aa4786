#include "api/text/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (buffer->failed) return NULL;
    if (!buffer->data || extra > buffer->capacity - buffer->length) {
        size_t capacity = buffer->capacity ? 2 * buffer->capacity : 256;
        if (capacity < buffer->length + extra) capacity = buffer->length + extra;
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    char *end = length ? buffer_reserve(buffer, length) : NULL;
    if (!end) return;
    memcpy(end, bytes, length);
    buffer->length += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    buffer->failed |= length < 0;
    if (length < 0) return;
    buffer_append(buffer, text, (size_t)length);
    free(text);
}

void buffer_drop_front(Buffer *buffer, size_t length) {
    if (!length) return;
    buffer->length -= length;
    memmove(buffer->data, buffer->data + length, buffer->length);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
